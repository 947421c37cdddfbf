/**
 * The simulated time to draw. It runs with the page's clock at the world's pace, just far enough behind the newest
 * frame that a late message does not stall it. All figures are seconds. In slow motion they are simulated ones, since
 * frames are that much rarer, and in fast motion real ones, since messages are no more punctual.
 */

/** How far behind it aims to be at its closest. */
const MARGIN = 1 / 60;
/** The closest approach is taken over the last one or two windows of this length. */
const WINDOW = 1;
/** It corrects its distance over about this long, so its speed changes by a few percent. */
const EASING = 1;
/** A longer stall is an accident, whose time is made up at once. A shorter one is jitter, and adds to the distance. */
const LONGEST_JITTER = 0.075;

export class Playhead {
  /** Infinite until it has started, which shows the newest frame. */
  time = Number.POSITIVE_INFINITY;
  #stalled = 0;
  #windowLeft = WINDOW;
  #closest = Number.POSITIVE_INFINITY;
  #closestBefore = Number.POSITIVE_INFINITY;

  /** It stays between the times of the `oldest` and the `newest` frame. */
  advance(realElapsed: number, pace: number, oldest: number, newest: number): void {
    // A page that was away while the world paused has no motion left in which to catch up.
    if (pace === 0 && this.time < oldest) this.time = newest;
    const elapsed = realElapsed * Math.min(pace, 1);
    const haste = Math.max(pace, 1);
    const margin = MARGIN * haste;
    const surplus = Math.min(this.#closest, this.#closestBefore) - margin;
    const correction = Number.isFinite(surplus) ? surplus * Math.min(elapsed / EASING, 1) : 0;
    const wanted = Math.max(this.time + elapsed * haste + correction, oldest);
    if (wanted >= newest) {
      this.#stalled += wanted - newest;
      this.time = newest;
    } else {
      const madeUp = this.#stalled > LONGEST_JITTER * haste ? Math.min(this.#stalled, newest - margin - wanted) : 0;
      this.time = wanted + Math.max(madeUp, 0);
      this.#stalled = 0;
    }

    this.#closest = Math.min(this.#closest - correction, newest - this.time);
    this.#closestBefore -= correction;
    this.#windowLeft -= elapsed;
    if (this.#windowLeft > 0) return;
    this.#windowLeft = WINDOW;
    this.#closestBefore = this.#closest;
    this.#closest = Number.POSITIVE_INFINITY;
  }
}
