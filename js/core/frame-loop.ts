// Drives a world from animation frames, or from a timer where there are none.

import type { Unsubscribe } from '../types/index.js';

const TIMER_PERIOD_MS = 1000 / 60;

type OnFrame = (elapsedSeconds: number) => void;

/** Calls `frame` once, with the time in milliseconds, and returns how to call it off. */
function requestFrame(frame: (time: number) => void): () => void {
  if (typeof requestAnimationFrame === 'function') {
    const request = requestAnimationFrame(frame);
    return () => cancelAnimationFrame(request);
  }
  const timer = setTimeout(() => frame(performance.now()), TIMER_PERIOD_MS);
  return () => clearTimeout(timer);
}

/** One clock, however often it is started, so that a second start does not make the world run twice as fast. */
export class FrameLoop {
  readonly #update: OnFrame | undefined;
  readonly #users = new Set<{ onFrame: OnFrame | undefined }>();
  #cancel: (() => void) | undefined;
  #lastTime: number | undefined;

  constructor(update?: OnFrame) {
    this.#update = update;
  }

  get running(): boolean {
    return this.#users.size > 0;
  }

  start(onFrame: OnFrame | undefined): Unsubscribe {
    const user = { onFrame };
    this.#users.add(user);
    this.#cancel ??= requestFrame(this.#frame);
    return () => {
      if (this.#users.delete(user) && this.#users.size === 0) this.stop();
    };
  }

  stop(): void {
    this.#cancel?.();
    this.#users.clear();
    this.#cancel = undefined;
    this.#lastTime = undefined;
  }

  readonly #frame = (time: number): void => {
    const elapsed = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    this.#lastTime = time;
    // The next frame is booked first, so that an exception costs one frame and not the whole game.
    this.#cancel = requestFrame(this.#frame);
    this.#update?.(elapsed);
    // A copy, since a callback that starts the loop anew would otherwise be visited without end.
    for (const user of [...this.#users]) if (this.#users.has(user)) user.onFrame?.(elapsed);
  };
}
