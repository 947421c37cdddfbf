import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import { addBall, addBox, createWorld, expectNear, run, vec, weightlessWorld, ZERO } from './support.js';

describe('a motor of the default strength', () => {
  it.each([
    [100, 1],
    [100, 10],
    [0, 10],
  ])('lifts at %i px/s with a cargo of mass %i', (speed, mass) => {
    const world = createWorld();
    const lift = addBox(world, 0, 0, 100, 10);
    addBox(world, 0, -25, 40, 40, { mass });
    world.addJoint({ type: 'prismatic', a: lift, anchor: ZERO, axis: vec(0, -1), motor: { speed } });
    run(world, 30);
    const start = lift.pos.y;
    run(world, 120);
    expectNear(start - lift.pos.y, 2 * speed, 0.5, 'rise');
  });

  it('keeps its flipper on the hinge when a ball of the same mass strikes it', () => {
    const world = weightlessWorld();
    const flipper = addBox(world, 50, 0, 100, 10);
    const limits = { min: -0.5, max: 0.5 };
    const hinge = world.addJoint({ type: 'revolute', a: flipper, anchor: ZERO, limits, motor: { speed: 0 } });
    addBall(world, 80, -100, 6, { mass: flipper.mass, vel: vec(0, 2000) });
    run(world, 30, (step) => expect(anchorGap(hinge), `gap at step ${step}`).toBeLessThan(2));
  });
});
