/** `raycastAll` gives every place where a ray enters a shape, and none where it only goes from one piece to the next. */

import type { Geometry, Hit, Vec2 } from 'carom';
import { describe, expect, it } from 'vitest';
import { signedDistance, solidOf } from './brute-force.js';
import { at, distance, polygon, range, rotate, run, STATIC, seededRandom, vec, weightlessWorld } from './support.js';

type Random = ReturnType<typeof seededRandom>;

const STRIDE = 0.25;
const COMB = polygon(
  [0, 0],
  [20, 0],
  [20, 80],
  [40, 80],
  [40, 0],
  [60, 0],
  [60, 80],
  [80, 80],
  [80, 0],
  [100, 0],
  [100, 100],
  [0, 100],
);
const ZIGZAG = polygon([0, 0], [20, 100], [40, 0], [60, 100], [80, 50], [100, 50]);

const xs = (hits: Hit[]) => hits.map((hit) => Math.round(hit.point.x) + 0);
const scaled = (points: Vec2[], by: number) => points.map(({ x, y }) => vec(by * x, by * y));
const star = (random: Random, tips: number) =>
  range(2 * tips).map((i) => rotate(vec(i % 2 ? random(25, 45) : random(70, 100), 0), (Math.PI * i) / tips));

/** Ends that lie outside a circle of 150 px about a point, on a line that passes near it. */
function chord(random: Random, middle: Vec2): [Vec2, Vec2] {
  const [angle, aside] = [random(-4, 4), random(-70, 70)];
  const end = (along: number) => {
    const { x, y } = rotate(vec(along, aside), angle);
    return vec(middle.x + x, middle.y + y);
  };
  return [end(-160), end(160)];
}

/** The distances at which a walk goes from outside to inside, or null if it grazes the surface somewhere. */
function walk([from, to]: [Vec2, Vec2], clearance: (point: Vec2) => number, graze: number): number[] | null {
  const length = distance(from, to);
  const rooms = range(Math.floor(length / STRIDE)).map((i) => {
    const t = (i * STRIDE) / length;
    return clearance(vec(from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)));
  });
  const turns = (room: number, i: number) =>
    (room - at(rooms, i - 1)) * (at(rooms, (i + 1) % rooms.length) - room) <= 0;
  if (rooms.some((room, i) => Math.abs(room) < graze && turns(room, i))) return null;
  return rooms.flatMap((room, i) => (room < 0 && at(rooms, i - 1) >= 0 ? [(i - 0.5) * STRIDE] : []));
}

/** Checks random rays about a point, and that enough of them enter more than once. */
function expectEntries(
  cast: (from: Vec2, to: Vec2) => Hit[],
  middle: Vec2,
  clearance: (point: Vec2) => number,
  [graze, error] = [STRIDE, STRIDE],
) {
  const random = seededRandom(3);
  let repeats = 0;
  for (const line of range(60).map(() => chord(random, middle))) {
    const expected = walk(line, clearance, graze);
    if (!expected) continue;
    const errors = cast(...line).map((hit, i) => Math.abs(hit.distance - (expected[i] ?? Number.NaN)));
    expect(
      errors.map((each) => each < error),
      JSON.stringify(line),
    ).toEqual(expected.map(() => true));
    repeats += Number(expected.length > 1);
  }
  expect(repeats).toBeGreaterThan(5);
}

