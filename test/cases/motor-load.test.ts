import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import { arc, polyline } from './stage.js';
import { addBall, addBox, createWorld, expectNear, range, run, STATIC, vec, weightlessWorld, ZERO } from './support.js';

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

  it.each([1, 3, 10, 50, 1000])('keeps its flipper on the hinge under a ball %i times as heavy', (ratio) => {
    const world = weightlessWorld();
    const flipper = addBox(world, 50, 0, 100, 10);
    const limits = { min: -0.5, max: 0.5 };
    const hinge = world.addJoint({ type: 'revolute', a: flipper, anchor: ZERO, limits, motor: { speed: 0 } });
    addBall(world, 80, -100, 6, { mass: ratio * flipper.mass, vel: vec(0, 2000) });
    run(world, 30, (step) => expect(anchorGap(hinge), `gap at step ${step}`).toBeLessThan(2));
  });

  it.each([3, 10, 50, 1000])('keeps its flipper on the hinge as it swings at a ball %i times as heavy', (mass) => {
    const world = weightlessWorld();
    const flipper = addBox(world, 50, 0, 100, 16, { mass: 1 });
    const limits = { min: -0.5, max: 0.5 };
    const hinge = world.addJoint({ type: 'revolute', a: flipper, anchor: ZERO, limits, motor: { speed: -15 } });
    addBall(world, 60, -250, 12, { mass, vel: vec(0, 6000) });
    run(world, 30, (step) => expect(anchorGap(hinge), `gap at step ${step}`).toBeLessThanOrEqual(3));
  });

  it('keeps turning slowly between its limits', () => {
    const world = createWorld();
    const [motor, limits] = [{ speed: 0.04 }, { min: -3, max: 3 }];
    const joint = world.addJoint({ type: 'revolute', a: addBall(world, 0, 0, 10), anchor: ZERO, motor, limits });
    run(world, 1200);
    expectNear(joint.angle, 0.8, 0.01, 'angle');
  });
});

it('light balls do not knock a strong motor off its speed', () => {
  const world = createWorld();
  world.add({ ...STATIC, friction: 0.1, ...polyline(arc(500, 2 * Math.PI, 90).slice(1), true) });
  const paddle = addBox(world, 0, 250, 30, 490, { mass: 65, friction: 0 });
  world.addJoint({ type: 'revolute', a: paddle, anchor: vec(0, 250), motor: { speed: 5, strength: 1e14 } });
  for (const i of range(20)) {
    const x = (i % 2 ? 1 : -1) * (50 + 40 * ((i >> 1) % 5));
    addBall(world, x, 400 - 40 * Math.floor(i / 10), 17, { mass: 1, friction: 0.1 });
  }
  run(world, 10);
  run(world, 600, (step) => expectNear(paddle.angularVel, 5, 0.1, `spin at step ${step}`));
});
