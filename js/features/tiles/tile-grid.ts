// The handle on a tile grid, which reads and edits cells and names the tile in events and hits.

import { BodyHandle } from '../../body/body.js';
import { ADDRESS, DEFINE, LOCATE, OWNER } from '../../core/keys.js';
import { readReply, wasm } from '../../engine/instance.js';
import { invalid, outOfMemory } from '../../error.js';
import * as check from '../../input/check.js';
import type { Tile, TileGrid, Vec2 } from '../../types/index.js';

/** What never changes about a grid. */
export type Layout = Pick<TileGrid, 'columns' | 'rows' | 'tileSize' | 'kinds'>;

/** The key under which a grid keeps it. */
export const LAYOUT = Symbol();

/** The tile whose column, row and value are at `at`. */
function readTile(memory: Float64Array, at: number): Tile {
  return { column: memory[at] | 0, row: memory[at + 1] | 0, value: memory[at + 2] | 0 };
}

export const isValue = (value: unknown): value is number => typeof value === 'number' && (value | 0) === value;

export function checkValue(call: string, name: string, value: unknown): number {
  if (isValue(value)) return value;
  throw invalid(call, name, 'a whole number that fits 32 bits', value);
}

/** A handle on a tile grid. Its cells are in the engine alone. */
export class TileGridHandle extends BodyHandle implements TileGrid {
  static {
    BodyHandle[DEFINE](TileGridHandle);
  }

  declare [LAYOUT]: Layout;

  [LOCATE](result: { tile?: Tile }, memory: Float64Array, at: number): void {
    if (memory[at + 2] !== 0) result.tile = readTile(memory, at);
  }

  override get kind(): 'tiles' {
    return 'tiles';
  }

  get columns(): number {
    return this[LAYOUT].columns;
  }

  get rows(): number {
    return this[LAYOUT].rows;
  }

  get tileSize(): Layout['tileSize'] {
    return this[LAYOUT].tileSize;
  }

  get kinds(): Layout['kinds'] {
    return this[LAYOUT].kinds;
  }

  tileAt(point: Vec2): Tile | null {
    const call = 'grid.tileAt';
    const { x, y } = check.vector(call, 'point', point);
    return readReply(wasm.tile_at(this[ADDRESS](call), this.index, x, y), 3, readTile)[0] ?? null;
  }

  getTile(column: number, row: number): number {
    return wasm.tile_get(this.#addressOf('grid.getTile', column, row), this.index, column, row);
  }

  setTile(column: number, row: number, value: number): void {
    const call = 'grid.setTile';
    const address = this.#addressOf(call, column, row);
    if (!wasm.tile_set(address, this.index, column, row, checkValue(call, 'value', value))) throw outOfMemory(call);
    this[OWNER].changes.report?.({ type: 'write', body: this, property: 'tiles', index: row * this.columns + column });
  }

  /** The address of its world, provided that the cell exists. */
  #addressOf(call: string, column: number, row: number): number {
    check.index(call, 'column', column, this.columns);
    check.index(call, 'row', row, this.rows);
    return this[ADDRESS](call);
  }
}
