// A solid layer of IntGrid values or of tiles, as a tile grid.

import { show } from '../../error.js';
import type { TileKind, Vec2 } from '../../types/index.js';
import type { GridPlan } from '../build.js';
import { FLIP_X, FLIP_Y, TILE_BITS, toRows, valuesIn } from '../cells.js';
import type { Entry } from '../files/entry.js';
import { flipKind, isValueKey, type Kinds, matchKinds, type Names } from './kinds.js';
import { pairOf } from './pair.js';

interface Content {
  cells: Int32Array;
  kinds: ReadonlyMap<number, TileKind | null>;
}

export function readIntGrid(layer: Entry): Int32Array {
  const values = layer.list('intGridCsv');
  const count = layer.count('__cWid') * layer.count('__cHei');
  if (values.length !== count) throw layer.error(`has ${values.length} cells, but its size calls for ${count}`);
  const bad = values.findIndex((value) => typeof value !== 'number' || (value & 0x7fff_ffff) !== value);
  if (bad >= 0) throw layer.error(`cell ${bad} must be a whole number from 0 up, got ${show(values[bad])}`);
  return new Int32Array(values as number[]);
}

function intGridContent(layer: Entry, given: Kinds, names: Names): Content {
  const byNumber = [...given].filter(([key]) => isValueKey(key)).map(([key, kind]) => [Number(key), kind] as const);
  return { cells: readIntGrid(layer), kinds: new Map([...byNumber, ...matchKinds(given, names)]) };
}

function* tilesOf(layer: Entry): Generator<Entry> {
  yield* layer.each('autoLayerTiles', 'tile');
  yield* layer.each('gridTiles', 'tile');
}

/** Where tiles are stacked, the top one that is not nothing counts. */
function tileContent(layer: Entry, given: Kinds, names: Names): Content {
  const [columns, rows, side] = [layer.count('__cWid'), layer.count('__cHei'), layer.size('__gridSize')];
  const kinds = matchKinds(given, names);
  const cells = new Int32Array(columns * rows);
  for (const tile of tilesOf(layer)) {
    const { x, y } = pairOf(tile, 'px');
    const [column, row, value, flips] = [
      Math.round(x / side),
      Math.round(y / side),
      tile.count('t') + 1,
      tile.count('f', 0),
    ];
    if (value > TILE_BITS) throw tile.expected('t', `below ${TILE_BITS}`);
    if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
    if (kinds.get(value) === null && cells[row * columns + column] !== 0) continue;
    cells[row * columns + column] = value | (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0);
  }
  for (const value of valuesIn(layer, cells)) {
    const kind = kinds.get(value & TILE_BITS);
    if (value > TILE_BITS && kind !== undefined) kinds.set(value, kind && flipKind(layer.call, kind, value));
  }
  return { cells, kinds };
}

export function planGrid(layer: Entry, pos: Vec2, given: Kinds, names: Names): GridPlan {
  for (const keys of names.values()) layer.budget.spend(layer, 'values', keys.length);
  const { cells, kinds } = (layer.text('__type') === 'IntGrid' ? intGridContent : tileContent)(layer, given, names);
  const tiles = toRows(layer, cells, layer.count('__cWid'));
  const def = { pos, tileSize: layer.size('__gridSize'), tiles, kinds: Object.fromEntries(kinds) };
  return { place: layer, name: layer.text('__identifier'), def, hasCallersKinds: true };
}
