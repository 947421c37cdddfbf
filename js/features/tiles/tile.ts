import type { Tile } from '../../types/index.js';

/** The tile whose column, row and value are at `at`. */
export function readTile(memory: Float64Array, at: number): Tile {
  return { column: memory[at] | 0, row: memory[at + 1] | 0, value: memory[at + 2] | 0 };
}

/** Gives an event or a hit the tile at `at`, if one is there. */
export function withTile<T extends object>(result: T & { tile?: Tile }, memory: Float64Array, at: number): T {
  if (memory[at + 2] !== 0) result.tile = readTile(memory, at);
  return result;
}
