import { describe, expect, it } from 'vitest';
import { areaOf, crossesItself, depthIn, extentOf, overlapOf } from './outlines.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  ids,
  only,
  polygon,
  range,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

describe('a soft body among rigid ones', () => {
  it('stops a small ball anywhere along its outline, between its points too', () => {
    for (const y of range(17).map((i) => 5 * i - 40)) {
      const world = weightlessWorld();
      const jelly = world.addSoftBody({ pos: ZERO, width: 100, height: 100, points: 8 });
      const ball = addBall(world, -100, y, 3, { vel: vec(400, 0) });
      run(world, 40, (step) => expect(depthIn(jelly.outline(), ball.pos), `y ${y}, step ${step}`).toBeLessThan(0));
    }
  });

  it('is not pierced by a spike between two of its points', () => {
    const world = createWorld();
    addFloor(world);
    world.add({ ...STATIC, vertices: polygon([15, 500], [25, 480], [35, 500]) });
    const jelly = world.addSoftBody({ pos: vec(0, 400), width: 100, height: 60, points: 8 });
    run(world, 300, (step) => expect(depthIn(jelly.outline(), vec(25, 480)), `step ${step}`).toBeLessThan(2));
  });

  it('does not pass through a thin wall at 6000 px/s', () => {
    for (const phase of range(5)) {
      const world = weightlessWorld();
      addBox(world, 300, 0, 2, 2000, STATIC);
      const blob = world.addSoftBody({ pos: vec(20 * phase, 0), radius: 30, vel: vec(6000, 0) });
      run(world, 60, (step) => {
        expect(Math.max(...blob.outline().map(({ x }) => x)), `phase ${phase}, step ${step}`).toBeLessThanOrEqual(301);
      });
    }
  });

  it('takes its share of the momentum of a ball', () => {
    const world = weightlessWorld();
    const blob = world.addSoftBody({ pos: ZERO, radius: 40, mass: 3 });
    const ball = addBall(world, -100, 0, 15, { mass: 1, vel: vec(400, 0) });
    run(world, 120);
    expectWithinPercent(3 * blob.vel.x + ball.vel.x, 400, 1, 'momentum');
    expect(blob.vel.x).toBeGreaterThanOrEqual(99);
  });

  it('gives under a crate, holds it up, and rises again without it', () => {
    const world = createWorld();
    addFloor(world);
    const jelly = world.addSoftBody({ pos: vec(0, 470), width: 160, height: 60, mass: 2 });
    run(world, 180);
    const { height } = extentOf(jelly.outline());
    const crate = addBox(world, 0, 480 - height, 100, 40, { mass: 2 });
    runUntil(world, 900, () => crate.sleeping);
    expect(crate.pos.y).toBeGreaterThan(480.5 - height);
    expect(crate.pos.y).toBeLessThan(480 - height / 2);
    crate.remove();
    run(world, 180);
    expectWithinPercent(extentOf(jelly.outline()).height, height, 2, 'height');
  });

  it('hangs from a joint and follows a drag', () => {
    const world = createWorld();
    const blob = world.addSoftBody({ pos: vec(0, 40), radius: 40 });
    const joint = world.addJoint({ type: 'revolute', a: blob, anchor: ZERO });
    run(world, 180);
    expectVec(blob.pos, vec(0, 45), 15, 'hanging');
    joint.remove();
    world.drag(blob, blob.pos).target = vec(300, -100);
    run(world, 240);
    expectVec(blob.pos, vec(300, -100), 40, 'dragged');
    expect(crossesItself(blob.outline())).toBe(false);
  });
});

