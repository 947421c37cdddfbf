import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  at,
  createWorld,
  ELASTIC,
  expectNear,
  expectVec,
  only,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';

const SENSOR = { ...STATIC, sensor: true } as const;

/** A list that fills with the world's sensor events, in order, with the step of each. */
function sensorLog(world: World): { type: string; step: number; a: Body; b: Body }[] {
  const log: ReturnType<typeof sensorLog> = [];
  for (const type of ['sensorEnter', 'sensorExit'] as const) {
    world.on(type, ({ a, b }) => log.push({ type, step: world.stepCount, a, b }));
  }
  return log;
}

describe('sensors follow the path really travelled', () => {
  it('a ball that a paddle turns back never reaches the goal behind it', () => {
    const world = weightlessWorld();
    addBox(world, 250, 0, 10, 200, { ...STATIC, ...ELASTIC });
    addBox(world, 280, 0, 40, 400, SENSOR);
    const ball = addBall(world, 0, 0, 5, { ...ELASTIC, vel: vec(6000, 0) });
    const log = sensorLog(world);
    run(world, 10);
    expect(log.length).toBe(0);
    expectNear(ball.vel.x, -6000, 60, 'vx');
  });

  it('a ball that crosses a thin sensor within a step enters and exits', () => {
    const world = weightlessWorld();
    addBox(world, 250, 0, 4, 400, SENSOR);
    addBall(world, 0, 0, 5, { ...ELASTIC, vel: vec(6000, 0) });
    const log = sensorLog(world);
    run(world, 10);
    expect(log.map(({ type }) => type)).toEqual(['sensorEnter', 'sensorExit']);
  });

  it('a ball that dips into a sensor and bounces out within a step enters and exits', () => {
    const world = weightlessWorld();
    addBox(world, 260, 0, 10, 200, { ...STATIC, ...ELASTIC });
    addBox(world, 240, 0, 4, 100, SENSOR);
    addBall(world, 0, 0, 5, { ...ELASTIC, vel: vec(6000, 0) });
    const log = sensorLog(world);
    run(world, 10);
    expect(log.length).toBeGreaterThanOrEqual(2);
    expect(log.map(({ type }) => type).join()).toMatch(/^(sensorEnter,sensorExit,?)+$/);
  });
});

describe('sensors see every type of body', () => {
  function expectOneVisit(world: World, sensor: Body, visitor: Body, mover: Body): void {
    const log = sensorLog(world);
    run(world, 120);
    expect(log.map(({ type, a, b }) => [type, a.id, b.id])).toEqual([
      ['sensorEnter', sensor.id, visitor.id],
      ['sensorExit', sensor.id, visitor.id],
    ]);
    expectNear(at(log, 0).step, 35, 1, 'step of the enter');
    expectNear(at(log, 1).step, 65, 1, 'step of the exit');
    expectVec(mover.vel, vec(120, 0), 0.01, 'vel');
  }

  describe.each(['kinematic', 'dynamic'] as const)('when a %s one moves', (moving) => {
    it.each(['static', 'kinematic', 'dynamic'] as const)('through a %s sensor', (type) => {
      const world = weightlessWorld();
      const sensor = addBox(world, 100, 0, 40, 40, { type, sensor: true });
      const visitor = addBox(world, 0, 0, 20, 20, { type: moving, vel: vec(120, 0) });
      expectOneVisit(world, sensor, visitor, visitor);
    });

    it('as a sensor, over a static box', () => {
      const world = weightlessWorld();
      const sensor = addBox(world, 0, 0, 40, 40, { type: moving, sensor: true, vel: vec(120, 0) });
      expectOneVisit(world, sensor, addBox(world, 100, 0, 20, 20, STATIC), sensor);
    });
  });
});

describe('what a sensor reports', () => {
  it('names the shape, and leaves out the scenery and other sensors', () => {
    const world = createWorld();
    const floor = addFloor(world);
    const figure = world.add({
      pos: vec(0, 400),
      shapes: [
        { type: 'box', width: 20, height: 40 },
        { type: 'circle', radius: 4, offset: vec(0, -20), sensor: true },
        { type: 'circle', radius: 4, offset: vec(0, 20), sensor: true },
      ],
    });
    addBall(world, 300, 495, 10, SENSOR);
    for (const side of [-1, 1]) {
      addBall(world, 250 * side, 0, 5, { sensor: true, bullet: true, gravityScale: 0, vel: vec(-3000 * side, 0) });
    }
    const enters = record(world, 'sensorEnter');
    const exits = record(world, 'sensorExit');
    run(world, 120);
    const { a, b, sensorShape } = only(enters);
    expect([a.id, b.id, sensorShape]).toEqual([figure.id, floor.id, 2]);
    expect(exits.length).toBe(0);
  });

  it('is overlap, not mere touching', () => {
    const world = weightlessWorld();
    addBox(world, 0, 0, 40, 40, SENSOR);
    const box = addBox(world, 30, 0, 20, 20);
    const log = sensorLog(world);
    run(world, 5);
    expect(log.length).toBe(0);
    box.pos.x = 29;
    world.step();
    expect(only(log).type).toBe('sensorEnter');
  });

  it('includes a body that was asleep before the sensor was added', () => {
    const world = createWorld();
    addFloor(world);
    const box = addBox(world, 0, 484, 32, 32);
    runUntil(world, 300, () => box.sleeping);
    const log = sensorLog(world);
    const sensor = addBall(world, 0, 460, 20, SENSOR);
    run(world, 5);
    expect(only(log).b).toBe(box);
    expect(only(sensor.touching())).toBe(box);
  });
});
