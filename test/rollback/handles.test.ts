import { describe, expect, it } from 'vitest';
import { expectSame } from '../api/support.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  errorFrom,
  expectNear,
  expectVec,
  only,
  range,
  record,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from '../cases/support.js';
import { addRow, EMPTY, SECOND, SOLID } from '../tiles/support.js';

describe('a body that was alive at the snapshot', () => {
  it('works again after its removal, with its id, index, place in the list and live vectors', () => {
    const world = weightlessWorld();
    const bodies = range(3).map((i) => addBall(world, 100 * i, 0, 10, { id: `ball ${i}` }));
    const ball = bodies[1];
    const { pos, index } = ball;
    const snapshot = world.snapshot();
    ball.pos.y = 50;
    ball.remove();
    const listed = world.bodies;
    world.restore(snapshot);
    expect([ball.removed, ball.index, { ...pos }]).toEqual([false, index, vec(100, 0)]);
    expect(world.get('ball 1')).toBe(ball);
    expectSame(world.bodies, bodies);
    expectSame(listed, [bodies[0], bodies[2]]);
    expectSame(world.queryPoint(vec(100, 0)), [ball]);
    pos.x = 150;
    expect(ball.pos.x).toBe(150);
  });

  it('has every property as it was', () => {
    const world = createWorld({ layers: ['ghost'] });
    const ball = addBall(world, 0, 0, 10);
    const changes = {
      shapes: [{ type: 'box', width: 5, height: 7 }],
      ...{ pos: vec(1, 2), vel: vec(3, 4), acc: vec(5, 6), angle: 1, angularVel: 2, scale: 3, mass: 9, density: 4 },
      ...{ friction: 0.1, restitution: 0.7, restitutionRule: 'max', rollingResistance: 0.2, surfaceSpeed: 8 },
      ...{ gravityScale: 2, damping: 1, angularDamping: 1, maxSpeed: 50, fixedRotation: true, bullet: true },
      ...{ oneWay: true, sensor: true, layer: 'ghost', collidesWith: ['ghost'], type: 'kinematic', enabled: false },
    };
    const derived = ['radius', 'width', 'area', 'inertia', 'aabb', 'centerOfMass', 'renderPos', 'renderAngle'];
    const read = () => JSON.stringify([...Object.keys(changes), ...derived].map((key) => Reflect.get(ball, key)));
    const [first, before] = [world.snapshot(), read()];
    Object.assign(ball, changes);
    const [second, after] = [world.snapshot(), read()];
    world.restore(first);
    expect(read()).toBe(before);
    world.restore(second);
    expect(read()).toBe(after);
  });

  it('has the data that it had, by reference', () => {
    const world = createWorld();
    const data = { lives: 3 };
    const [kept, removed] = [addBall(world, 0, 0, 5, { data }), addBall(world, 50, 0, 5, { data })];
    const snapshot = world.snapshot();
    data.lives = 2;
    kept.data = 'replaced';
    removed.remove();
    world.restore(snapshot);
    expect(kept.data).toBe(data);
    expect(removed.data).toBe(data);
    expect(data.lives).toBe(2);
  });

  it('has its listeners again, as they were last subscribed, and they can still unsubscribe', () => {
    const world = createWorld();
    addFloor(world);
    const ball = addBall(world, 0, 480, 10);
    const heard: string[] = [];
    const [stopFirst, stopSecond] = ['first', 'second'].map((name) => ball.on('contactBegin', () => heard.push(name)));
    const snapshot = world.snapshot();
    const replay = () => {
      run(world, 30);
      return heard.splice(0);
    };
    stopFirst();
    ball.on('contactBegin', () => heard.push('late'));
    expect(replay()).toEqual(['second', 'late']);
    ball.remove();
    world.restore(snapshot);
    expect(replay()).toEqual(['second', 'late']);
    world.restore(snapshot);
    stopSecond();
    expect(replay()).toEqual(['late']);
  });

  it('is named, with its data, by an end that was pending at the snapshot', () => {
    const world = createWorld();
    const floor = addFloor(world);
    const box = addBox(world, 0, 490, 20, 20, { data: 'crate' });
    const ends: unknown[] = [];
    floor.on('contactEnd', ({ b }) => ends.push([b === box, b.removed, b.data]));
    run(world, 5);
    box.remove();
    const snapshot = world.snapshot();
    world.step();
    addBall(world, 0, 0, 5);
    world.restore(snapshot);
    world.step();
    expect(ends).toEqual(Array(2).fill([true, true, 'crate']));
  });
});

