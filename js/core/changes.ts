// How `carom/worker` learns of edits to a world without comparing every body after every step.

import type { Body, Unsubscribe } from '../types/index.js';

/** The key of the method by which a world is watched. */
export const WATCH = Symbol();
/** The key of a world's number of slots for bodies, which sizes the array for `readPoses`. */
export const SLOT_COUNT = Symbol();

/** Something that has been done to a world, apart from a step. */
export type Change =
  /** A body is reported after it is added, and before it is removed. */
  | { type: 'add' | 'remove'; body: Body }
  /** If only one element of the property has changed, `index` says which. */
  | { type: 'write'; body: Body; property: string; index?: number }
  /** The simulated seconds that pass in a real one from now on. Steps that are taken by hand ignore `timeScale`. */
  | { type: 'pace'; pace: number }
  /** After a restore, anything may differ. */
  | { type: 'bounds' | 'restore' | 'destroy' };

/** It is called in the middle of the edit, so it may read the world but not change it. */
export type Watcher = (change: Change) => void;

export class Changes {
  /** Absent while nobody watches, so that `report?.({ … })` then makes no object. */
  report: Watcher | undefined;
  readonly #watchers = new Set<Watcher>();

  watch(watcher: Watcher): Unsubscribe {
    this.#watchers.add(watcher);
    this.report = (change) => {
      for (const each of this.#watchers) each(change);
    };
    return () => {
      if (this.#watchers.delete(watcher) && this.#watchers.size === 0) this.report = undefined;
    };
  }
}