describe.each([vec(0, 0), vec(20_000, -9000)])('about %o, raycastAll agrees with brute force', (pos) => {
  it.each([0, 6])('on a concave polygon that is rounded by %d', (round) => {
    const world = weightlessWorld();
    const shape: Geometry = { type: 'polygon', vertices: star(seededRandom(1), 9), round };
    world.add({ pos, angle: 0.4, shapes: [shape] });
    const solid = solidOf(shape, pos, 0.4);
    expectEntries(world.raycastAll.bind(world), pos, (point) => signedDistance(solid, point));
  });

  it('on concave tiles that adjoin', () => {
    const world = weightlessWorld();
    world.addTileGrid({ pos, tileSize: 100, tiles: [[1, 1]], kinds: { 1: { vertices: scaled(COMB, 0.01) } } });
    const both = [...COMB.slice(0, 9), ...COMB.slice(1, 11).map(({ x, y }) => vec(x + 100, y)), at(COMB, -1)];
    const solid = solidOf({ type: 'polygon', vertices: both }, pos);
    expectEntries(world.raycastAll.bind(world), vec(pos.x + 100, pos.y + 50), (point) => signedDistance(solid, point));
  });

  it('on a concave soft body', () => {
    const world = weightlessWorld();
    const body = world.addSoftBody({ pos, vertices: star(seededRandom(2), 5), points: 60 });
    run(world, 2);
    const solid = solidOf({ type: 'polygon', vertices: body.outline() });
    expectEntries(world.raycastAll.bind(world), pos, (point) => signedDistance(solid, point), [2, 1]);
  });

  it('on a polyline, also where a ray goes through a vertex', () => {
    const world = weightlessWorld();
    const random = seededRandom(4);
    const vertices = star(random, 12);
    world.add({ ...STATIC, pos, shapes: [{ type: 'polyline', loop: true, vertices }] });
    for (const i of range(400)) {
      const through = i % 2 ? at(vertices, Math.floor(random(0, 24))) : vec(random(-60, 60), random(-60, 60));
      const way = rotate(vec(1, 0), random(-4, 4));
      const sides = vertices.map(({ x, y }) => way.x * (y - through.y) - way.y * (x - through.x));
      const crossings = sides.filter((side, k) => side > 0 !== at(sides, k - 1) > 0).length;
      // A ray that only touches a vertex may count it or not.
      const isTouch = (side: number, k: number) =>
        Math.abs(side) < 0.5 && at(sides, k - 1) * at(sides, (k + 1) % 24) > -1;
      if (sides.some(isTouch)) continue;
      const end = (along: number) => vec(pos.x + through.x + along * way.x, pos.y + through.y + along * way.y);
      expect(world.raycastAll(end(-250), end(250)).length, `ray ${i}`).toBe(crossings);
    }
  });
});

describe('raycastAll', () => {
  it('gives a vertex that two polyline tiles share once', () => {
    const world = weightlessWorld();
    const shapes: Geometry[] = [{ type: 'polyline', vertices: polygon([0, 0], [0.5, 1], [1, 0]) }];
    world.addTileGrid({ tileSize: 40, tiles: [[1, 1]], kinds: { 1: { shapes } } });
    expect(xs(world.raycastAll(vec(-50, 20), vec(150, 20)))).toEqual([10, 30, 50, 70]);
    expect(world.raycastAll(vec(40, -50), vec(40, 50)).map((hit) => Math.round(hit.distance))).toEqual([50]);
  });

  it('gives a hit on each of two shapes that coincide', () => {
    const world = weightlessWorld();
    const shape: Geometry = { type: 'polyline', vertices: ZIGZAG };
    world.add({ ...STATIC, shapes: [shape, shape] });
    const hits = world.raycastAll(vec(-50, 25), vec(150, 25));
    expect([xs(hits), hits.map((hit) => hit.shape)]).toEqual([
      [5, 5, 35, 35, 45, 45],
      [0, 1, 0, 1, 0, 1],
    ]);
  });

  it('meets no edge between pieces, also where it runs along one', () => {
    const world = weightlessWorld();
    world.add({ vertices: COMB });
    for (const y of [80, 90]) expect(xs(world.raycastAll(vec(-50, y), vec(150, y)))).toEqual([0]);
    expect(xs(world.raycastAll(vec(-50, 40), vec(150, 40)))).toEqual([0, 40, 80]);
  });

  it('meets no edge between the pieces of a one-way polygon that it has passed into', () => {
    const world = weightlessWorld();
    world.add({ ...STATIC, oneWay: true, vertices: COMB });
    for (const x of [0, 40, 80]) expect(world.raycastAll(vec(x - 1, 10), vec(x + 12, 99))).toEqual([]);
  });
});
