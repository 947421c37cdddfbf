/** Many characters that are put on one spot. */

import type { Body, World } from 'carom';
import { expect, it } from 'vitest';
import { inFreshProcess } from '../api/support.js';
import { addBox, createWorld, KINEMATIC, range, run, STATIC, ZERO } from '../cases/support.js';

/** Walls 2 px thick, so far from the origin. The right one is kinematic, and so is filed among the characters. */
function addPen(world: World, side: number, floor: number): void {
  for (const y of [-1001, floor + 1]) addBox(world, 0, y, 4000, 2, STATIC);
  addBox(world, -side - 1, 0, 2, 4000, STATIC);
  addBox(world, side + 1, 0, 2, 4000, KINEMATIC);
}

/** The least `gap` of any two bodies, which is given how far apart they are along each axis. */
function leastGap(bodies: Body[], gap: (x: number, y: number) => number): number {
  const points = bodies.map((body) => ({ ...body.pos }));
  const gaps = points.map((a, i) => points.slice(0, i).map((b) => gap(Math.abs(a.x - b.x), Math.abs(a.y - b.y))));
  return Math.min(...gaps.map((row) => Math.min(...row)));
}

function expectPenned(bodies: Body[], side: number, floor: number): void {
  expect(Math.max(...bodies.map((body) => Math.abs(body.pos.x)))).toBeLessThan(side + 0.1);
  expect(Math.max(...bodies.map((body) => body.pos.y))).toBeLessThan(floor + 0.1);
}

it('movers spread until none overlaps, and walls hold them', () => {
  const world = createWorld();
  addPen(world, 120, 120);
  const movers = range(100).map(() => world.addMover({ pos: ZERO, radius: 10, topDown: true }));
  run(world, 200, () => expectPenned(movers, 110, 110));
  expect(leastGap(movers, Math.hypot)).toBeGreaterThan(19.9);
});

it('platformers spread until none overlaps, and walls hold them', () => {
  const world = createWorld();
  addPen(world, 200, 12);
  const heroes = range(60).map(() => world.addPlatformer({ pos: ZERO, width: 16, height: 24 }));
  run(world, 400, () => expectPenned(heroes, 192, 0));
  expect(leastGap(heroes, (x, y) => Math.max(x - 16, y - 24))).toBeGreaterThan(-0.1);
});

it('movers that do not collide with each other stay where they are', () => {
  const world = createWorld();
  const movers = range(200).map(() => world.addMover({ pos: ZERO, radius: 10, topDown: true, collidesWith: [] }));
  run(world, 5);
  expect(movers.map((mover) => ({ ...mover.pos }))).toEqual(movers.map(() => ZERO));
});

it.each(['addMover({ pos, radius: 10, topDown: true })', 'addPlatformer({ pos, width: 16, height: 24 })'])(
  '1,000 of them step in bounded memory, with few contacts (%s)',
  (call) => {
    const source = `
    import { World } from 'carom';
    const [world, pos] = [new World(), { x: 0, y: 0 }];
    for (let i = 0; i < 1000; i++) world.${call};
    for (let i = 0; i < 3; i++) world.step();
    world.add({ radius: 1 });
    console.log(world.bodies.reduce((sum, body) => sum + body.touching().length, 0));`;
    // They make half a million pairs.
    expect(inFreshProcess(source, [`--wasm-max-mem-pages=${16 * 16}`])).toBeLessThan(20_000);
  },
);
