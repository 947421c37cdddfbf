/** A soft body is filled: nothing stays inside it, and it does not stay inside anything. */

import type { BodyDef, SoftBody, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import { areaOf, crossesItself, depthIn, extentOf, overlapOf } from './outlines.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectWithinPercent,
  GRAVITY,
  length,
  polygon,
  range,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

function expectWhole(body: SoftBody, area: number): void {
  expect(crossesItself(body.outline())).toBe(false);
  expectWithinPercent(areaOf(body.outline()), area, 10, 'area');
}

const addTiles = (world: World, columns: number, rows: number, friction = 0.5) =>
  world.addTileGrid({
    pos: vec(-400, 500),
    tileSize: 16,
    tiles: range(rows).map(() => Array(columns).fill(1)),
    friction,
  });

describe('what is put inside a soft body', () => {
  it.each<BodyDef>([{ radius: 3 }, { radius: 20, density: 100 }, { width: 30, height: 30 }, { width: 200, height: 4 }])(
    'comes out, if it is %o',
    (def) => {
      const world = createWorld();
      addFloor(world);
      const blob = world.addSoftBody({ pos: vec(0, 450), radius: 50 });
      const body = world.add({ ...def, pos: vec(3, 455) });
      run(world, 180);
      expect(depthIn(blob.outline(), body.pos)).toBeLessThan(0);
      expectWhole(blob, Math.PI * 50 ** 2);
    },
  );

  it.each([
    { name: 'a blob of its own size', first: { radius: 30 }, second: { radius: 30 } },
    { name: 'a small blob', first: { radius: 100 }, second: { radius: 15 } },
    { name: 'a bar across a bar', first: { width: 200, height: 10 }, second: { width: 10, height: 200 } },
  ])('comes out with no momentum gained, if it is $name', ({ first, second }) => {
    const world = weightlessWorld();
    const [a, b] = [world.addSoftBody({ ...first, pos: ZERO }), world.addSoftBody({ ...second, pos: vec(7, 3) })];
    const areas = [a, b].map((body) => areaOf(body.outline()));
    run(world, 180);
    expect(a.touching()).toEqual([]);
    expect(overlapOf(a.outline(), b.outline())).toBeLessThan(0);
    for (const [i, body] of [a, b].entries()) expectWhole(body, areas[i]);
    const momentum = vec(a.mass * a.vel.x + b.mass * b.vel.x, a.mass * a.vel.y + b.mass * b.vel.y);
    expectNear(length(momentum) / (a.mass + b.mass), 0, 0.1, 'speed of the centre');
  });
});

describe('a soft body and the ground', () => {
  it.each([485, 505, 560])('comes up out of tiles from y = %i', (y) => {
    const world = createWorld();
    addTiles(world, 50, 12);
    const blob = world.addSoftBody({ pos: vec(3, y), radius: 30 });
    run(world, 240);
    expectNear(extentOf(blob.outline()).bottom, 500, 1, 'bottom');
  });

  it.each([20, 300, 2000])('slides over the seams of tiles at %i px/s', (speed) => {
    const world = createWorld();
    addTiles(world, 300, 2, 0);
    const block = world.addSoftBody({ pos: vec(0, 480), width: 60, height: 40, vel: vec(speed, 0), friction: 0 });
    run(world, 120);
    expectWithinPercent(block.vel.x, speed, 1, 'speed');
  });

  it('slides as far as friction lets it', () => {
    const world = createWorld();
    addBox(world, 0, 550, 2000, 100, { ...STATIC, friction: 0.3 });
    const block = world.addSoftBody({ pos: vec(0, 480), width: 100, height: 40, vel: vec(500, 0), friction: 0.3 });
    run(world, 180);
    expectWithinPercent(block.pos.x, 500 ** 2 / (2 * 0.3 * GRAVITY), 2, 'distance');
  });

  it('is not left skewered by a needle that 1,000 times its weight pressed it onto', () => {
    const world = createWorld();
    addFloor(world);
    world.add({ ...STATIC, vertices: polygon([-2, 500], [0, 440], [2, 500]) });
    for (const x of [-70, 70]) addBox(world, x, 300, 20, 400, STATIC);
    const jelly = world.addSoftBody({ pos: vec(0, 414), width: 110, height: 50 });
    const load = addBox(world, 0, 370, 116, 30, { mass: 1000 * jelly.mass });
    run(world, 120);
    load.remove();
    run(world, 180);
    expectWhole(jelly, 110 * 50);
    for (const y of [441, 460, 480]) expect(depthIn(jelly.outline(), vec(0, y))).toBeLessThan(1);
  });

  it('is not knocked through a thin wall that was far from it as the step began', () => {
    for (const phase of range(5)) {
      const world = weightlessWorld();
      addBox(world, 150 + 7 * phase, 0, 1, 20_000, STATIC);
      const blobs = [0, 60].map((x) => world.addSoftBody({ pos: vec(x, 0), radius: 25 }));
      addBall(world, -200, phase, 40, { density: 100, vel: vec(8000, 0) });
      run(world, 30);
      for (const { x } of blobs.flatMap((blob) => blob.outline())) expect(x).toBeLessThan(150 + 7 * phase);
    }
  });
});

describe('a soft body on a joint', () => {
  it.each([10, 100, 1000])('holds a load of %i times its weight, and is whole once that is cut off', (ratio) => {
    const world = createWorld();
    const blob = world.addSoftBody({ pos: vec(0, 40), radius: 40 });
    const load = addBall(world, 0, 100, 10, { mass: ratio * blob.mass });
    const joints = [
      world.addJoint({ type: 'revolute', a: blob, anchor: ZERO }),
      world.addJoint({ type: 'revolute', a: load, b: blob, anchor: vec(0, 80) }),
    ];
    run(world, 180);
    expect(Math.max(...joints.map(anchorGap))).toBeLessThan(4);
    load.remove();
    run(world, 180);
    expectWhole(blob, Math.PI * 40 ** 2);
  });

  it.each([
    { stepRate: 60, arm: 10_000 },
    { stepRate: 1, arm: 100 },
  ])('goes round a motor that is $arm px away, at $stepRate steps a second', ({ stepRate, arm }) => {
    const world = createWorld({ stepRate });
    const blob = world.addSoftBody({ pos: ZERO, radius: 30 });
    world.addJoint({ type: 'revolute', a: blob, anchor: vec(arm, 0), motor: { speed: 1 } });
    run(world, 300);
    expectWithinPercent(length(blob.vel), arm, 5, 'speed');
    expectWhole(blob, Math.PI * 30 ** 2);
  });
});

describe('a soft body', () => {
  it.each([0, 6, 12])('is not pushed through the floor by a narrow stamp at x = %d', (x) => {
    const world = createWorld();
    addFloor(world);
    const bar = world.addSoftBody({ pos: vec(0, 454), width: 200, height: 16, points: 12 });
    const stamp = addBox(world, x, 350, 30, 100, { type: 'kinematic' });
    stamp.moveTo(vec(x, 450), 0, 0.2);
    run(world, 90);
    stamp.moveTo(vec(0, -400), 0, 0.5);
    run(world, 210);
    expect(extentOf(bar.outline()).bottom).toBeLessThan(500.5);
  });

  it.each([30, 120])('is not flattened by a character that walks it into a wall, at %d steps a second', (stepRate) => {
    const world = createWorld({ stepRate });
    addFloor(world);
    addBox(world, 400, 400, 20, 200, STATIC);
    const blob = world.addSoftBody({ pos: vec(100, 485), radius: 15 });
    const area = areaOf(blob.outline());
    world.addPlatformer({ pos: vec(0, 476), width: 32, height: 48 }).input.move = 1;
    run(world, 5 * stepRate);
    expectWhole(blob, area);
  });

  it.each([3, 10])('bears a character of mass %d, which stays on its feet', (mass) => {
    const world = createWorld();
    addFloor(world);
    world.addSoftBody({ pos: vec(0, 480), width: 60, height: 40 });
    const hero = world.addPlatformer({ pos: vec(0, 448), width: 16, height: 24, mass });
    run(world, 300);
    run(world, 300, () => expect(hero.grounded).toBe(true));
    expectNear(hero.pos.x, 0, 2, 'x');
  });

  it.each([30, 60])('stays on a pinned plank of a thousandth of its mass, at %d steps a second', (stepRate) => {
    for (const y of range(8).map((i) => -200 - 5 * i)) {
      const world = createWorld({ stepRate });
      const a = addBox(world, 0, 0, 300, 4, { mass: 0.1 });
      for (const x of [-150, 150]) world.addJoint({ type: 'revolute', a, anchor: vec(x, 0) });
      const blob = world.addSoftBody({ pos: vec(0, y), radius: 40, mass: 100, vel: vec(0, 1300) });
      // It bounces for three seconds.
      run(world, 6 * stepRate);
      expectNear(blob.pos.y, -42, 8, `y after a fall from ${y}`);
    }
  });

  it.each([24, 64])('of %d points in a U is not left twisted by a shot of its own mass', (points) => {
    const vertices = polygon([-50, -40], [-25, -40], [-25, 15], [25, 15], [25, -40], [50, -40], [50, 40], [-50, 40]);
    for (const y of range(5)) {
      const world = weightlessWorld();
      const jelly = world.addSoftBody({ pos: ZERO, vertices, points });
      const area = areaOf(jelly.outline());
      addBall(world, -300, y, 1, { mass: jelly.mass, vel: vec(1300, 0) });
      run(world, 300);
      expectWhole(jelly, area);
    }
  });

  it('comes to rest in a hammock of rope that weighs little beside it', () => {
    const world = createWorld();
    const blob = world.addSoftBody({ pos: vec(0, 30), radius: 40, density: 5 });
    const { links } = world.addRope({
      from: vec(-150, 0),
      to: vec(150, 0),
      length: 360,
      fromBody: 'world',
      toBody: 'world',
    });
    run(world, 900);
    expect(blob.sleeping).toBe(true);
    expect(links.filter((link) => world.queryPoint(link.pos).includes(blob))).toEqual([]);
  });
});