describe('soft bodies among themselves', () => {
  it('a blob dropped on another in a shaft stays on top of it', () => {
    const world = createWorld();
    addFloor(world);
    for (const x of [-55, 55]) addBox(world, x, 200, 20, 600, STATIC);
    const [lower, upper] = [460, 100].map((y) => world.addSoftBody({ pos: vec(0, y), radius: 40 }));
    run(world, 300);
    expect(overlapOf(lower.outline(), upper.outline())).toBeLessThanOrEqual(2);
    expect(lower.pos.y - upper.pos.y).toBeGreaterThanOrEqual(50);
  });

  it('two that meet at speed part again untangled', () => {
    const world = weightlessWorld();
    const [left, right] = [-1, 1].map((side) =>
      world.addSoftBody({ pos: vec(100 * side, 5 * side), radius: 40, vel: vec(-600 * side, 0) }),
    );
    run(world, 120);
    expect(overlapOf(left.outline(), right.outline())).toBeLessThanOrEqual(1);
    expectVec(vec(left.vel.x + right.vel.x, left.vel.y + right.vel.y), ZERO, 2, 'sum of velocities');
    expect(left.pos.x).toBeLessThan(right.pos.x);
  });

  it('a pile keeps its areas, stays apart and sleeps', () => {
    const world = createWorld({ bounds: { x: 0, y: -1000, width: 220, height: 1500 } });
    const blobs = range(15).map((i) =>
      world.addSoftBody({ pos: vec(35 + 68 * (i % 3) + 3 * (i % 4), 460 - 70 * Math.floor(i / 3)), radius: 28 }),
    );
    const areas = blobs.map((blob) => areaOf(blob.outline()));
    runUntil(world, 1800, () => blobs.every((blob) => blob.sleeping));
    for (const [i, blob] of blobs.entries()) {
      expectWithinPercent(areaOf(blob.outline()), areas[i], 10, `area ${i}`);
      for (const other of blobs.slice(0, i)) expect(overlapOf(blob.outline(), other.outline())).toBeLessThanOrEqual(2);
    }
  });
});

describe('a soft body in events and queries', () => {
  it('begins and ends one contact with the floor, however many of its points touch', () => {
    const world = createWorld();
    addFloor(world);
    const jelly = world.addSoftBody({ id: 'jelly', pos: vec(0, 468), width: 100, height: 60 });
    const [begins, ends] = [record(world, 'contactBegin'), record(world, 'contactEnd')];
    run(world, 180);
    expect(ids([only(begins).a, only(begins).b])).toEqual(['floor', 'jelly']);
    expect([ids(jelly.touching()), ends.length]).toEqual([['floor'], 0]);
    jelly.remove();
    world.step();
    expect(ids([only(ends).a, only(ends).b])).toEqual(['floor', 'jelly']);
  });

  it('reports a hit with its speed, and is woken by it', () => {
    const world = weightlessWorld();
    const blob = world.addSoftBody({ pos: ZERO, radius: 40 });
    runUntil(world, 300, () => blob.sleeping);
    const speeds: number[] = [];
    blob.on('hit', ({ speed }) => speeds.push(speed));
    addBall(world, -100, 0, 10, { vel: vec(300, 0) });
    run(world, 15);
    expectNear(speeds[0], 300, 10, 'speed');
    expect(blob.sleeping).toBe(false);
  });

  it('enters and leaves a sensor once', () => {
    const world = weightlessWorld();
    addBox(world, 150, 0, 20, 200, { ...STATIC, sensor: true });
    const blob = world.addSoftBody({ pos: ZERO, radius: 40, vel: vec(200, 0) });
    const [enters, exits] = [record(world, 'sensorEnter'), record(world, 'sensorExit')];
    run(world, 120);
    expect(only(enters).b).toBe(blob);
    expect(only(exits).b).toBe(blob);
  });

  it('is found once by rays, casts and overlap queries, in its middle too', () => {
    const world = weightlessWorld();
    const jelly = world.addSoftBody({ id: 'jelly', pos: vec(200, 0), width: 100, height: 100 });
    const hit = only(world.raycastAll(vec(0, 7), vec(400, 7)));
    expect(hit.body).toBe(jelly);
    expectNear(hit.distance, 150, 1, 'distance');
    expectVec(hit.normal, vec(-1, 0), 0.01, 'normal');
    expect(world.raycast(vec(200, 0), vec(400, 0))).toBeNull();
    expectNear(world.castShape({ type: 'circle', radius: 10 }, vec(0, 7), vec(400, 7))?.distance, 140, 1, 'cast');
    expect(ids(world.queryPoint(vec(200, 0)))).toEqual(['jelly']);
    expect(ids(world.queryPoint(vec(255, 0)))).toEqual([]);
    expect(ids(world.queryRect({ x: 195, y: -5, width: 10, height: 10 }))).toEqual(['jelly']);
    expect(ids(world.queryShape({ type: 'circle', radius: 200 }, vec(200, 0)))).toEqual(['jelly']);
    expect(ids(world.bodies)).toEqual(['jelly']);
  });
});

describe('a body that is joined to a soft body', () => {
  it('touches no part of it, until the joint is removed', () => {
    const world = weightlessWorld();
    const blob = world.addSoftBody({ pos: ZERO, radius: 100 });
    const ball = addBall(world, 120, 0, 40);
    const joint = world.addJoint({ type: 'revolute', a: ball, b: blob, anchor: vec(100, 0) });
    run(world, 10);
    expect(ball.touching()).toEqual([]);
    joint.remove();
    run(world, 1);
    expect(only(ball.touching())).toBe(blob);
  });
});
