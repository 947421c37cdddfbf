// Unpacks a Zstandard frame (RFC 8878) of a known length.
//
// Given a buffer, the library allocates nothing, whatever the frame claims, but it does not tell how much it wrote. So
// a block of known bytes is added to the frame: they land just past the expected length only if the length is right.

import { decompress } from 'fzstd';
import { xxhash64 } from 'hash-wasm';

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const MARK = [0x9e, 0x37, 0x79, 0xb9, 0x7f, 0x4a, 0x7c, 0x15];
/** The header of a last, raw block of that size. */
const MARK_HEADER = [(MARK.length << 3) | 1, 0, 0];
const CHECKSUM_FLAG = 4;
const RUN_BLOCK = 1;

function headerLength(descriptor: number): number {
  const isOneSegment = (descriptor >> 5) & 1;
  return 6 - isOneSegment + [0, 1, 2, 4][descriptor & 3] + [isOneSegment, 2, 4, 8][descriptor >> 6];
}

/** The frame, with the mark in place of any checksum. */
function marked(frame: Uint8Array): Uint8Array {
  if (MAGIC.some((byte, i) => frame[i] !== byte)) throw new Error('it does not start with a frame');
  let end = headerLength(frame[4]);
  let last: number;
  do {
    last = end;
    const header = frame[last] | (frame[last + 1] << 8) | (frame[last + 2] << 16);
    end += 3 + (((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
    if (end > frame.length) throw new Error('it is cut short');
  } while ((frame[last] & 1) === 0);
  if (end + (frame[4] & CHECKSUM_FLAG) !== frame.length) throw new Error('it does not end with its frame');

  const copy = new Uint8Array(end + MARK_HEADER.length + MARK.length);
  copy.set(frame.subarray(0, end));
  copy.set([...MARK_HEADER, ...MARK], end);
  copy[4] &= ~CHECKSUM_FLAG;
  copy[last] &= ~1;
  return copy;
}

/** A frame's checksum is the low half of its content's XXH64. The library that unpacks does not look at it. */
async function verify(frame: Uint8Array, content: Uint8Array): Promise<void> {
  const stated = new DataView(frame.buffer, frame.byteOffset).getUint32(frame.length - 4, true);
  if (Number.parseInt((await xxhash64(content)).slice(8), 16) !== stated) throw new Error('its checksum is wrong');
}

export async function unzstd(frame: Uint8Array, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length + MARK.length);
  try {
    decompress(marked(frame), bytes);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (MARK.some((byte, i) => bytes[length + i] !== byte)) throw new Error(`it does not unpack to ${length} bytes`);
  const content = bytes.subarray(0, length);
  if (frame[4] & CHECKSUM_FLAG) await verify(frame, content);
  return content;
}
