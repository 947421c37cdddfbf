import { describe, expect, it } from 'vitest';
import { AWAKE, addBar, anchorGap, inertiaAbout, periodOf, sample, toLocal } from './joint-support.js';
import {
  addBall,
  addBox,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  radians,
  range,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const HINGE = { type: 'revolute', anchor: ZERO } as const;
const within = (degrees: number) => ({ min: -radians(degrees), max: radians(degrees) });

describe('a hinge', () => {
  it('swings a bar with the period of a physical pendulum', () => {
    const world = createWorld(AWAKE);
    const bar = addBox(world, 0, 50, 10, 100, { vel: vec(-5, 0), angularVel: 0.1 });
    const joint = world.addJoint({ ...HINGE, a: bar });
    const period = 2 * Math.PI * Math.sqrt(inertiaAbout(bar, ZERO) / (bar.mass * GRAVITY * 50));
    expectWithinPercent(periodOf(sample(world, 600, () => joint.angle)), period, 0.1, 'period');
  });

  it('reports the weight that hangs from it', () => {
    const world = createWorld();
    const joint = world.addJoint({ ...HINGE, a: addBox(world, 0, 50, 10, 100, { mass: 3 }) });
    run(world, 20);
    expectVec(joint.force, vec(0, -3 * GRAVITY), 0.01 * 3 * GRAVITY, 'force');
    expectNear(joint.torque, 0, 1, 'torque');
  });

  it('reports the centripetal force of a whirling ball', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 100, 0, 10, { mass: 2, vel: vec(0, 300), angularVel: 3 });
    const joint = world.addJoint({ ...HINGE, a: ball });
    run(world, 60);
    expectWithinPercent(length(joint.force), 2 * 100 * 3 ** 2, 1, 'force');
    expectWithinPercent(length(ball.vel), 300, 1, 'speed');
  });

  it('keeps the momentum of the two bodies that it joins', () => {
    const world = weightlessWorld();
    const a = addBar(world, { mass: 1, vel: vec(40, 400) });
    const b = addBox(world, -50, 0, 100, 10, { mass: 3 });
    const joint = world.addJoint({ ...HINGE, a, b });
    run(world, 300);
    expectVec(vec(a.vel.x + 3 * b.vel.x, a.vel.y + 3 * b.vel.y), vec(40, 400), 0.5, 'momentum');
    expectNear(anchorGap(joint), 0, 0.1, 'gap');
  });

  it.each([false, true])('with collide: %s, decides whether its own two bodies touch', (collide) => {
    const world = weightlessWorld();
    const stop = addBall(world, 0, 60, 10, STATIC);
    const bar = addBar(world, { vel: vec(0, 100), angularVel: 2 });
    const joint = world.addJoint({ ...HINGE, a: bar, b: stop, collide });
    run(world, 70);
    expect(joint.angle < Math.PI / 2).toBe(collide);
  });
});

describe('the limits of a hinge', () => {
  it.each([0.001, 1, 1000])('stop a falling bar of mass %d', (mass) => {
    const world = createWorld();
    const joint = world.addJoint({ ...HINGE, a: addBar(world, { mass }), limits: within(30) });
    run(world, 600, (step) => {
      expectNear(joint.angle, 0, radians(32), `angle at step ${step}`);
      if (step >= 120) expectNear(joint.angle, radians(30), radians(0.5), `angle at step ${step}`);
    });
  });

  it('hold along a chain of ten links', () => {
    const world = createWorld();
    const links = range(10).map((i) => addBox(world, 15 + 30 * i, 0, 30, 8));
    const joints = links.map((a, i) =>
      world.addJoint({ ...HINGE, a, b: links[i - 1], anchor: vec(30 * i, 0), limits: within(20) }),
    );
    run(world, 600, (step) => {
      for (const [i, joint] of joints.entries()) {
        expectNear(joint.angle, 0, radians(23), `angle ${i} at step ${step}`);
        expectNear(anchorGap(joint), 0, 1, `gap ${i} at step ${step}`);
      }
    });
  });

  it('carry the moment of the weight that rests on them', () => {
    const world = createWorld();
    const joint = world.addJoint({ ...HINGE, a: addBar(world, { mass: 2 }), limits: within(30) });
    run(world, 120);
    expectWithinPercent(joint.torque, -2 * GRAVITY * 50 * Math.cos(radians(30)), 1, 'torque');
  });

  it('count from the pose at creation, and may be changed', () => {
    const world = weightlessWorld();
    const wheel = addBall(world, 0, 0, 20, { angle: 3 });
    const joint = world.addJoint({ ...HINGE, a: wheel, limits: { min: -1, max: 0.5 }, motor: { speed: 2 } });
    run(world, 60);
    expectNear(wheel.angle, 3.5 - 2 * Math.PI, 0.01, 'angle');
    joint.limits = { min: -1, max: 1 };
    run(world, 60);
    expectNear(joint.angle, 1, 0.01, 'angle');
  });
});