describe('a body that was made after the snapshot', () => {
  it('reads as removed, even once its slot and its id are reused', () => {
    const world = weightlessWorld();
    const snapshot = world.snapshot();
    const lost = addBall(world, 1, 2, 5, { id: 'shot', data: 'lost' });
    const { index, vel } = lost;
    world.restore(snapshot);
    expect([world.bodies, world.get('shot'), world.queryPoint(vec(1, 2))]).toEqual([[], undefined, []]);
    const heir = addBall(world, 10, 20, 5, { id: 'shot' });
    expect(heir.index).toBe(index);
    expect([lost.removed, lost.id, lost.data, { ...lost.pos }]).toEqual([true, 'shot', 'lost', vec(1, 2)]);
    expect(errorFrom(() => lost.applyImpulse(vec(1, 0))).code).toBe('removed');
    expect(errorFrom(() => Object.assign(vel, { x: 9 })).code).toBe('removed');
    lost.remove();
    expect([heir.removed, { ...heir.pos }, { ...heir.vel }]).toEqual([false, vec(10, 20), ZERO]);
  });

  it('lives in its own branch of history only', () => {
    const world = weightlessWorld();
    const root = world.snapshot();
    const branches = [1, 2].map((x) => {
      world.restore(root);
      return { x, ball: addBall(world, x, 0, 5), snapshot: world.snapshot() };
    });
    for (const branch of [...branches, ...branches]) {
      world.restore(branch.snapshot);
      expect(only(world.bodies)).toBe(branch.ball);
      expect(branch.ball.pos.x).toBe(branch.x);
      expect(branches.map(({ ball }) => ball.removed)).toEqual(branches.map((other) => other !== branch));
    }
  });

  it('gets the same generated id when the calls are made again', () => {
    const world = createWorld();
    addBall(world, 0, 0, 5);
    const snapshot = world.snapshot();
    const { id } = addBall(world, 50, 0, 5);
    world.restore(snapshot);
    expect(addBall(world, 50, 0, 5).id).toBe(id);
  });

  it('leaves without an event, and leaves NaN in the poses', () => {
    const world = createWorld();
    const gone = addBall(world, 0, 0, 5);
    addFloor(world);
    gone.remove();
    const snapshot = world.snapshot();
    const ends = record(world, 'contactEnd');
    const { index } = addBox(world, 0, 490, 20, 20);
    run(world, 5);
    world.restore(snapshot);
    expect(world.readPoses()[3 * index]).toBeNaN();
    run(world, 5);
    expect(ends).toEqual([]);
  });
});

