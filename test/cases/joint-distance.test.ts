import { describe, expect, it } from 'vitest';
import { AWAKE, periodOf, sample } from './joint-support.js';
import {
  addBall,
  createWorld,
  distance,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  run,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const TETHER = { type: 'distance', anchorB: ZERO } as const;

describe('a rod', () => {
  it('swings with the period of a simple pendulum', () => {
    const world = createWorld(AWAKE);
    const bob = addBall(world, 0, 200, 10, { vel: vec(10, 0) });
    world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos });
    const period = 2 * Math.PI * Math.sqrt(200 / GRAVITY);
    expectWithinPercent(periodOf(sample(world, 900, () => bob.pos.x)), period, 0.05, 'period');
  });

  it('pulls with three times the weight at the bottom of a swing from the horizontal', () => {
    const world = createWorld();
    const bob = addBall(world, 200, 0, 10, { mass: 2 });
    const joint = world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos });
    expectWithinPercent(Math.max(...sample(world, 90, () => length(joint.force))), 3 * 2 * GRAVITY, 2, 'tension');
    expectNear(length(bob.pos), 200, 0.2, 'length');
  });

  it('pushes as well as pulls', () => {
    const world = createWorld();
    const bob = addBall(world, 0, -100, 10, { mass: 2 });
    const joint = world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos });
    run(world, 20);
    expectNear(bob.pos.y, -100, 0.2, 'y');
    expectVec(joint.force, vec(0, -2 * GRAVITY), 0.01 * 2 * GRAVITY, 'force');
  });

  it('reels a load in as its length is changed', () => {
    const world = createWorld();
    const load = addBall(world, 0, 200, 10);
    const joint = world.addJoint({ ...TETHER, a: load, anchorA: load.pos });
    expectNear(joint.length, 200, 0.001, 'length');
    run(world, 100, (step) => {
      joint.length = 200 - step;
    });
    run(world, 30);
    expectNear(load.pos.y, 100, 0.5, 'y');
  });
});

describe('a distance joint with limits', () => {
  it('lets a body fall freely until it is taut, and then holds it', () => {
    const world = createWorld();
    const bob = addBall(world, 0, 20, 5, { mass: 2 });
    const joint = world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos, limits: { min: 0, max: 200 } });
    run(world, 30);
    expectNear(bob.pos.y, 20 + GRAVITY / 8, 0.5, 'y');
    expectVec(joint.force, ZERO, 0.001, 'force');
    run(world, 120, (step) => expect(bob.pos.y, `y at step ${step}`).toBeLessThanOrEqual(200.5));
    expectNear(bob.pos.y, 200, 0.5, 'y');
    expectWithinPercent(joint.force.y, -2 * GRAVITY, 1, 'force');
  });

  it('keeps its least length', () => {
    const world = weightlessWorld();
    const bob = addBall(world, 100, 0, 5, { vel: vec(-2000, 0) });
    world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos, limits: { min: 40, max: 200 } });
    run(world, 30);
    expectNear(bob.pos.x, 40, 0.5, 'x');
  });

  it('stops a spring that is too soft for its load', () => {
    const world = createWorld();
    const bob = addBall(world, 0, 100, 5);
    world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos, spring: { frequency: 0.2 }, limits: { min: 0, max: 150 } });
    run(world, 120);
    expectNear(bob.pos.y, 150, 0.5, 'y');
  });
});

describe('a distance spring', () => {
  it.each([
    { mass: 1, stepRate: 60 },
    { mass: 0.01, stepRate: 30 },
    { mass: 100, stepRate: 240 },
  ])('has its frequency between masses of 1 and $mass, at $stepRate steps a second', ({ mass, stepRate }) => {
    const world = weightlessWorld({ ...AWAKE, stepRate });
    const a = addBall(world, 100, 0, 5, { mass, vel: vec(100, 0) });
    const b = addBall(world, 0, 0, 5, { mass: 1 });
    world.addJoint({ ...TETHER, a, b, anchorA: a.pos, spring: { frequency: 1, dampingRatio: 0 } });
    const stretch = sample(world, 5 * stepRate, () => distance(a.pos, b.pos) - 100);
    expectWithinPercent(periodOf(stretch, 1 / stepRate), 1, 1, 'period');
  });

  it.each([0.3, 0.7, 1])('overshoots its length as a damping ratio of %d says', (dampingRatio) => {
    const world = weightlessWorld(AWAKE);
    const bob = addBall(world, 200, 0, 5);
    world.addJoint({ ...TETHER, a: bob, anchorA: bob.pos, length: 100, spring: { frequency: 1, dampingRatio } });
    const overshoot = 100 - Math.min(...sample(world, 300, () => bob.pos.x));
    expectNear(
      overshoot,
      100 * Math.exp((-Math.PI * dampingRatio) / Math.sqrt(1 - dampingRatio ** 2)),
      2.5,
      'overshoot',
    );
    expectNear(bob.pos.x, 100, 0.1, 'x');
  });
});
