// A grid must answer as the same level does when each of its tiles is a static body.

import type { Geometry, Hit, Vec2 } from 'carom';
import { describe, expect, it } from 'vitest';
import { createWorld, expectNear, expectVec, polygon, range, STATIC, seededRandom, vec } from '../cases/support.js';
import { addMap, addRow, EMPTY, KINDS, SECOND, tile } from './support.js';

const FULL = polygon([0, 0], [1, 0], [1, 1], [0, 1]);
const LEVEL_KINDS = { ...KINDS, [SECOND]: { vertices: polygon([-0.7, 0.3], [0.6, -1.2], [1.4, 0.9]) } };
const [COLUMNS, ROWS] = [18, 12];

function twins(seed: number, width: number, height: number) {
  const random = seededRandom(seed);
  const value = () => Math.max(EMPTY, Math.floor(random(-14, SECOND + 1)));
  const pos = vec(-123.5, 77.25);
  const [tiled, plain] = [createWorld(), createWorld()];
  const tiles = range(ROWS).map(() => range(COLUMNS).map(value));
  const map = tiled.addTileGrid({ pos, tileSize: { width, height }, tiles, kinds: LEVEL_KINDS });
  for (const _ of range(40)) {
    const [column, row] = [Math.floor(random(0, COLUMNS)), Math.floor(random(0, ROWS))];
    tiles[row][column] = value();
    map.setTile(column, row, tiles[row][column]);
  }
  for (const row of range(ROWS)) {
    for (const column of range(COLUMNS).filter((column) => tiles[row][column] !== EMPTY)) {
      const { vertices = FULL, oneWay, sensor } = LEVEL_KINDS[tiles[row][column]] ?? {};
      plain.add({
        ...STATIC,
        oneWay,
        sensor,
        pos: vec(pos.x + column * width, pos.y + row * height),
        vertices: vertices.map(({ x, y }) => vec(x * width, y * height)),
        data: tile(column, row, tiles[row][column]),
      });
    }
  }
  const point = (): Vec2 => vec(pos.x + width * random(-3, COLUMNS + 3), pos.y + height * random(-3, ROWS + 3));
  const shape = (): Geometry => {
    const size = width * random(0.1, 0.8);
    return random(0, 1) < 0.5
      ? { type: 'circle', radius: size }
      : { type: 'box', width: 2 * size, height: size, angle: random(0, 3) };
  };
  return { tiled, plain, point, shape };
}

function expectSameHit(actual: Hit | null, expected: Hit | null, label: string): void {
  expect(actual === null, `${label}: missed`).toBe(expected === null);
  if (!expected) return;
  expectNear(actual?.distance, expected.distance, 0.05, `${label}: distance`);
  if (expected.distance > 0) expectVec(actual?.normal, expected.normal, 0.02, `${label}: normal`);
}

describe.each([
  [1, 32, 32],
  [2, 8, 8],
  [3, 40, 15],
])('in random level %d, with %d by %d px tiles', (seed, width, height) => {
  it('rays from open space hit the same tile at the same place', () => {
    const { tiled, plain, point } = twins(seed, width, height);
    let hits = 0;
    for (const i of range(600)) {
      const [from, to, filter] = [point(), point(), { sensors: i % 2 === 0 }];
      if (i % 5 === 0) to.x = from.x;
      if (i % 5 === 1) to.y = from.y;
      if (plain.queryPoint(from, filter).length > 0) continue;
      const [actual, expected] = [tiled.raycast(from, to, filter), plain.raycast(from, to, filter)];
      expectSameHit(actual, expected, `ray ${i}`);
      expect(actual?.tile, `ray ${i}`).toEqual(expected?.body.data);
      expectSameHit(tiled.raycastAll(from, to, filter)[0] ?? null, expected, `first of all, ray ${i}`);
      if (expected) hits++;
    }
    expect(hits).toBeGreaterThan(200);
  });

  it('cast shapes stop at the same place', () => {
    const { tiled, plain, point, shape } = twins(seed, width, height);
    for (const i of range(400)) {
      const cast = [shape(), point(), point()] as const;
      expectSameHit(tiled.castShape(...cast), plain.castShape(...cast), `cast ${i}`);
    }
  });

  it('points, rectangles and shapes find the grid, once, where they find a tile', () => {
    const { tiled, plain, point, shape } = twins(seed, width, height);
    for (const i of range(500)) {
      const [pos, probe, filter] = [point(), shape(), { sensors: i % 2 === 0 }];
      const rect = { ...pos, width: 1 + (i % 40), height: 1 + (i % 13) };
      const [actual, expected] = [tiled, plain].map((world) => [
        world.queryPoint(pos, filter).length,
        world.queryRect(rect, filter).length,
        world.queryShape(probe, pos, filter).length,
      ]);
      expect(actual, `query ${i}`).toEqual(expected.map(Math.sign));
    }
  });
});

describe('a ray', () => {
  it('lists each separate wall that it crosses, nearest first', () => {
    const world = createWorld();
    addRow(world, '.#.#..#');
    const hits = world.raycastAll(vec(300, 516), vec(0, 516));
    expect(hits.map((hit) => hit.tile?.column)).toEqual([6, 3, 1]);
    expect(hits.map((hit) => Math.round(hit.distance))).toEqual([76, 172, 236]);
  });

  it('passes a grid that it excludes', () => {
    const world = createWorld();
    expect(world.raycast(vec(16, 0), vec(16, 600), { exclude: addRow(world, '#') })).toBeNull();
  });

  it('finds a lone tile from far outside the grid', () => {
    const world = createWorld();
    addMap(world, ['...', '.#.', '...']);
    const hit = world.raycast(vec(-500_000, 48), vec(500_000, 48));
    expect(hit?.tile).toEqual(tile(1, 1));
    expectNear(hit?.distance, 500_032, 0.25, 'distance');
  });
});

it('a grid of four million cells is solid in its far corner', () => {
  const world = createWorld();
  const tiles = range(2000).map((row) => new Uint8Array(2000).fill(row === 1999 ? 1 : 0));
  world.addTileGrid({ tileSize: 16, tiles });
  expect(world.raycast(vec(0, 0), vec(31_999, 31_990))?.tile).toEqual(tile(1999, 1999));
  const ball = world.add({ pos: vec(31_900, 31_900), radius: 8 });
  for (const _ of range(60)) world.step();
  expectVec(ball.pos, vec(31_900, 31_976), 0.5, 'pos');
});

it('no ray slips into the crack where a steep or overhanging tile meets a wall', () => {
  for (const reach of [1, 1.2]) {
    const world = createWorld();
    // The wedge's slope runs down to the wall's side at (32, 24).
    const wedge = [vec(0.7, 0), vec(reach, (0.75 * (reach - 0.7)) / 0.3), vec(0.7, 1.25)];
    world.addTileGrid({ tileSize: 32, tiles: [[2, 1]], kinds: { 2: { vertices: wedge } } });
    for (let i = -200; i <= 200; i++) {
      const hit = world.raycast(vec(27, -26), vec(37 + i / 1000, 74));
      expect(hit?.distance, `ray ${i}`).toBeLessThan(50.5);
    }
  }
});
