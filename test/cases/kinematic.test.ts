import type { ShapeDef } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  DT,
  expectNear,
  expectVec,
  GRAVITY,
  KINEMATIC,
  run,
  runUntil,
  STATIC,
  vec,
  ZERO,
} from './support.js';

describe('moveTo', () => {
  it('arrives in one step and stops', () => {
    const world = createWorld();
    const paddle = addBox(world, 0, 0, 100, 10, KINEMATIC);
    paddle.moveTo(vec(30, -20), 0.5);
    for (const steps of [1, 30]) {
      run(world, steps);
      expectVec(paddle.pos, vec(30, -20), 0.01, 'pos');
      expectNear(paddle.angle, 0.5, 0.001, 'angle');
    }
    expectVec(paddle.vel, ZERO, 0, 'vel');
  });

  it.each([0.5, 0.125])('travels evenly for %f s and does not overshoot', (seconds) => {
    const world = createWorld();
    const paddle = addBox(world, 0, 0, 100, 10, { ...KINEMATIC, angle: 0.3 });
    paddle.moveTo(vec(150, 0), undefined, seconds);
    run(world, 60, (step) =>
      expectNear(paddle.pos.x, 150 * Math.min(1, (step * DT) / seconds), 0.01, `x at step ${step}`),
    );
    expectNear(paddle.angle, 0.3, 0.001, 'angle');
  });

  it('turns the shorter way', () => {
    const world = createWorld();
    const paddle = addBox(world, 0, 0, 100, 10, { ...KINEMATIC, angle: 3 });
    paddle.moveTo(ZERO, -3, 0.5);
    run(world, 30, () => expect(Math.abs(paddle.angle)).toBeGreaterThanOrEqual(2.999));
    expectNear(paddle.angle, -3, 0.001, 'angle');
  });

  it('is replaced by a later call', () => {
    const world = createWorld();
    const paddle = addBox(world, 0, 0, 100, 10, KINEMATIC);
    paddle.moveTo(vec(600, 0), 0, 1);
    run(world, 10);
    paddle.moveTo(vec(100, 50));
    run(world, 60);
    expectVec(paddle.pos, vec(100, 50), 0.01, 'pos');
  });

  it('pushes a sleeping crate out of its way', () => {
    const world = createWorld();
    addFloor(world);
    const crate = addBox(world, 100, 484, 32, 32);
    const pusher = addBox(world, 0, 470, 20, 56, KINEMATIC);
    runUntil(world, 300, () => crate.sleeping);
    pusher.moveTo(vec(200, 470), 0, 2);
    run(world, 120);
    expectVec(crate.pos, vec(226, 484), 1, 'pos');
  });

  it('carries a crate, which slips only while it gathers speed', () => {
    const world = createWorld();
    const platform = addBox(world, 0, 510, 200, 20, { ...KINEMATIC, friction: 0.8 });
    const crate = addBox(world, 0, 484, 32, 32, { friction: 0.8 });
    run(world, 60);
    world.on('beforeStep', ({ dt }) => platform.moveTo(vec(platform.pos.x + 100 * dt, 510)));
    run(world, 300, (step) => {
      if (step >= 15) expectNear(crate.vel.x, 100, 1, `vx at step ${step}`);
    });
    expectNear(platform.pos.x - crate.pos.x, 100 ** 2 / (2 * 0.8 * GRAVITY), 2, 'slip');
  });
});

describe('a kinematic body', () => {
  it('ignores gravity, blows and static bodies', () => {
    const world = createWorld();
    addBox(world, 50, 0, 10, 400, STATIC);
    const platform = addBox(world, 0, 0, 200, 20, { ...KINEMATIC, vel: vec(100, 0) });
    addBall(world, 0, -50, 20, { mass: 1000, vel: vec(0, 500) });
    run(world, 60);
    expectVec(platform.pos, vec(100, 0), 0.01, 'pos');
  });

  it('turns about its origin', () => {
    const world = createWorld();
    const shapes: ShapeDef[] = [{ type: 'circle', radius: 10, offset: vec(100, 0) }];
    const arm = world.add({ ...KINEMATIC, pos: vec(10, 20), angularVel: Math.PI / 2, shapes });
    run(world, 60);
    expectVec(arm.pos, vec(10, 20), 0.01, 'pos');
    expectVec(arm.aabb, vec(0, 110), 0.1, 'top left of the shape');
  });
});
