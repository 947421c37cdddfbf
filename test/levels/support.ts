/** Maps in memory, and ways to ask a world what is where. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CaromError, type Vec2, type World } from 'carom';
import { type Level, type LevelOptions, loadTiled } from 'carom/levels';
import { expect } from 'vitest';
import { createWorld } from '../cases/support.js';
import { toXml } from './to-xml.js';

export const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

/** Tiled's flags. They are added to a GID, since `|` would make it negative. */
export const [H, V, D, HEX] = [0x8000_0000, 0x4000_0000, 0x2000_0000, 0x1000_0000];

export type Disk = Record<string, string | Uint8Array>;

/** The text of every fixture, by its path in the folder. */
export function fixtures(): Record<string, string> {
  const names = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(FIXTURES, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(FIXTURES, name), 'utf8')]),
  );
}

export const reader = (disk: Disk) => async (path: string) => {
  if (!Object.hasOwn(disk, path)) throw new Error('no such file');
  return disk[path];
};

export const tileset = (tiles: object[] = [], more = {}) => ({
  firstgid: 1,
  tilewidth: 32,
  tileheight: 32,
  tiles,
  ...more,
});

export const map = (layers: object[], more = {}) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 4,
  height: 4,
  tilewidth: 32,
  tileheight: 32,
  tilesets: [tileset()],
  layers,
  ...more,
});

export const tileLayer = (rows: number[][], more = {}) => ({
  type: 'tilelayer',
  name: 'L',
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
});

export const objectLayer = (objects: object[], more = {}) => ({
  type: 'objectgroup',
  name: 'L',
  objects: objects.map((object, i) => ({ id: i + 1, ...object })),
  ...more,
});

export const group = (layers: object[], more = {}) => ({ type: 'group', name: 'G', layers, ...more });

/** A tile with collision shapes. */
export const shaped = (objects: object[], more = {}) => ({ id: 0, objectgroup: objectLayer(objects), ...more });

export const props = (values: Record<string, string | number | boolean>) =>
  Object.entries(values).map(([name, value]) => {
    return { name, value, type: { number: 'float', boolean: 'bool' }[typeof value as string] ?? 'string' };
  });

export const FORMATS = { XML: toXml, JSON: (file: object) => JSON.stringify(file) };

/** A function that loads a map, and any other files, written in one format. The layer "L" is solid by default. */
export function loaderFor(format: string) {
  return async (main: object, options: Partial<LevelOptions> = {}, others: Record<string, object> = {}) => {
    const files = Object.entries({ main, ...others });
    const disk = Object.fromEntries(files.map(([path, file]) => [path, FORMATS[format as 'XML'](file)]));
    const world = createWorld();
    const level = await loadTiled(world, 'main', { solid: ['L'], read: reader(disk), ...options });
    return { world, level };
  };
}

export const isSolid = (world: World, x: number, y: number): boolean => world.queryPoint({ x, y }).length > 0;

/** Compares the world with a rule at points all over a rectangle, none of which lies on a likely edge. */
export function expectRegion(
  world: World,
  [left, top, right, bottom]: number[],
  inside: (x: number, y: number) => boolean,
) {
  const wrong: Vec2[] = [];
  let hits = 0;
  for (let y = top + 0.71; y < bottom; y += 2) {
    for (let x = left + 0.37; x < right; x += 2) {
      hits += Number(inside(x, y));
      if (isSolid(world, x, y) !== inside(x, y)) wrong.push({ x, y });
    }
  }
  expect(wrong.slice(0, 5)).toEqual([]);
  expect(hits).toBeGreaterThan(0);
}

export const inRect = (left: number, top: number, right: number, bottom: number) => (x: number, y: number) =>
  x > left && x < right && y > top && y < bottom;

/** The sides from which a ray toward `centre` is stopped. */
export function solidSides(world: World, { x, y }: Vec2, reach: number): string[] {
  const starts = { top: [0, -1], bottom: [0, 1], left: [-1, 0], right: [1, 0] };
  return Object.entries(starts)
    .filter(([, [dx, dy]]) => world.raycast({ x: x + dx * reach, y: y + dy * reach }, { x, y }))
    .map(([side]) => side);
}

/** All that a level holds, as plain data. */
export function summary({ bounds, objects, bodies, grids }: Level) {
  const cells = [...grids].map(([name, grid]) => {
    const at = (i: number) => grid.getTile(i % grid.columns, Math.floor(i / grid.columns));
    return [name, grid.columns, Array.from({ length: grid.columns * grid.rows }, (_, i) => at(i))];
  });
  return {
    bounds,
    cells,
    objects: objects.map(({ body, ...object }) => ({ ...object, shapes: body?.shapes })),
    boxes: bodies.map((body) => body.aabb),
  };
}

/** The error of a load that must fail, and leave its world as it was. */
export async function refusal(load: (world: World) => Promise<unknown>): Promise<CaromError> {
  const world = createWorld();
  const ball = world.add({ radius: 5 });
  const hash = world.hash();
  const error = await load(world).then(
    () => new Error('the level loaded'),
    (error) => error,
  );
  if (!(error instanceof CaromError)) throw error;
  expect(world.bodies.map(({ id }) => id)).toEqual([ball.id]);
  expect(world.hash()).toBe(hash);
  return error;
}

/** The error for a Tiled map, given as text or as JSON, whose layer "L" is solid. */
export function refusalOf(main: string | Uint8Array | object, others: Disk = {}, solid = ['L']): Promise<CaromError> {
  const content = typeof main === 'string' || main instanceof Uint8Array ? main : JSON.stringify(main);
  return refusal((world) => loadTiled(world, 'a.tmx', { solid, read: reader({ 'a.tmx': content, ...others }) }));
}

export function expectError(error: CaromError, code: string, ...texts: string[]): void {
  expect([error.code, error.message]).toEqual([code, expect.any(String)]);
  for (const text of texts) expect(error.message).toContain(text);
}
