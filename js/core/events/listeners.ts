// The names of events, and the lists of who listens for them.

import type { BodyEvents, Unsubscribe } from '../../types/index.js';

/** In the order of `EventKind`. */
export const BODY_EVENTS: readonly (keyof BodyEvents)[] = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
  'bodyBreak',
];
/** All others are recorded by the engine only while somebody listens for one of them. */
export const WORLD_ONLY_EVENTS: readonly string[] = ['escape', 'jointBreak', 'beforeStep', 'afterStep'];
export const WORLD_EVENTS = [...BODY_EVENTS, ...WORLD_ONLY_EVENTS];

/** One call of `on`. Its handler is unset when it ends, so that a delivery that is under way skips it. */
export interface Subscription {
  handler: ((event: never) => void) | undefined;
}

/** The subscriptions to one world or body. A list is replaced and never changed, so a handler may subscribe. */
export class Listeners {
  readonly #lists: Partial<Record<string, readonly Subscription[]>> = {};
  readonly #countChanged: (type: string, change: number) => void;

  #active = true;

  constructor(countChanged: (type: string, change: number) => void) {
    this.#countChanged = countChanged;
  }

  /** Undefined if there are none. */
  of(type: string): readonly Subscription[] | undefined {
    return this.#lists[type];
  }

  add(type: string, handler: (event: never) => void): Unsubscribe {
    const subscription: Subscription = { handler };
    this.#lists[type] = [...(this.#lists[type] ?? []), subscription];
    this.#countChanged(type, 1);
    return () => this.#end(type, subscription);
  }

  /** Whether its subscriptions count as demand. Those of a removed body are kept, since a restore may bring it back. */
  setActive(active: boolean): void {
    if (active === this.#active) return;
    this.#active = active;
    for (const [type, list] of Object.entries(this.#lists))
      this.#countChanged(type, (list?.length ?? 0) * (active ? 1 : -1));
  }

  clear(): void {
    for (const [type, list] of Object.entries(this.#lists))
      for (const subscription of list ?? []) this.#end(type, subscription);
  }

  #end(type: string, subscription: Subscription): void {
    if (!subscription.handler) return;
    subscription.handler = undefined;
    const rest = this.#lists[type]?.filter((other) => other !== subscription);
    this.#lists[type] = rest?.length ? rest : undefined;
    if (this.#active) this.#countChanged(type, -1);
  }
}
