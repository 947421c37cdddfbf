/** A player pulls as hard as the pointer lets them, and toward places that cannot be reached. */

import type { Drag, Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import { areaOf, crossesItself, overlapOf, signedArea } from './outlines.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectWithinPercent,
  KINEMATIC,
  length,
  polygon,
  range,
  run,
  STATIC,
  vec,
  ZERO,
} from './support.js';

/** Leads a drag's target through points, in a straight line to each. */
function lead(world: World, drag: Drag, points: Vec2[], steps: number, each: () => void): void {
  for (const to of points) {
    const from = { ...drag.target };
    for (const share of range(steps).map((i) => (i + 1) / steps)) {
      drag.target = vec(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      run(world, 1, each);
    }
  }
}

describe('a heavy ball that is dragged', () => {
  it.each([-120, -50, 10, 70, 140])('throws nothing out of a jar of jelly that it enters at x = %i', (x) => {
    const world = createWorld();
    const vertices = polygon([-210, -2000], [-210, 0], [210, 0], [210, -2000]);
    world.add({ ...STATIC, friction: 0.1, shapes: [{ type: 'polyline', vertices }] });
    const kinds = [
      { radius: 42, stiffness: 0.2 },
      { width: 70, height: 62, stiffness: 0.5 },
      { radius: 32, stiffness: 0.35 },
    ];
    const jellies = range(24).map((i) => {
      const pos = vec(100 * (i % 4) - 150 + (i % 5), -60 - 100 * Math.floor(i / 4));
      return world.addSoftBody({ ...kinds[i % 3], pos, friction: 0.2 });
    });
    run(world, 240);
    const ball = addBall(world, x, -600, 36, { density: 5 });
    // A drag moves at 2,000 px/s at most.
    const isCalm = () => expect(Math.max(...jellies.map(({ vel }) => length(vel)))).toBeLessThan(1.5 * 2000);
    const drag = world.drag(ball, ball.pos);
    lead(world, drag, [vec(x, -40), vec(-x, -40), vec(-x, -40)], 30, isCalm);
    drag.release();
    run(world, 120, isCalm);
  });

  it.each([10, 15, 20])('keeps its chain whole round the end of a beam, at %i steps a leg', (steps) => {
    const world = createWorld();
    addBox(world, 0, -10, 300, 20, STATIC);
    const ball = addBall(world, 0, 440, 40, { density: 8 });
    const { joints } = world.addRope({ from: vec(0, 4), to: vec(0, 400), fromBody: 'world', toBody: ball, links: 24 });
    const path = polygon([380, 100], [260, -200], [-400, -120], [-400, -120]);
    const isWhole = () => expect(Math.max(...joints.map(anchorGap))).toBeLessThanOrEqual(4);
    lead(world, world.drag(ball, ball.pos), path, steps, isWhole);
  });

  it.each([10, 200, 507, 1000])('does not tear its rope, when it weighs as much as %i links', (mass) => {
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
