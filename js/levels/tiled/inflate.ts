// Unpacks zlib and gzip data of a known length.

import adler32 from 'adler-32';
import crc32 from 'crc-32';
import { Gunzip, Unzlib } from 'fflate';

/** Deflate grows by 1,032 times at most, so a slice of this many bytes gives at most 4 MB before it is checked. */
const SLICE = 4096;

/** The library keeps what it cannot use yet, and copies that at each slice. No block needs this much to give a byte. */
const LONGEST_SILENCE = 131_072;

/** Stops as soon as there is too much. The library does not look at checksums, so this does. */
export function inflate(format: 'zlib' | 'gzip', packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let [filled, silence] = [0, 0];
  const stream = new (format === 'gzip' ? Gunzip : Unzlib)((part: Uint8Array) => {
    if (filled + part.length > length) throw new Error(`it unpacks to more than ${length} bytes`);
    bytes.set(part, filled);
    filled += part.length;
    if (part.length > 0) silence = 0;
  });
  for (let at = 0; at < packed.length; at += SLICE) {
    silence += SLICE;
    if (silence > LONGEST_SILENCE) throw new Error('it has a long stretch that unpacks to nothing');
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  if (filled < length) throw new Error(`it unpacks to ${filled} bytes, not ${length}`);
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const isIntact =
    format === 'gzip'
      ? view.getInt32(packed.length - 8, true) === crc32.buf(bytes)
      : view.getInt32(packed.length - 4) === adler32.buf(bytes);
  if (!isIntact) throw new Error('its checksum is wrong');
  return bytes;
}
