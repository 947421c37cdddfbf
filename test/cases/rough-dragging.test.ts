/** A player pulls as hard as the pointer lets them, and toward places that cannot be reached. */

import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import { areaOf, crossesItself, overlapOf, signedArea } from './outlines.js';
import {
  addBall,
  addFloor,
  createWorld,
  expectWithinPercent,
  KINEMATIC,
  length,
  range,
  run,
  vec,
  ZERO,
} from './support.js';

describe('a heavy ball that is dragged', () => {
  it.each([10, 200, 1000])('does not tear its rope, when it weighs as much as %i links', (mass) => {
    const world = createWorld();
    const ball = addBall(world, 0, 380, 40, { mass });
    const { joints } = world.addRope({
      from: ZERO,
      to: vec(0, 340),
      fromBody: 'world',
      toBody: ball,
      links: 20,
      mass: 20,
    });
    const drag = world.drag(ball, ball.pos);
    for (const target of [vec(-530, 0), vec(470, -100), vec(-530, 470)]) {
      drag.target = target;
      run(world, 90, () => {
        expect(length(ball.pos), `reach at step ${world.stepCount}`).toBeLessThanOrEqual(1.05 * 380);
        // The ball rams its own slack rope at 2,000 px/s.
        expect(Math.max(...joints.map(anchorGap)), `gap at step ${world.stepCount}`).toBeLessThan(3);
      });
    }
    drag.release();
    run(world, 120);
    expect(Math.max(...joints.map(anchorGap)), 'gap once it is let go').toBeLessThan(0.5);
  });

  it.each([1, 5])('turns no blob inside out by pressing it to the floor, with a density of %i', (density) => {
    const world = createWorld();
    addFloor(world);
    const blob = world.addSoftBody({ pos: vec(0, 460), radius: 40 });
    const area = signedArea(blob.outline());
    const ball = addBall(world, 0, 50, 36, { density });
    const drag = world.drag(ball, ball.pos);
    for (const y of [500, 50]) {
      drag.target.y = y;
      run(world, 120);
    }
    expect(crossesItself(blob.outline())).toBe(false);
    expectWithinPercent(signedArea(blob.outline()), area, 10, 'area');
  });

  it.each([1, 5])('leaves a pile of blobs untangled after stirring it, with a density of %i', (density) => {
    const world = createWorld({ bounds: { x: 0, y: -1000, width: 340, height: 1500 } });
    const blobs = range(12).map((i) =>
      world.addSoftBody({ pos: vec(45 + 83 * (i % 4), 460 - 82 * Math.floor(i / 4)), radius: 40 }),
    );
    const area = areaOf(blobs[0].outline());
    const ball = addBall(world, 170, 50, 36, { density });
    const drag = world.drag(ball, ball.pos);
    for (const target of [vec(170, 490), vec(20, 400), vec(320, 400), vec(170, 0), vec(170, 0), vec(170, 0)]) {
      drag.target = target;
      run(world, 60);
    }
    for (const [i, blob] of blobs.entries()) {
      expect(crossesItself(blob.outline()), `blob ${i} crosses itself`).toBe(false);
      expectWithinPercent(areaOf(blob.outline()), area, 10, `area ${i}`);
      for (const other of blobs.slice(0, i)) expect(overlapOf(blob.outline(), other.outline())).toBeLessThanOrEqual(2);
    }
  });
});

describe('a rope that is pulled past its length by a kinematic body', () => {
  it('stretches quietly, and is whole again when it is let back', () => {
    const world = createWorld();
    const hand = addBall(world, 300, 0, 10, KINEMATIC);
    const { links, joints } = world.addRope({ from: ZERO, to: hand.pos, fromBody: 'world', toBody: hand, links: 20 });
    hand.moveTo(vec(400, 0), 0, 1);
    run(world, 180, (step) => {
      for (const link of links) expect(Math.abs(link.pos.y), `y at step ${step}`).toBeLessThan(20);
    });
    hand.moveTo(vec(250, 0), 0, 1);
    run(world, 180);
    expect(Math.max(...joints.map(anchorGap))).toBeLessThan(0.1);
  });
});
