// The extent and the cells of a tile layer. A layer of a finite map is one chunk.

import type { Rect } from '../../types/index.js';
import type { Entry } from '../files/entry.js';
import { readGids, toValue } from './data.js';

/** Its rectangle is in cells. */
export interface Chunk extends Rect {
  entry: Entry;
}

export function union(rects: readonly Rect[]): Rect {
  const { x, y, width, height } = rects.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
    return { x, y, width: right - x, height: bottom - y };
  });
  return { x, y, width, height };
}

export const extentOf = (chunks: readonly Chunk[]): Rect =>
  chunks.length > 0 ? union(chunks) : { x: 0, y: 0, width: 0, height: 0 };

function findChunks(map: Entry, layer: Entry): Chunk[] {
  if (layer.has('chunks')) {
    layer.budget.spend(layer, 'chunks', layer.list('chunks').length);
    return layer.children('chunks', 'chunk').map((entry) => {
      const size = { width: entry.count('width'), height: entry.count('height') };
      return { entry, x: entry.integer('x'), y: entry.integer('y'), ...size };
    });
  }
  const data = layer.get('data') ?? '';
  const isBlank = Array.isArray(data) ? data.length === 0 : typeof data === 'string' && data.trim() === '';
  if (isBlank && map.flag('infinite', false)) return [];
  const [width, height] = ['width', 'height'].map((key) => (layer.has(key) ? layer : map).count(key));
  return [{ entry: layer, x: 0, y: 0, width, height }];
}

/** Counts the layer's cells against the limit, without decoding any. The gaps between solid chunks count too. */
export function measure(map: Entry, layer: Entry, isSolid: boolean): Chunk[] {
  const chunks = findChunks(map, layer);
  let cells = 0;
  for (const { entry, width, height } of chunks) {
    entry.budget.spendGrid(entry, width, height);
    cells += width * height;
  }
  if (isSolid) {
    const { width, height } = extentOf(chunks);
    layer.budget.spendGrid(layer, width, height, Math.min(cells, width * height));
  }
  return chunks;
}

/** Throws if the data is corrupt. */
export async function verify(layer: Entry, chunks: readonly Chunk[]): Promise<void> {
  for (const { entry, width, height } of chunks) await readGids(layer, entry, width * height);
}

/** The values of all the chunks in one block, so that no seam lies between them. */
export async function assemble(layer: Entry, chunks: readonly Chunk[], extent: Rect): Promise<Int32Array> {
  const cells = new Int32Array(extent.width * extent.height);
  for (const { entry, x, y, width, height } of chunks) {
    const gids = await readGids(layer, entry, width * height);
    for (let row = 0; row < height && width > 0; row++) {
      const start = (y - extent.y + row) * extent.width + x - extent.x;
      for (let column = 0; column < width; column++) cells[start + column] = toValue(gids[row * width + column]);
    }
  }
  return cells;
}