describe('a restore brings back', () => {
  it('the gravity, the bounds and the step count', () => {
    const bounds = { x: 0, y: 0, width: 100, height: 100 };
    const world = createWorld({ bounds });
    run(world, 7);
    const snapshot = world.snapshot();
    world.gravity.y = -5;
    world.bounds = undefined;
    run(world, 7);
    world.restore(snapshot);
    expect([world.gravity.y, world.stepCount]).toEqual([980, 7]);
    expect(world.bounds).toMatchObject(bounds);
    expect(world.raycast(vec(50, 50), vec(50, 500))?.body.id).toBe('bounds');
  });

  it('a joint with its settings, and takes away a later one', () => {
    const world = createWorld();
    const bob = addBall(world, 0, 100, 5);
    const def = { type: 'distance', a: bob, anchorA: vec(0, 100), anchorB: ZERO } as const;
    const rod = world.addJoint({ ...def, limits: { min: 50, max: 100 } });
    const snapshot = world.snapshot();
    Object.assign(rod, { limits: undefined, length: 30, spring: { frequency: 2 } });
    bob.remove();
    const later = world.addJoint({ ...def, a: addBall(world, 0, 100, 5) });
    world.restore(snapshot);
    expect([rod.removed, later.removed, rod.a === bob]).toEqual([false, true, true]);
    expect([rod.limits, rod.length, rod.spring]).toEqual([{ min: 50, max: 100 }, 100, undefined]);
    later.remove();
    run(world, 30);
    expectNear(bob.pos.y, 100, 0.5, 'y');
    bob.remove();
    expect(rod.removed).toBe(true);
  });

  it('a rope, a ragdoll and a soft body, which can be removed again', () => {
    const world = createWorld();
    const rope = world.addRope({ from: ZERO, to: vec(100, 0), fromBody: 'world' });
    const ragdoll = world.addRagdoll({ pos: vec(300, 0), height: 80 });
    const blob = world.addSoftBody({ pos: vec(500, 0), radius: 30 });
    const [snapshot, bodies, outline] = [world.snapshot(), world.bodies, blob.outline()];
    for (const _ of range(2)) {
      run(world, 10);
      for (const thing of [rope, ragdoll, blob]) thing.remove();
      expect(world.bodies.length).toBe(0);
      world.restore(snapshot);
      expectSame(world.bodies, bodies);
      expect([...rope.joints, ...ragdoll.joints].some((joint) => joint.removed)).toBe(false);
      expect(blob.outline()).toEqual(outline);
    }
  });

  it('a drag that was released, with its target, and ends a later one', () => {
    const world = weightlessWorld();
    const [first, second] = [addBall(world, 0, 0, 10), addBall(world, 0, 200, 10)];
    const drag = world.drag(first, ZERO);
    drag.target = vec(100, 0);
    const snapshot = world.snapshot();
    drag.target.x = -100;
    drag.release();
    const later = world.drag(second, second.pos);
    later.target = vec(500, 200);
    world.restore(snapshot);
    later.release();
    expect({ ...drag.target }).toEqual(vec(100, 0));
    run(world, 90);
    expectVec(first.pos, vec(100, 0), 1, 'the dragged ball');
    expectVec(second.pos, vec(0, 200), 0, 'the other ball');
  });

  it('the tiles of each snapshot, and a grid that was removed', () => {
    const world = createWorld();
    const map = addRow(world, '#..');
    const values = [EMPTY, SOLID, SECOND, 70_000];
    const snapshots = values.map((value) => {
      map.setTile(1, 0, value);
      return world.snapshot();
    });
    map.remove();
    for (const i of [1, 3, 0, 2, 1]) {
      world.restore(snapshots[i]);
      expect(range(3).map((column) => map.getTile(column, 0))).toEqual([SOLID, values[i], EMPTY]);
      expect(world.raycast(vec(48, 0), vec(48, 600))?.tile?.value).toBe(values[i] || undefined);
      map.setTile(2, 0, SOLID);
    }
  });

  it('the size, settings, input and ground of a platformer', () => {
    const world = createWorld();
    const floor = addFloor(world);
    const hero = world.addPlatformer({ pos: vec(0, 488), width: 16, height: 24 });
    const { input } = hero;
    input.move = 0.5;
    world.step();
    const snapshot = world.snapshot();
    Object.assign(input, { move: -1, jump: true });
    Object.assign(hero, { runSpeed: 999, wallJump: true }).resize(10, 10);
    run(world, 5);
    floor.remove();
    world.restore(snapshot);
    expect([input.move, input.jump, hero.runSpeed, hero.wallJump]).toEqual([0.5, false, 180, false]);
    expect([hero.width, hero.height, hero.grounded]).toEqual([16, 24, true]);
    expect(hero.shapes).toMatchObject([{ width: 16, height: 24 }]);
    expect(hero.ground?.body).toBe(floor);
  });
});

it('a ray sees every change, and a restore, without a step', () => {
  const world = createWorld();
  const expectRay = (distance?: number) => {
    const hit = world.raycast(ZERO, vec(500, 0));
    if (distance === undefined) return expect(hit).toBeNull();
    expectNear(hit?.distance, distance, 0.01, 'distance');
    expectVec(hit?.point, vec(distance, 0), 0.01, 'point');
    expectVec(hit?.normal, vec(-1, 0), 0.001, 'normal');
  };
  expectRay();
  const box = addBox(world, 100, 0, 40, 40, STATIC);
  expectRay(80);
  box.pos.x = 200;
  expectRay(180);
  const snapshot = world.snapshot();
  box.pos.x = 300;
  world.restore(snapshot);
  expectRay(180);
  box.remove();
  expectRay();
});
