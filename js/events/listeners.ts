import type { BodyEvents, Unsubscribe, WorldEvents } from '../types/index.js';

export type EventType = keyof WorldEvents;

/** In the order of `EventKind`. The engine records these only while somebody listens for one of them. */
export const BODY_EVENTS: readonly (keyof BodyEvents)[] = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
];
export const WORLD_EVENTS: readonly EventType[] = [...BODY_EVENTS, 'escape', 'jointBreak', 'beforeStep', 'afterStep'];

/** One call of `on`. Its handler is unset when it ends, so that a delivery that is under way skips it. */
export interface Subscription {
  handler: ((event: never) => void) | undefined;
}

/** The subscriptions to one world or body. A list is replaced and never changed, so a handler may subscribe. */
export class Listeners {
  readonly #lists: Partial<Record<EventType, readonly Subscription[]>> = {};
  readonly #countChanged: (type: EventType, change: number) => void;

  constructor(countChanged: (type: EventType, change: number) => void) {
    this.#countChanged = countChanged;
  }

  /** Undefined if there are none. */
  of(type: EventType): readonly Subscription[] | undefined {
    return this.#lists[type];
  }

  add(type: EventType, handler: (event: never) => void): Unsubscribe {
    const subscription: Subscription = { handler };
    this.#lists[type] = [...(this.#lists[type] ?? []), subscription];
    this.#countChanged(type, 1);
    return () => this.#end(type, subscription);
  }

  clear(): void {
    for (const type of WORLD_EVENTS) for (const subscription of this.#lists[type] ?? []) this.#end(type, subscription);
  }

  #end(type: EventType, subscription: Subscription): void {
    if (!subscription.handler) return;
    subscription.handler = undefined;
    const rest = this.#lists[type]?.filter((other) => other !== subscription);
    this.#lists[type] = rest?.length ? rest : undefined;
    this.#countChanged(type, -1);
  }
}
