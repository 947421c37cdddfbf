// The events that wait for the next frame.

import type { BodyDef } from '../../types/index.js';
import type { EventName } from '../protocol.js';
import type { TrackedBody } from './tracked-body.js';

export interface Waiting {
  name: EventName;
  a: TrackedBody;
  b: TrackedBody;
  /** Of a `bodyBreak`. */
  def?: BodyDef;
  /** When it happened, by `Date.now`. */
  at: number;
}

/** A longer backlog is boiled down to its net effect. */
const LONG = 10_000;
/** A restore ends contacts without events, so even the net effect needs a limit. */
const LONGEST = 100_000;

function pairOf({ name, a, b }: Waiting): string {
  const isSensor = name === 'sensorEnter' || name === 'sensorExit';
  return isSensor ? `${a.key}>${b.key}` : `${Math.min(a.key, b.key)} ${Math.max(a.key, b.key)}`;
}

/** Without the hits, and without each begin or enter that has ended again. What remains still comes in pairs. */
function netEffect(events: readonly Waiting[]): Waiting[] {
  const kept = new Set<Waiting>();
  const open = new Map<string, Waiting[]>();
  for (const event of events) {
    if (event.name === 'hit') continue;
    if (event.name === 'bodyBreak') {
      kept.add(event);
      continue;
    }
    const pair = pairOf(event);
    const starts = open.get(pair) ?? [];
    open.set(pair, starts);
    const isStart = event.name === 'contactBegin' || event.name === 'sensorEnter';
    const cancelled = isStart ? undefined : starts.pop();
    if (isStart) starts.push(event);
    if (cancelled) kept.delete(cancelled);
    else kept.add(event);
  }
  return [...kept];
}

export class Backlog {
  #events: Waiting[] = [];
  #limit = LONG;

  add(event: Waiting): void {
    this.#events.push(event);
  }

  /** Call it between steps, so that a page that keeps up gets all of a step's events, however many. */
  limit(): void {
    if (this.#events.length <= this.#limit) return;
    this.#events = netEffect(this.#events).slice(-LONGEST);
    this.#limit = this.#events.length + Math.max(LONG, this.#events.length);
  }

  keep(wanted: (event: Waiting) => boolean): void {
    this.#events = this.#events.filter(wanted);
  }

  take(): Waiting[] {
    const events = this.#events;
    this.#events = [];
    this.#limit = LONG;
    return events;
  }
}
