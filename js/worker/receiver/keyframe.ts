// One received frame, as an end point of interpolation.

import { POSE_LENGTH } from '../../core/pose.js';
import type { Frame } from '../protocol.js';

/** The poses and outlines of one frame, read in place. */
export class Keyframe {
  /** Counts the frames, but for those that take the place of one with the same time. */
  readonly number: number;
  readonly time: number;
  readonly buffer: ArrayBuffer;
  readonly #floats: Float32Array;
  readonly #outlinesStart: number;
  readonly #outlinesEnd: number;
  #outlines: Map<number, Float32Array> | undefined;

  constructor(number: number, { time, buffer, outlinesStart, outlinesEnd }: Frame) {
    this.number = number;
    this.time = time;
    this.buffer = buffer;
    this.#floats = new Float32Array(buffer);
    this.#outlinesStart = outlinesStart;
    this.#outlinesEnd = outlinesEnd;
  }

  pose(index: number, component: number): number {
    return this.#floats[POSE_LENGTH * index + component];
  }

  /** The x and y of each point of a soft body. */
  outline(index: number): Float32Array {
    this.#outlines ??= this.#findOutlines();
    return this.#outlines.get(index) as Float32Array;
  }

  #findOutlines(): Map<number, Float32Array> {
    const floats = this.#floats;
    const outlines = new Map<number, Float32Array>();
    for (let at = this.#outlinesStart; at < this.#outlinesEnd; ) {
      const end = at + 2 + 2 * floats[at + 1];
      outlines.set(floats[at], floats.subarray(at + 2, end));
      at = end;
    }
    return outlines;
  }
}
