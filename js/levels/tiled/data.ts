// The cells of a tile layer or chunk, from any of Tiled's encodings.

import { show } from '../../error.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS } from '../cells.js';
import type { Entry } from '../files/entry.js';
import { inflate } from './inflate.js';
import { unzstd } from './zstd.js';

export const isGid = (value: unknown): value is number => typeof value === 'number' && value >>> 0 === value;

/**
 * A GID as a cell's value. Its flips move down a bit, over the flag of hexagonal maps, since a value whose top bit is
 * set would be negative and so empty.
 */
export function toValue(gid: number): number {
  return gid & TILE_BITS && (gid & TILE_BITS) | ((gid >>> 1) & (FLIP_X | FLIP_Y | FLIP_DIAGONAL));
}

function requireCount(holder: Entry, found: number, count: number): void {
  if (found !== count) throw holder.error(`has ${found} cells, but its size calls for ${count}`);
}

function fromList(holder: Entry, list: readonly unknown[], count: number): Uint32Array {
  requireCount(holder, list.length, count);
  const bad = list.findIndex((gid) => !isGid(gid));
  if (bad >= 0) throw holder.error(`cell ${bad} must be a GID, got ${show(list[bad])}`);
  return new Uint32Array(list as number[]);
}

function fromCsv(holder: Entry, text: string, count: number): Uint32Array {
  const gids = new Uint32Array(count);
  let found = 0;
  for (let start = 0, length = text.trimEnd().length; start < length; found++) {
    const comma = text.indexOf(',', start);
    const end = comma < 0 ? length : comma;
    const word = text.slice(start, end).trim();
    const gid = word === '' ? Number.NaN : Number(word);
    if (!isGid(gid)) throw holder.error(`cell ${found} must be a GID, got ${show(word)}`);
    gids[found] = gid;
    start = end + 1;
  }
  requireCount(holder, found, count);
  return gids;
}

function decodeBase64(text: string): Uint8Array {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

async function fromBase64(holder: Entry, compression: string, count: number): Promise<Uint32Array> {
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression)) {
    throw holder.error(`the compression ${show(compression)} is not supported`, 'unsupported');
  }
  let bytes: Uint8Array;
  try {
    bytes = decodeBase64(holder.text('data'));
    if (compression === 'zstd') bytes = await unzstd(bytes, 4 * count);
    if (compression === 'zlib' || compression === 'gzip') bytes = inflate(compression, bytes, 4 * count);
  } catch (error) {
    throw holder.failure(`its ${compression || 'base64'} data is corrupt`, error);
  }
  requireCount(holder, bytes.length / 4, count);
  return new Uint32Array(bytes.buffer, 0, count);
}

/** The `count` GIDs of `holder`, which is the layer itself or one of its chunks. */
export async function readGids(layer: Entry, holder: Entry, count: number): Promise<Uint32Array> {
  const data = holder.get('data');
  if (Array.isArray(data)) return fromList(holder, data, count);
  const encoding = layer.text('encoding', 'csv');
  if (encoding === 'csv') return fromCsv(holder, holder.text('data'), count);
  if (encoding === 'base64') return fromBase64(holder, layer.text('compression', ''), count);
  throw layer.error(`the encoding ${show(encoding)} is not supported`, 'unsupported');
}
