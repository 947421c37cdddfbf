// The page's end: takes in frames as they arrive, delivers their events, and hands the buffers back.

import { BODY_EVENTS, Listeners } from '../../core/events/listeners.js';
import { FrameLoop } from '../../core/frame-loop.js';
import { allowProxies, markHandle } from '../../core/proxies.js';
import { CaromError } from '../../error.js';
import * as check from '../../input/check.js';
import type { Bounds, Unsubscribe } from '../../types/index.js';
import { Link, type Port } from '../link.js';
import {
  type Edits,
  type EventName,
  FRAMES_PER_RECEIPT,
  type Frame,
  type PageMessage,
  type WorkerMessage,
} from '../protocol.js';
import type { BodyView, Mirror } from '../types.js';
import { Timeline } from './timeline.js';
import { ViewRegistry } from './view-registry.js';

export class Receiver implements Mirror {
  static {
    allowProxies(Receiver, (value) => #link in value);
  }

  readonly #id = Math.random();
  readonly #openedAt = Date.now();
  readonly #link: Link<WorkerMessage, PageMessage>;
  readonly #timeline = new Timeline();
  readonly #registry = new ViewRegistry(this.#timeline);
  readonly #listeners = new Listeners(() => this.#scheduleHello());
  readonly #loop = new FrameLoop((elapsed) => this.#timeline.advance(elapsed));
  #bounds: Readonly<Bounds> | undefined;
  #stream: number | undefined;
  #sinceReceipt = 0;
  #helloScheduled = false;
  #closed = false;

  constructor(port: Port) {
    markHandle(this);
    this.#link = new Link('mirror', port, ['offer', 'frame', 'destroyed'], (message) => this.#receive(message));
    this.#scheduleHello();
  }

  get bodies(): readonly BodyView[] {
    return this.#registry.bodies;
  }

  /** For `draw`. */
  get bounds(): Readonly<Bounds> | undefined {
    return this.#bounds;
  }

  get(id: string): BodyView | undefined {
    if (id === 'bounds' && !this.#bounds) return undefined;
    return this.#registry.get(check.string('mirror.get', 'id', id));
  }

  on(type: EventName, handler: (event: never) => void): Unsubscribe {
    const call = 'mirror.on';
    this.#checkOpen(call);
    check.oneOf(call, 'type', type, BODY_EVENTS);
    check.callback(call, 'handler', handler);
    return this.#listeners.add(type, handler);
  }

  start(onFrame: () => void): Unsubscribe {
    this.#checkOpen('mirror.start');
    check.callback('mirror.start', 'onFrame', onFrame);
    const stop = this.#loop.start(onFrame);
    return () => {
      stop();
      if (!this.#loop.running) this.#timeline.rest();
    };
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#loop.stop();
    this.#listeners.clear();
    this.#link.post({ carom: 'goodbye', mirror: this.#id });
    this.#link.close();
  }

  #checkOpen(call: string): void {
    if (this.#closed) throw new CaromError('destroyed', `${call}: the mirror has been closed`);
  }

  /** It waits for the running task to end, so that it tells of all the listeners that the task adds. */
  #scheduleHello(): void {
    if (this.#helloScheduled) return;
    this.#helloScheduled = true;
    queueMicrotask(() => {
      this.#helloScheduled = false;
      const events = BODY_EVENTS.filter((name) => this.#listeners.of(name));
      if (!this.#closed) this.#link.post({ carom: 'hello', mirror: this.#id, openedAt: this.#openedAt, events });
    });
  }

  #receive(message: WorkerMessage): void {
    if (message.carom === 'offer') this.#scheduleHello();
    else if (message.carom === 'frame') this.#takeFrame(message);
    else if (message.stream === this.#stream) this.#switchTo(undefined);
  }

  #switchTo(stream: number | undefined): void {
    this.#stream = stream;
    this.#sinceReceipt = 0;
    this.#bounds = undefined;
    this.#registry.clear();
    this.#timeline.rest();
  }

  #takeFrame(frame: Frame): void {
    const { stream, time, edits } = frame;
    const opens = edits.opens === this.#id;
    if (opens) this.#switchTo(stream);
    // It was meant for an earlier mirror on this port.
    if (stream !== this.#stream) return;
    const hasStepped = opens || time > this.#timeline.newest.time;
    if (edits.cut) this.#timeline.rest();
    this.#timeline.push(frame);
    this.#registry.apply(edits, hasStepped);
    if (edits.bounds !== undefined) this.#bounds = edits.bounds ?? undefined;
    if (++this.#sinceReceipt === FRAMES_PER_RECEIPT) {
      this.#sinceReceipt = 0;
      const buffers = this.#timeline.takeSpent();
      this.#link.post({ carom: 'receipt', stream, buffers }, buffers);
    }
    if (edits.events) this.#deliver(edits.events);
  }

  /** If handlers throw, the rest still run, and then the first error is thrown. */
  #deliver(events: Required<Edits>['events']): void {
    const errors: unknown[] = [];
    for (const [name, a, b, def] of events) {
      const event = { a: this.#registry.named(a), b: this.#registry.named(b), ...(def && { def }) };
      for (const subscription of this.#listeners.of(name) ?? []) {
        try {
          subscription.handler?.(event as never);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
