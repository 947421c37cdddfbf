// The last few frames, and the place between two of them that is drawn.

import type { Frame } from '../protocol.js';
import { Playhead } from './playhead.js';
import { Still } from './still.js';

/** A hidden page gets no animation frames, so its playhead stands still while frames arrive. */
const MAX_STILLS = 12;

export class Timeline {
  /** Oldest first. The first is the last one that the playhead has reached. */
  readonly #stills: Still[] = [];
  #spent: ArrayBuffer[] = [];
  #playhead: Playhead | undefined;
  #count = 0;
  #blend = 0;

  get newest(): Still {
    return this.#stills[this.#stills.length - 1];
  }

  /** How far the playhead is from the earlier of its two frames to the later, from 0 to 1. */
  get blend(): number {
    return this.#blend;
  }

  /** The frame before the playhead, or if that is older than frame number `since`, that frame. */
  earlier(since: number): Still {
    return this.#stills[Math.max(0, since - this.#stills[0].number)];
  }

  /** The frame to blend `earlier` toward. For a body that the playhead has yet to reach, it is the same one. */
  later(earlier: Still): Still {
    return earlier === this.#stills[0] ? (this.#stills[1] ?? earlier) : earlier;
  }

  push(frame: Frame): void {
    this.#stills.push(new Still(this.#count++, frame));
    this.#settle();
  }

  advance(elapsed: number): void {
    if (this.#stills.length === 0) return;
    this.#playhead ??= new Playhead();
    this.#playhead.advance(elapsed, this.#stills[0].time, this.newest.time);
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
    const stills = this.#stills;
    const time = this.#playhead?.time ?? Number.POSITIVE_INFINITY;
    while (stills.length > MAX_STILLS || (stills.length > 1 && stills[1].time <= time)) {
      this.#spent.push((stills.shift() as Still).buffer);
    }
    this.#blend =
      stills.length > 1 && time > stills[0].time ? (time - stills[0].time) / (stills[1].time - stills[0].time) : 0;
  }
}
