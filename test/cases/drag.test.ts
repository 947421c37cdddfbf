import { describe, expect, it } from 'vitest';
import { toLocal } from './joint-support.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectVec,
  length,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

describe('a drag', () => {
  it('forces nothing through a wall, and stores no energy against it', () => {
    const world = weightlessWorld();
    const box = addBox(world, 200, 0, 30, 30);
    addBox(world, 300, 0, 20, 600, STATIC);
    const expectOutside = (step: number) => expect(box.pos.x, `x at step ${step}`).toBeLessThanOrEqual(276);
    const drag = world.drag(box, box.pos);
    drag.target = vec(900, 0);
    run(world, 120, expectOutside);
    expectNear(box.pos.x, 275, 1, 'x');
    drag.release();
    run(world, 30, (step) => {
      expectOutside(step);
      expect(length(box.vel), `speed at step ${step}`).toBeLessThanOrEqual(30);
    });
  });

  it.each([0.001, 1, 1000])('wakes a body of mass %d, carries it to the target and drops it on release', (mass) => {
    const world = createWorld();
    addFloor(world);
    const box = addBox(world, 0, 480, 40, 40, { mass });
    runUntil(world, 300, () => box.sleeping);
    const drag = world.drag(box, box.pos);
    drag.target.x = 200;
    drag.target.y = 100;
    run(world, 120);
    expectVec(box.pos, vec(200, 100), 3, 'pos');
    drag.release();
    run(world, 120);
    expectNear(box.pos.y, 480, 0.5, 'y');
  });

  it('follows a target that moves again after a long rest', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10);
    const drag = world.drag(ball, ZERO);
    run(world, 600);
    drag.target.x = 100;
    run(world, 60);
    expectVec(ball.pos, vec(100, 0), 3, 'pos');
  });

  it('holds the point that was grabbed, and lets the body hang from it', () => {
    const world = createWorld();
    const bar = addBox(world, 50, 0, 100, 10, { angularDamping: 4 });
    world.drag(bar, ZERO);
    run(world, 600);
    expectVec(toLocal(bar, ZERO), vec(-50, 0), 3, 'grabbed point');
    expectNear(bar.angle, Math.PI / 2, 0.05, 'angle');
  });

  it('does not pull a hinge apart', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 100, 10);
    world.addJoint({ type: 'revolute', a: ball, anchor: ZERO });
    world.drag(ball, ball.pos).target = vec(2000, 0);
    run(world, 120, (step) => expectNear(length(ball.pos), 100, 2, `radius at step ${step}`));
  });
});
