// The public types of tile grids.

import type { Body, Field } from '../../types/body.js';
import type { Tile, Vec2 } from '../../types/geometry.js';
import type { ShapeDef, ShapeOptions } from '../../types/shape.js';

/**
 * What a cell value stands for: a full cell, unless it gives an outline. Outlines are in cell units, from (0, 0) at the
 * top left to (1, 1), and may overhang by 64 cells. If cells are not square, radii go by the shorter side.
 */
export type TileKind = ShapeOptions & {
  /** Makes it a polygon. */
  vertices?: readonly Vec2[];
  /** Makes it of any shapes. */
  shapes?: readonly ShapeDef[];
};

/** A new tile grid. Its shape options are the defaults of its kinds. */
export interface TileGridDef<Data = unknown> extends ShapeOptions {
  /** A name for `world.get`, unique in the world. One is made up if it is left out. */
  id?: string;
  /** What acts on the bodies in its sensor tiles, such as water. */
  field?: Field;
  /** Anything of yours. */
  data?: Data | undefined;
  /** The top left corner. Default: the origin. */
  pos?: Vec2;
  /** The size of a cell. */
  tileSize: number | { width: number; height: number };
  /** Rows of equal length, of 32-bit integers. 0 and below are empty; a value without a kind is a full solid tile. */
  tiles: readonly ArrayLike<number>[];
  /** What some of the values stand for. Null makes one empty. */
  kinds?: Readonly<Record<number, TileKind | null>>;
}

/**
 * One static body for a whole map, whose flush tiles act as one surface. Its `shapes` are empty, and setting them or
 * its `type`, `angle` or `scale` throws.
 */
export interface TileGrid<Data = unknown> extends Body<Data> {
  /** Tells it from other bodies. */
  readonly kind: 'tiles';
  /** How many cells wide it is. */
  readonly columns: number;
  /** How many cells high it is. */
  readonly rows: number;
  /** The size of a cell. */
  readonly tileSize: { readonly width: number; readonly height: number };
  /** A frozen copy of its kinds, each with its outline as `shapes`. */
  readonly kinds: Readonly<Record<number, TileKind | null>>;
  /** The cell that holds a point in world coordinates, empty or not. Null outside the grid. */
  tileAt(point: Vec2): Tile | null;
  /** The value of a cell. Throws outside the grid. */
  getTile(column: number, row: number): number;
  /** Changes a cell at once, and wakes what rested on it. Throws outside the grid. */
  setTile(column: number, row: number, value: number): void;
}

declare module '../../types/body.js' {
  interface BodyOfKind<Data> {
    /** A map of cells. */
    tiles: TileGrid<Data>;
  }
}
