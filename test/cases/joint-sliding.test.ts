import { describe, expect, it } from 'vitest';
import { AWAKE, DOWN, periodOf, RIGHT, sample } from './joint-support.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  KINEMATIC,
  rotate,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

describe.each(['prismatic', 'wheel'] as const)('along the axis of a %s joint', (type) => {
  it('a body slides as on a smooth slope, and the joint reports the normal force', () => {
    const world = createWorld();
    const body = addBall(world, 0, 0, 10, { mass: 2 });
    const joint = world.addJoint({ type, a: body, anchor: ZERO, axis: rotate(vec(7, 0), 0.5) });
    run(world, 60);
    const travel = (GRAVITY * Math.sin(0.5)) / 2;
    expectWithinPercent(joint.translation, travel, 1, 'translation');
    expectNear(rotate(body.pos, -0.5).y, 0, 0.1, 'distance from the axis');
    expectVec(joint.force, rotate(vec(0, -2 * GRAVITY * Math.cos(0.5)), 0.5), 0.01 * 2 * GRAVITY, 'force');
  });

  it.each([-3000, 3000])('limits stop a body that comes at %i px/s', (speed) => {
    const world = weightlessWorld();
    const body = addBall(world, 0, 0, 10, { vel: vec(speed, 0) });
    const joint = world.addJoint({ type, a: body, anchor: ZERO, axis: RIGHT, limits: { min: -70, max: 70 } });
    run(world, 30, (step) => expectNear(joint.translation, 0, 70.5, `translation at step ${step}`));
    expectNear(joint.translation, 70 * Math.sign(speed), 0.5, 'translation');
  });

  it('a spring has its frequency for the reduced mass of two bodies', () => {
    const world = weightlessWorld(AWAKE);
    const a = addBall(world, 0, 0, 10, { mass: 1, vel: vec(200, 0) });
    const b = addBall(world, 0, 0, 10, { mass: 4 });
    const joint = world.addJoint({ type, a, b, anchor: ZERO, axis: RIGHT, spring: { frequency: 2, dampingRatio: 0 } });
    expectWithinPercent(periodOf(sample(world, 180, () => joint.translation)), 0.5, 1, 'period');
  });

  it('a spring sags from its target by g/ω²', () => {
    const world = createWorld(AWAKE);
    const spring = { frequency: 1, target: -40 };
    const joint = world.addJoint({ type, a: addBall(world, 0, 0, 10), anchor: ZERO, axis: DOWN, spring });
    run(world, 300);
    expectWithinPercent(joint.translation + 40, GRAVITY / (2 * Math.PI) ** 2, 1, 'sag');
  });
});

describe('a prismatic joint', () => {
  const SLIDER = { type: 'prismatic', anchor: ZERO } as const;

  it('keeps an overhanging body level, and reports the moment', () => {
    const world = createWorld();
    const body = addBox(world, 50, 0, 100, 10, { mass: 2 });
    const joint = world.addJoint({ ...SLIDER, a: body, axis: RIGHT });
    run(world, 60);
    expectNear(body.angle, 0, 0.002, 'angle');
    expectWithinPercent(joint.torque, -2 * GRAVITY * 50, 1, 'torque');
  });

  it('turns its axis with the second body', () => {
    const world = weightlessWorld();
    const b = world.add({ ...KINEMATIC, shapes: [], angularVel: 1 });
    const a = addBox(world, 0, 0, 20, 20);
    world.addJoint({ ...SLIDER, a, b, axis: RIGHT, motor: { speed: 100 } });
    run(world, 60);
    expectVec(a.pos, rotate(vec(100, 0), 1), 1, 'pos');
    expectNear(a.angle, 1, 0.01, 'angle');
  });

  it.each([0.001, 1, 1000])('lifts a mass of %d at the speed of its motor from the first step', (mass) => {
    const world = createWorld();
    const body = addBox(world, 0, 0, 20, 20, { mass });
    world.addJoint({ ...SLIDER, a: body, axis: DOWN, motor: { speed: -50 } });
    run(world, 60, (step) => expectWithinPercent(body.vel.y, -50, 1, `speed at step ${step}`));
  });

  it('lifts a load ten times as heavy as its platform on the default strength', () => {
    const world = createWorld();
    const platform = addBox(world, 0, 0, 100, 10, { mass: 1 });
    const load = addBox(world, 0, -25, 40, 40, { mass: 10 });
    world.addJoint({ ...SLIDER, a: platform, axis: DOWN, motor: { speed: -50 } });
    run(world, 120);
    expectWithinPercent(load.vel.y, -50, 1, 'speed');
  });

  it.each([0.5, 1, 1.5])('accelerates by what a motor of %d times the weight has left over', (share) => {
    const world = createWorld(AWAKE);
    const body = addBox(world, 0, 0, 20, 20, { mass: 2 });
    world.addJoint({ ...SLIDER, a: body, axis: DOWN, motor: { speed: -5000, strength: share * 2 * GRAVITY } });
    run(world, 60);
    expectNear(body.vel.y, (1 - share) * GRAVITY, 2, 'speed');
  });

  it('stalls against a thin static wall on the default strength', () => {
    const world = weightlessWorld();
    addBox(world, 101, 0, 2, 200, STATIC);
    const piston = addBox(world, 0, 0, 20, 20);
    world.addJoint({ ...SLIDER, a: piston, axis: RIGHT, motor: { speed: 300 } });
    run(world, 600, (step) => expect(piston.pos.x, `x at step ${step}`).toBeLessThanOrEqual(91.5));
    expectNear(piston.pos.x, 90, 1.5, 'x');
  });
});

describe('a wheel joint', () => {
  const WHEEL = { type: 'wheel', axis: DOWN } as const;

  it('lets the wheel spin freely', () => {
    const world = weightlessWorld();
    const wheel = addBall(world, 0, 0, 20, { angularVel: 7 });
    world.addJoint({ ...WHEEL, a: wheel, anchor: ZERO });
    run(world, 120);
    expectWithinPercent(wheel.angularVel, 7, 0.1, 'spin');
  });

  it('spins the wheel up at the strength of its motor over the inertia, as far as its speed', () => {
    const world = weightlessWorld();
    const wheel = addBall(world, 0, 0, 20);
    world.addJoint({ ...WHEEL, a: wheel, anchor: ZERO, motor: { speed: 6, strength: 4 * wheel.inertia } });
    run(world, 60);
    expectWithinPercent(wheel.angularVel, 4, 1, 'spin');
    run(world, 60);
    expectWithinPercent(wheel.angularVel, 6, 1, 'spin');
  });

  it('drives a car at the rim speed of its wheels, which carry its weight', () => {
    const world = createWorld();
    addFloor(world, { friction: 1 });
    const b = addBox(world, 0, 460, 140, 20, { mass: 4 });
    const joints = [-50, 50].map((x) => {
      const a = addBall(world, x, 480, 20, { mass: 1, friction: 1 });
      const motor = { speed: 10, strength: 10_000 };
      return world.addJoint({ ...WHEEL, a, b, anchor: a.pos, motor, spring: { frequency: 8 } });
    });
    run(world, 300);
    expectWithinPercent(b.vel.x, 200, 1, 'speed');
    for (const joint of joints) expectWithinPercent(joint.force.y, 2 * GRAVITY, 2, 'load');
  });
});
