import type { Body, ContactEvent, ShapeDef } from 'carom';
import { describe, expect, it, vi } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addRoom,
  createWorld,
  ELASTIC,
  errorFrom,
  expectNear,
  expectVec,
  GRAVITY,
  ids,
  only,
  range,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

describe('contact events', () => {
  it('a begin tells the speed, impulse, point and normal of the impact', () => {
    const world = weightlessWorld();
    const material = { friction: 0, restitution: 0.5 };
    const wall = addBox(world, 150, 0, 100, 400, { ...STATIC, ...material });
    const ball = addBall(world, 0, 0, 10, { ...material, mass: 2, vel: vec(300, 0) });
    const ofBall: ContactEvent[] = [];
    const ofWall: ContactEvent[] = [];
    ball.on('contactBegin', (event) => ofBall.push(event));
    wall.on('contactBegin', (event) => ofWall.push(event));
    run(world, 60);
    const { a, b, speed, impulse, point, normal } = only(ofBall);
    expect([a.id, b.id]).toEqual([ball.id, wall.id]);
    expectNear(speed, 300, 3, 'speed');
    expectNear(impulse, 900, 18, 'impulse');
    expectVec(point, vec(100, 0), 1, 'point');
    expectVec(normal, vec(1, 0), 0.001, 'normal');
    expect(only(ofWall).a).toBe(wall);
    expectVec(only(ofWall).normal, vec(-1, 0), 0.001, "the wall's normal");
  });

  it('every bounce is one begin and one end', () => {
    const world = weightlessWorld();
    addRoom(world, 220, 200, ELASTIC);
    addBall(world, 110, 100, 10, { ...ELASTIC, vel: vec(400, 0) });
    const log: string[] = [];
    for (const type of ['contactBegin', 'contactEnd'] as const) world.on(type, () => log.push(type));
    run(world, 120);
    expect(log).toEqual(range(4).flatMap(() => ['contactBegin', 'contactEnd']));
  });

  it('a second side of the bounds is a hit, but not a second begin', () => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 600, height: 500, friction: 0 } });
    const ball = addBall(world, 300, 490, 10, { friction: 0, vel: vec(300, 0) });
    const begins = record(world, 'contactBegin');
    const hits: ContactEvent[] = [];
    ball.on('hit', (event) => hits.push(event));
    run(world, 120);
    expectVec(only(hits).normal, vec(1, 0), 0.001, 'normal');
    expectNear(only(hits).speed, 300, 3, 'speed');
    expect(begins.length).toBe(1);
  });

  it('a box that lands on a resting plank is one hit between the two', () => {
    const world = createWorld();
    addFloor(world);
    addBox(world, 0, 495, 200, 10, { id: 'plank' });
    addBox(world, 0, 470 - 400 ** 2 / (2 * GRAVITY), 40, 40, { id: 'box' });
    const hits = record(world, 'hit');
    run(world, 120);
    const { a, b, speed } = only(hits);
    expect(ids([a, b])).toEqual(['box', 'plank']);
    expectNear(speed, 400, 10, 'speed');
  });

  it('a gentle touch is a begin but no hit', () => {
    const world = weightlessWorld();
    addBox(world, 50, 0, 20, 200, STATIC);
    addBall(world, 0, 0, 10, { vel: vec(80, 0) });
    const [begins, hits] = [record(world, 'contactBegin'), record(world, 'hit')];
    run(world, 60);
    expect([begins.length, hits.length]).toEqual([1, 0]);
  });

  it('a body on two shapes of another has one begin and two contacts, which outlast sleep', () => {
    const world = createWorld();
    const trestle = (x: number): ShapeDef => ({ type: 'box', width: 20, height: 20, offset: vec(x, 0) });
    const base = world.add({ ...STATIC, pos: vec(0, 510), shapes: [trestle(-50), trestle(50)] });
    const plank = addBox(world, 0, 490, 200, 10);
    const [begins, ends] = [record(world, 'contactBegin'), record(world, 'contactEnd')];
    runUntil(world, 300, () => plank.sleeping);
    run(world, 10);
    expect([begins.length, ends.length]).toEqual([1, 0]);
    expect(only(plank.touching())).toBe(base);
    expect(
      plank
        .contacts()
        .map(({ shapeB }) => shapeB)
        .sort(),
    ).toEqual([0, 1]);
    for (const { a, normal } of plank.contacts()) {
      expect(a).toBe(plank);
      expectVec(normal, vec(0, 1), 0.001, 'normal');
    }
  });
});

describe.each([1, 30])('a box that has rested in a sensor for %i steps', (steps) => {
  it.each(
    Object.entries({
      removed: (box: Body) => box.remove(),
      disabled: (box: Body) => Object.assign(box, { enabled: false }),
      teleported: (box: Body) => Object.assign(box, { pos: vec(9000, 0) }),
      'filtered out': (box: Body) => Object.assign(box, { collidesWith: [] }),
    }),
  )('ends its contact and exits once when it is %s', (_, takeAway) => {
    const world = createWorld();
    const data = { name: 'crate' };
    addFloor(world);
    addBox(world, 0, 450, 100, 100, { ...STATIC, sensor: true });
    const box = addBox(world, 0, 484, 32, 32, { data });
    const [ends, exits] = [record(world, 'contactEnd'), record(world, 'sensorExit')];
    run(world, steps);
    takeAway(box);
    world.step();
    for (const { a, b } of [only(ends), only(exits)]) {
      expect([a, b].find((body) => body === box)?.data).toBe(data);
    }
  });
});

