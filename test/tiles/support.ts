/** Tile maps drawn as text. */

import type { Body, TileGrid, TileGridDef, TileKind, World } from 'carom';
import { polygon, record, vec } from '../cases/support.js';

export const SIZE = 32;

/** A tile's value is the place of its sign in this list. `u` is a ramp that goes up toward +x, and `d` goes down. */
const SIGNS = '.#ud-o23';
export const [EMPTY, SOLID, UP, DOWN, LEDGE, COIN, SECOND, THIRD] = Array.from(SIGNS, (_, value) => value);

export const KINDS: Record<number, TileKind> = {
  [UP]: { vertices: polygon([0, 1], [1, 0], [1, 1]) },
  [DOWN]: { vertices: polygon([0, 0], [1, 1], [0, 1]) },
  [LEDGE]: { oneWay: true, vertices: polygon([0, 0], [1, 0], [1, 0.25], [0, 0.25]) },
  [COIN]: { sensor: true },
};

export const cells = (...rows: string[]): number[][] =>
  rows.map((row) => Array.from(row, (sign) => SIGNS.indexOf(sign)));

/** A grid of 32 px cells at the origin. The signs `2` and `3` are plain tiles unless `kinds` says otherwise. */
export function addMap(world: World, rows: string[], options: Partial<TileGridDef> = {}): TileGrid {
  const kinds = { ...KINDS, ...options.kinds };
  return world.addTileGrid({ id: 'map', tileSize: SIZE, tiles: cells(...rows), ...options, kinds });
}

/** One row of tiles from x = 0, with its top at y = 500. */
export function addRow(world: World, row: string, options?: Partial<TileGridDef>): TileGrid {
  return addMap(world, [row], { pos: vec(0, 500), ...options });
}

/** A hill of `count` ramps in line, from (0, 0) down to the right, and solid beneath. */
export function hillside(count: number): string[] {
  return Array.from({ length: count }, (_, row) => `${'#'.repeat(row)}d`.padEnd(count, '.'));
}

export const tile = (column: number, row: number, value = SOLID) => ({ column, row, value });

/** Lists that fill with the world's contact and sensor events. */
export function recordPairs(world: World) {
  return {
    begins: record(world, 'contactBegin'),
    ends: record(world, 'contactEnd'),
    enters: record(world, 'sensorEnter'),
    exits: record(world, 'sensorExit'),
  };
}

/** The columns of the tiles that a body touches, in rising order. */
export function touchedColumns(body: Body): (number | undefined)[] {
  return body
    .contacts()
    .map((contact) => contact.tile?.column)
    .sort((a = 0, b = 0) => a - b);
}
