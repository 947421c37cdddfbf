/** Layer data in each of Tiled's binary forms. */

import { deflateSync, gzipSync } from 'node:zlib';
import { range } from '../cases/support.js';

/** 16 by 16 cells, with repeats for a compressor to find, and a flag in the top bit. */
export const PATTERN = range(256).map((i) => (i % 37 === 5 ? 0x8000_0002 : i % 16 < i / 16 ? 1 + (i % 3) : 0));

export const bytesOf = (gids: number[]) => Buffer.from(Uint32Array.from(gids).buffer);

/** The pattern as the `zstd` program packs it: from a file, with no checksum, and from a pipe, with one but no length. */
export const ZSTD_FILE = Buffer.from(
  'KLUv/WAAA10DAJAAAAIAAIAAAgAAAAMAAYAAAAA5ILCTJB04AIgPHn1BxCHcG3AgYIEDOCAEEAEcGKgFvwArRGDhgXAgMFgQGSwBDlgJAGEAGF5A4QUMX0AOEy9gsICDHAgKywfjhQsInsGy874VfhZL7QUs',
  'base64',
);
export const ZSTD_PIPE = Buffer.from(
  'KLUv/QRonQIAEkMFCfAZA/87J6VMATs7O7j05JjjqufOIaBwlVhzwHJQkgccHc/5fQ+IUycm0eSOc6Sxgx1PDgmctN3TDkOJDprAyZ3DdPTS4rJD0emfsrTJ1AGhikuX',
  'base64',
);

export const PACKED = {
  '': bytesOf(PATTERN),
  zlib: deflateSync(bytesOf(PATTERN)),
  gzip: gzipSync(bytesOf(PATTERN)),
  zstd: ZSTD_FILE,
};

export const packedLayer = (compression: string, bytes: Uint8Array, more = {}) => ({
  type: 'tilelayer',
  name: 'L',
  width: 16,
  height: 16,
  encoding: 'base64',
  compression,
  data: Buffer.from(bytes).toString('base64'),
  ...more,
});