describe('a handler', () => {
  it('may remove the brick that it is given, twice, and add a body', () => {
    const world = weightlessWorld();
    for (const x of [-20, 20]) addBox(world, x, 0, 40, 20, { ...STATIC, ...ELASTIC });
    const ball = addBall(world, 0, 100, 8, { ...ELASTIC, vel: vec(0, -300) });
    const struck: Body[] = [];
    ball.on('contactBegin', ({ b: brick }) => {
      struck.push(brick);
      brick.remove();
      brick.remove();
      addBall(world, 500, 500, 5, { ...STATIC, sensor: true, data: 'coin' });
    });
    run(world, 60, () => expect(struck.every((brick) => brick.removed && !world.bodies.includes(brick))).toBe(true));
    expect([1, 2]).toContain(struck.length);
    expect(new Set(struck).size).toBe(struck.length);
    expect(world.bodies.filter((body) => body.data === 'coin').length).toBe(struck.length);
    expectNear(ball.vel.y, 300, 3, 'vy');
  });

  it('is not called for a body that an earlier one removed', () => {
    const world = weightlessWorld();
    const enemy = addBall(world, 0, 0, 20);
    for (const side of [-1, 1]) addBall(world, 100 * side, 0, 5, { vel: vec(-300 * side, 0) });
    const speeds: number[] = [];
    world.on('contactBegin', ({ a, b }) => {
      if (a !== enemy && b !== enemy) return;
      speeds.push(enemy.vel.x);
      enemy.remove();
    });
    run(world, 30);
    expect(only(speeds)).not.toBeNaN();
  });

  it('that throws loses no other event, and its error surfaces once', () => {
    const world = createWorld();
    addFloor(world);
    const balls = [0, 100].map((x) => addBall(world, x, 400, 10));
    const failure = new Error('from the handler');
    const handler = vi.fn().mockImplementationOnce(() => {
      throw failure;
    });
    world.on('contactBegin', handler);
    const thrown: unknown[] = [];
    for (const _ of range(120)) {
      try {
        world.step();
      } catch (error) {
        thrown.push(error);
      }
    }
    expect(only(thrown)).toBe(failure);
    expect(handler.mock.calls.length).toBe(2);
    for (const ball of balls) expectNear(ball.pos.y, 490, 0.5, 'y');
  });

  it.each(['beforeStep', 'afterStep', 'contactBegin', 'contactEnd', 'hit', 'sensorEnter', 'sensorExit'] as const)(
    'of %s may read, cast and add, but not step',
    (type) => {
      const world = createWorld();
      addFloor(world);
      addBox(world, 0, 440, 40, 10, { ...STATIC, sensor: true });
      addBall(world, 200, 480, 10, { restitution: 0.8, vel: vec(0, 300) });
      const ball = addBall(world, 0, 400, 10);
      const handler = vi.fn(() => {
        expectNear(ball.pos.y, 445, 46, 'y');
        expectNear(world.raycast(vec(-100, 0), vec(-100, 600))?.distance, 500, 0.01, 'distance');
        expect(addBall(world, 2000, 0, 10, STATIC).pos.x).toBe(2000);
        expect(errorFrom(() => world.step()).code).toBe('reentrant');
      });
      world.on(type, handler);
      run(world, 120);
      expect(handler).toHaveBeenCalled();
      expect(world.stepCount).toBe(120);
      expectNear(ball.pos.y, 490, 0.5, 'y');
    },
  );
});

describe('a body that flies past the coordinate limit', () => {
  it('is disabled with one escape event, whose handler may read, cast and add, but not step', () => {
    const world = weightlessWorld();
    addFloor(world);
    const rocket = addBall(world, 0, 0, 10, { vel: vec(1e5, 0) });
    const escapes = record(world, 'escape');
    world.on('escape', ({ body }) => {
      expect(body.pos.x).toBeGreaterThan(1e5);
      expectNear(world.raycast(ZERO, vec(0, 600))?.distance, 500, 0.01, 'distance');
      expect(addBall(world, 2000, 0, 10, STATIC).pos.x).toBe(2000);
      expect(errorFrom(() => world.step()).code).toBe('reentrant');
    });
    runUntil(world, 100_000, () => !rocket.enabled);
    run(world, 10);
    expect(only(escapes).body).toBe(rocket);
  });
});

describe('a body that lands on two of its shapes at once', () => {
  it('begins one contact, with the whole impulse', () => {
    const world = weightlessWorld();
    addFloor(world);
    const shapes = [-20, 20].map((x) => ({ type: 'circle', radius: 10, offset: vec(x, 0) }) as const);
    world.add({ shapes, pos: vec(0, 450), vel: vec(0, 300), mass: 2, restitution: 0.5 });
    const begins = record(world, 'contactBegin');
    run(world, 30);
    expectNear(only(begins).impulse, 2 * 300 * 1.5, 9, 'impulse');
  });
});