describe('the spring of a hinge', () => {
  it.each([0.01, 100])('has its frequency about the anchor, for a bar of mass %d', (mass) => {
    const world = weightlessWorld(AWAKE);
    const bar = addBar(world, { mass, vel: vec(0, 50), angularVel: 1 });
    const joint = world.addJoint({ ...HINGE, a: bar, spring: { frequency: 1, dampingRatio: 0 } });
    expectWithinPercent(periodOf(sample(world, 300, () => joint.angle)), 1, 1, 'period');
  });

  it('comes to rest at its target', () => {
    const world = weightlessWorld();
    const joint = world.addJoint({ ...HINGE, a: addBar(world), spring: { frequency: 2, target: -0.8 } });
    run(world, 180);
    expectNear(joint.angle, -0.8, 0.005, 'angle');
  });
});

describe('the motor of a hinge', () => {
  it.each([0.001, 1, 1000])('by default brings a bar of mass %d to speed in one step, and keeps it', (mass) => {
    const world = createWorld();
    const bar = addBar(world, { mass });
    world.addJoint({ ...HINGE, a: bar, motor: { speed: -5 } });
    run(world, 120, (step) => expectWithinPercent(bar.angularVel, -5, 1, `speed at step ${step}`));
  });

  it('accelerates at its strength over the inertia', () => {
    const world = weightlessWorld();
    const bar = addBar(world);
    const strength = 2 * inertiaAbout(bar, ZERO);
    const joint = world.addJoint({ ...HINGE, a: bar, motor: { speed: 100, strength } });
    run(world, 60);
    expectWithinPercent(bar.angularVel, 2, 1, 'speed');
    expectWithinPercent(joint.torque, strength, 1, 'torque');
  });

  it('stalls at the angle where the moment of the weight equals its strength', () => {
    const world = createWorld(AWAKE);
    const bar = addBox(world, 0, 50, 10, 100, { mass: 1, angularDamping: 2 });
    const joint = world.addJoint({ ...HINGE, a: bar, motor: { speed: 0.2, strength: GRAVITY * 50 * Math.sin(0.5) } });
    run(world, 900);
    expectNear(joint.angle, 0.5, 0.01, 'angle');
  });

  it('turns two free bodies against each other', () => {
    const world = weightlessWorld();
    const a = addBall(world, 0, 0, 20, { mass: 1 });
    const b = addBall(world, 0, 0, 20, { mass: 3 });
    world.addJoint({ ...HINGE, a, b, motor: { speed: 4 } });
    run(world, 30);
    expectWithinPercent(a.angularVel, 3, 1, 'spin of a');
    expectWithinPercent(b.angularVel, -1, 1, 'spin of b');
  });

  it.each([true, false])('stalls at a limit without winding up, with sleep: %s', (sleep) => {
    const world = createWorld({ sleep });
    const bar = addBar(world);
    const joint = world.addJoint({ ...HINGE, a: bar, limits: within(30), motor: { speed: 25 } });
    run(world, 60);
    const [force, torque] = [length(joint.force), Math.abs(joint.torque)];
    const weight = bar.mass * GRAVITY;
    run(world, 3540, (step) => {
      expectNear(joint.angle, radians(30), radians(0.5), `angle at step ${step}`);
      expect(length(joint.force), `force at step ${step}`).toBeLessThanOrEqual(1.01 * Math.max(force, weight));
      expect(Math.abs(joint.torque), `torque at step ${step}`).toBeLessThanOrEqual(
        1.01 * Math.max(torque, 50 * weight),
      );
    });
    const held = joint.angle;
    joint.motor = { speed: -25 };
    world.step();
    expect(joint.angle).toBeLessThan(held);
    expectWithinPercent(bar.angularVel, -25, 5, 'speed');
  });

  it.each([true, false])('pinches a ball against a wall and drives it through neither, with sleep: %s', (sleep) => {
    const world = createWorld({ sleep });
    const bar = addBox(world, 50 * Math.cos(0.4), -50 * Math.sin(0.4), 100, 10, { angle: -0.4 });
    addBox(world, 0, 19, 4000, 4, STATIC);
    const ball = addBall(world, 70, 11, 6);
    const joint = world.addJoint({ ...HINGE, a: bar, limits: { min: 0, max: 1 }, motor: { speed: 25 } });
    const expectBetween = (step: number) => {
      expect(ball.pos.y, `y at step ${step}`).toBeLessThan(17);
      const { x, y } = toLocal(bar, ball.pos);
      if (Math.abs(x) <= 50) expect(y, `depth under the bar at step ${step}`).toBeGreaterThan(5);
    };
    run(world, 600, expectBetween);
    const [force, torque] = [length(joint.force), Math.abs(joint.torque)];
    run(world, 3000, expectBetween);
    expect(length(joint.force)).toBeLessThanOrEqual(1.01 * force);
    expect(Math.abs(joint.torque)).toBeLessThanOrEqual(1.01 * torque);
    const held = joint.angle;
    joint.motor = { speed: -25 };
    world.step();
    expect(joint.angle).toBeLessThan(held);
  });
});
