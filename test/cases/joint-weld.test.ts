import { describe, expect, it } from 'vitest';
import { AWAKE, addBar, periodOf, sample, toLocal } from './joint-support.js';
import { combinations } from './stage.js';
import {
  addBall,
  addBox,
  at,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  range,
  run,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const WELD = { type: 'weld', anchor: ZERO } as const;

describe('a weld', () => {
  it('makes two bodies answer an impulse as one', () => {
    const world = weightlessWorld();
    const a = addBar(world, { mass: 1 });
    const b = addBox(world, -50, 0, 100, 10, { mass: 1 });
    world.addJoint({ ...WELD, a, b });
    a.applyImpulse(vec(0, 100), vec(100, 0));
    run(world, 60);
    const spin = (100 * 100) / ((2 * (200 ** 2 + 10 ** 2)) / 12);
    for (const body of [a, b]) expectWithinPercent(body.angularVel, spin, 1, 'spin');
    expectVec(vec(a.vel.x + b.vel.x, a.vel.y + b.vel.y), vec(0, 100), 0.1, 'momentum');
    expectVec(toLocal(b, a.pos), vec(100, 0), 0.1, 'offset');
  });

  it('reports the weight and the moment of a cantilever', () => {
    const world = createWorld();
    const joint = world.addJoint({ ...WELD, a: addBar(world, { mass: 2 }) });
    run(world, 60);
    expectVec(joint.force, vec(0, -2 * GRAVITY), 0.01 * 2 * GRAVITY, 'force');
    expectWithinPercent(joint.torque, -2 * GRAVITY * 50, 1, 'torque');
  });

  it.each([
    [30, 30],
    [40, 10],
  ])('holds out a beam of ten %i by %i blocks with a droop under 1%%', (width, height) => {
    const world = createWorld();
    const blocks = range(10).map((i) => addBox(world, width * (i + 0.5), 0, width, height));
    for (const [i, a] of blocks.entries()) world.addJoint({ ...WELD, a, b: blocks[i - 1], anchor: vec(width * i, 0) });
    const last = at(blocks, -1);
    const droops = sample(world, 600, () => Math.abs(last.pos.y + (width / 2) * Math.sin(last.angle)));
    expect(Math.max(...droops.slice(120))).toBeLessThan(0.01 * 10 * width);
  });

  it('keeps the spin of a pair', () => {
    const world = weightlessWorld();
    const [a, b] = [-20, 20].map((x) => addBox(world, x, 0, 40, 10, { vel: vec(0, 30 * x), angularVel: 30 }));
    world.addJoint({ ...WELD, a, b });
    run(world, 600);
    expectNear(a.angularVel, 30, 0.6, 'spin');
  });

  it.each(combinations([0, 0.01, 0.5], [false, true]))(
    'breaks under a blow of restitution %d (bullet: %s)',
    (restitution, bullet) => {
      const world = weightlessWorld();
      const joint = world.addJoint({ ...WELD, a: addBox(world, 0, 0, 40, 40, { restitution }), breakForce: 1000 });
      addBall(world, -200, 0, 10, { mass: 1, vel: vec(1000, 0), restitution, bullet });
      run(world, 30);
      expect(joint.removed).toBe(true);
    },
  );

  it('with a spring, bends at its frequency and keeps its anchor', () => {
    const world = weightlessWorld(AWAKE);
    const bar = addBar(world, { vel: vec(0, 50), angularVel: 1 });
    const joint = world.addJoint({ ...WELD, a: bar, spring: { frequency: 2, dampingRatio: 0 } });
    expectWithinPercent(periodOf(sample(world, 180, () => joint.angle)), 0.5, 1, 'period');
    expectNear(joint.anchorA.x, 0, 0.05, 'anchor x');
    expectNear(joint.anchorA.y, 0, 0.05, 'anchor y');
  });
});
