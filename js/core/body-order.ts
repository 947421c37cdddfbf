// A world's bodies in order of creation.

import type { RegisteredBody } from './handles.js';
import { SERIAL } from './keys.js';

const bySerial = (a: RegisteredBody, b: RegisteredBody) => a[SERIAL] - b[SERIAL];

export class BodyOrder {
  /** By rising serial. Removed bodies stay in it until they are half of it, so that a removal takes constant time. */
  #bodies: RegisteredBody[] = [];
  #removed = 0;

  /** A new list of those that have not been removed. */
  present(): RegisteredBody[] {
    return this.#bodies.filter((body) => !body.removed);
  }

  /** The first body, removed or not, whose serial is at least `serial`. */
  from(serial: number): RegisteredBody | undefined {
    return this.#bodies[this.#placeOf(serial)];
  }

  add(body: RegisteredBody): void {
    this.#bodies.push(body);
  }

  /** Notes that this many have been marked as removed. */
  noteRemoved(count: number): void {
    this.#removed += count;
    if (2 * this.#removed <= this.#bodies.length) return;
    this.#bodies = this.present();
    this.#removed = 0;
  }

  /**
   * Follows a restore, in which `gone` bodies were marked as removed and those in `back` ceased to be. The serials after
   * `newestSerial` will be given out again.
   */
  rewind(gone: number, back: readonly RegisteredBody[], newestSerial: number): void {
    const bodies = this.#bodies;
    const length = this.#placeOf(newestSerial + 1);
    let removed = gone - (bodies.length - length);
    bodies.length = length;
    const missing: RegisteredBody[] = [];
    for (const body of back) {
      // Its place may be held by itself, or by a removed body of another course of events.
      const place = this.#placeOf(body[SERIAL]);
      if (bodies[place]?.[SERIAL] === body[SERIAL]) {
        bodies[place] = body;
        removed--;
      } else {
        missing.push(body);
      }
    }
    for (const body of missing.sort(bySerial)) bodies.push(body);
    if (length > 0 && missing.length > 0 && bySerial(bodies[length - 1], missing[0]) > 0) bodies.sort(bySerial);
    this.noteRemoved(removed);
  }

  #placeOf(serial: number): number {
    let [low, high] = [0, this.#bodies.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#bodies[middle][SERIAL] < serial) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
