import type { BodyEvents, PlatformerEvents, Unsubscribe, WorldEvents } from '../../types/index.js';

export type EventType = keyof WorldEvents | keyof PlatformerEvents;

export const BODY_EVENTS: readonly (keyof BodyEvents)[] = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
];
/** In the order of `EventKind`. The engine records these only while somebody listens for one of them. */
export const PLATFORMER_EVENTS: readonly EventType[] = [
  ...BODY_EVENTS,
  'jump',
  'land',
  'leaveGround',
  'hitCeiling',
  'crush',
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

  #heard = true;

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

  /** Whether its subscriptions count as demand. Those of a removed body are kept, since a restore may bring it back. */
  setHeard(heard: boolean): void {
    if (heard === this.#heard) return;
    this.#heard = heard;
    for (const type of PLATFORMER_EVENTS) this.#countChanged(type, (this.#lists[type]?.length ?? 0) * (heard ? 1 : -1));
  }

  clear(): void {
    for (const [type, list] of Object.entries(this.#lists))
      for (const subscription of list ?? []) this.#end(type as EventType, subscription);
  }

  #end(type: EventType, subscription: Subscription): void {
    if (!subscription.handler) return;
    subscription.handler = undefined;
    const rest = this.#lists[type]?.filter((other) => other !== subscription);
    this.#lists[type] = rest?.length ? rest : undefined;
    if (this.#heard) this.#countChanged(type, -1);
  }
}
