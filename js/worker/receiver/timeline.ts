// The last few frames, and the place between two of them that is drawn.

import type { Frame } from '../protocol.js';
import { Keyframe } from './keyframe.js';
import { Playhead } from './playhead.js';

/** A hidden page gets no animation frames, so its playhead stands still while frames arrive. */
const MAX_KEYFRAMES = 12;

export class Timeline {
  /** Oldest first. The first is the last one that the playhead has reached. */
  readonly #keyframes: Keyframe[] = [];
  #spent: ArrayBuffer[] = [];
  #playhead: Playhead | undefined;
  #count = 0;
  #pace = 1;
  #blend = 0;

  get newest(): Keyframe {
    return this.#keyframes[this.#keyframes.length - 1];
  }

  /** How far the playhead is from the earlier of its two frames to the later, from 0 to 1. */
  get blend(): number {
    return this.#blend;
  }

  /** The frame before the playhead, or if that is older than frame number `since`, that frame. */
  earlier(since: number): Keyframe {
    return this.#keyframes[Math.max(0, since - this.#keyframes[0].number)];
  }

  /** The frame to blend `earlier` toward. For a body that the playhead has yet to reach, it is the same one. */
  later(earlier: Keyframe): Keyframe {
    return earlier === this.#keyframes[0] ? (this.#keyframes[1] ?? earlier) : earlier;
  }

  /** A frame without a step replaces the last one, or the edits between slow steps would crowd out those steps. */
  push(frame: Frame): void {
    const replaced = this.#keyframes.at(-1)?.time === frame.time ? this.#keyframes.pop() : undefined;
    if (replaced) this.#spent.push(replaced.buffer);
    this.#keyframes.push(new Keyframe(replaced?.number ?? this.#count++, frame));
    this.#pace = frame.pace;
    this.#settle();
  }

  advance(elapsed: number): void {
    if (this.#keyframes.length === 0) return;
    this.#playhead ??= new Playhead();
    this.#playhead.advance(elapsed, this.#pace, this.#keyframes[0].time, this.newest.time);
    this.#settle();
  }

  /** Shows the newest frame until the next `advance`. */
  rest(): void {
    this.#playhead = undefined;
    this.#settle();
  }

  /** The buffers that nothing reads any more. */
  takeSpent(): ArrayBuffer[] {
    const spent = this.#spent;
    this.#spent = [];
    return spent;
  }

  #settle(): void {
    const keyframes = this.#keyframes;
    const time = this.#playhead?.time ?? Number.POSITIVE_INFINITY;
    while (keyframes.length > MAX_KEYFRAMES || (keyframes.length > 1 && keyframes[1].time <= time)) {
      this.#spent.push((keyframes.shift() as Keyframe).buffer);
    }
    this.#blend =
      keyframes.length > 1 && time > keyframes[0].time
        ? (time - keyframes[0].time) / (keyframes[1].time - keyframes[0].time)
        : 0;
  }
}
