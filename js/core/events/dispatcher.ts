// Delivers a step's events, after the step, to the world's listeners and then to each body's.

import { EventKind, EventPart } from '../../engine/abi.js';
import { doubles, replyLength, replyStart } from '../../engine/instance.js';
import type { BodyDef } from '../../types/index.js';
import type { BodyRegistry } from '../body-registry.js';
import { located, type RegisteredBody, type RegisteredJoint } from '../handles.js';
import type { JointRegistry } from '../joint-registry.js';
import { LISTENERS, LOCATE, OWN_EVENTS, SERIAL } from '../keys.js';
import { BODY_EVENTS, Listeners, type Subscription, WORLD_ONLY_EVENTS } from './listeners.js';
import { readEvent, readLoad } from './records.js';

/** Who an event is for: the world, one of its bodies, or all of these. */
type Recipient = RegisteredBody | 'world' | 'everyone';

export type Missed = Map<string, readonly Recipient[]>;

/** Names the contact or overlap that a begin and its end, or an enter and its exit, have in common. */
function pairKey(kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody): string {
  if (kind === EventKind.SensorEnter || kind === EventKind.SensorExit) {
    const sensor = a[LOCATE]
      ? JSON.stringify(located({}, a, doubles(), at + EventPart.Tile))
      : doubles()[at + EventPart.ShapeA];
    return `${a[SERIAL]} ${b[SERIAL]} ${sensor}`;
  }
  return `${Math.min(a[SERIAL], b[SERIAL])} ${Math.max(a[SERIAL], b[SERIAL])}`;
}

/** What it asks of its world. */
interface Host {
  setRecording(record: boolean): void;
  remove(body: RegisteredBody): void;
}

export class Dispatcher {
  readonly #bodies: BodyRegistry;
  readonly #joints: JointRegistry;
  /** The joints that broke in this step and await their event, the last one first, and what the bodies that broke were. */
  #brokenJoints: RegisteredJoint[] = [];
  #brokenBodies: BodyDef[] = [];
  readonly #host: Host;
  /** How many subscriptions, in the world and on its bodies, need the engine to record events. */
  #demand = 0;
  /** For each begin or enter that was dropped, who missed it, and so must not get its end. */
  #missed: Missed = new Map();
  /** What the first handler to fail has thrown, until it is thrown again. */
  #failure: { error: unknown } | undefined;
  #closed = false;

  readonly #countChanged = (type: string, change: number): void => {
    if (WORLD_ONLY_EVENTS.includes(type)) return;
    const wasRecording = this.#demand > 0;
    this.#demand += change;
    if (!this.#closed && wasRecording !== this.#demand > 0) this.#host.setRecording(!wasRecording);
  };

  /** The world's own listeners. */
  readonly listeners = this.newListeners();

  constructor(bodies: BodyRegistry, joints: JointRegistry, host: Host) {
    this.#bodies = bodies;
    this.#joints = joints;
    this.#host = host;
  }

  newListeners(): Listeners {
    return new Listeners(this.#countChanged);
  }

  /** Delivers an event of the world's own. */
  emit(type: string, event: object): void {
    const subscriptions = this.listeners.of(type);
    if (subscriptions) for (let i = 0; i < subscriptions.length; i++) this.#call(subscriptions[i], event);
  }

  /** Delivers the records of a step. They are read one by one, since a handler may make memory grow. */
  deliver(reply: number): void {
    const start = replyStart(reply);
    const end = start + replyLength(reply);
    if (start < end) this.#takeOutBroken(start, end);
    for (let at = start; at < end && !this.#closed; at += EventPart.Length) this.#deliverRecord(at);
    if (this.#demand === 0 && this.#missed.size > 0) this.#missed.clear();
  }

  /** What a snapshot must keep so that ends still match their begins. */
  save(): Missed | undefined {
    return this.#missed.size > 0 ? new Map(this.#missed) : undefined;
  }

  restore(missed: Missed | undefined): void {
    if (missed || this.#missed.size > 0) this.#missed = new Map(missed);
  }

  /** Throws what the first failed handler threw, if one did. */
  rethrow(): void {
    const failure = this.#failure;
    if (!failure) return;
    this.#failure = undefined;
    throw failure.error;
  }

  /** Stops every delivery, one under way included. The records are gone with the world. */
  close(): void {
    this.#closed = true;
    this.listeners.clear();
  }

  #call({ handler }: Subscription, event: object): void {
    try {
      handler?.(event as never);
    } catch (error) {
      this.#failure ??= { error };
    }
  }

  /** Before any handler runs, since one could read what broke, or make something else in its slot. */
  #takeOutBroken(start: number, end: number): void {
    const memory = doubles();
    let joints: number[] | undefined;
    let bodies: RegisteredBody[] | undefined;
    for (let at = start; at < end; at += EventPart.Length) {
      const kind = memory[at + EventPart.Kind];
      if (kind === EventKind.JointBreak) {
        joints ??= [];
        joints.push(memory[at + EventPart.IndexA]);
      } else if (kind === EventKind.BodyBreak) {
        bodies ??= [];
        bodies.push(this.#bodies.at(memory[at + EventPart.IndexA]));
      }
    }
    if (joints) this.#brokenJoints = this.#joints.invalidate(joints).reverse();
    if (!bodies) return;
    this.#brokenBodies = bodies.map((body) => body.toJSON()).reverse();
    for (const body of bodies) this.#host.remove(body);
  }

  #deliverRecord(at: number): void {
    const memory = doubles();
    const kind: EventKind = memory[at + EventPart.Kind] | 0;
    if (kind === EventKind.JointBreak) {
      this.emit('jointBreak', { joint: this.#brokenJoints.pop(), ...readLoad(memory, at) });
      return;
    }
    const def = kind === EventKind.BodyBreak ? this.#brokenBodies.pop() : undefined;
    const a = this.#bodies.find(memory[at + EventPart.IndexA], memory[at + EventPart.SerialA]);
    const b = this.#bodies.find(memory[at + EventPart.IndexB], memory[at + EventPart.SerialB]);
    if (!a || !b) return;
    if (kind === EventKind.Escape) this.emit('escape', { body: a });
    else if (def) this.#deliverBreak({ ...readEvent(kind, at, a, b, false), def }, a);
    else if (kind >= BODY_EVENTS.length) this.#deliverOwn(kind, at, a, b);
    else if (kind === EventKind.ContactEnd || kind === EventKind.SensorExit) this.#deliverEnd(kind, at, a, b);
    else this.#deliverStart(kind, at, a, b);
  }

  /** It goes to the world and to the body that broke, whatever has become of the striker. */
  #deliverBreak(event: object, broken: RegisteredBody): void {
    for (const recipient of ['world', broken] as const) {
      for (const each of this.#subscriptions(recipient, EventKind.BodyBreak) ?? []) this.#call(each, event);
    }
  }

  /** An event that only `a`'s class of bodies has. */
  #deliverOwn(kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody): void {
    const own = a[OWN_EVENTS]?.[kind];
    const subscriptions = own && a[LISTENERS]?.of(own.type);
    if (!subscriptions) return;
    const event = own.read(doubles(), at, b);
    for (const subscription of subscriptions) if (!a.removed && !b.removed) this.#call(subscription, event);
  }

  /** A begin, hit or enter. No handler gets one whose body has been removed. */
  #deliverStart(kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody): void {
    if (a.removed || b.removed) {
      this.#noteMissed('everyone', kind, at, a, b);
      return;
    }
    this.#startFor('world', kind, at, a, b);
    this.#startFor(a, kind, at, a, b);
    this.#startFor(b, kind, at, a, b);
  }

  #startFor(
    recipient: RegisteredBody | 'world',
    kind: EventKind,
    at: number,
    a: RegisteredBody,
    b: RegisteredBody,
  ): void {
    const subscriptions = this.#subscriptions(recipient, kind);
    if (!subscriptions) return;
    if (a.removed || b.removed) {
      this.#noteMissed(recipient, kind, at, a, b);
      return;
    }
    const event = recipient === b ? readEvent(kind, at, b, a, true) : readEvent(kind, at, a, b, false);
    for (const subscription of subscriptions) if (!a.removed && !b.removed) this.#call(subscription, event);
  }

  #deliverEnd(kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody): void {
    const missed = this.#missed.size > 0 ? this.#takeMissed(pairKey(kind, at, a, b)) : undefined;
    if (missed?.includes('everyone')) return;
    if (!missed?.includes('world')) this.#endFor('world', kind, at, a, b);
    if (!missed?.includes(a)) this.#endFor(a, kind, at, a, b);
    if (!missed?.includes(b)) this.#endFor(b, kind, at, a, b);
  }

  #endFor(
    recipient: RegisteredBody | 'world',
    kind: EventKind,
    at: number,
    a: RegisteredBody,
    b: RegisteredBody,
  ): void {
    const subscriptions = this.#subscriptions(recipient, kind);
    if (!subscriptions) return;
    const event = recipient === b ? readEvent(kind, at, b, a, true) : readEvent(kind, at, a, b, false);
    for (const subscription of subscriptions) this.#call(subscription, event);
  }

  #subscriptions(recipient: RegisteredBody | 'world', kind: EventKind): readonly Subscription[] | undefined {
    if (this.#closed) return undefined;
    return (recipient === 'world' ? this.listeners : recipient[LISTENERS])?.of(BODY_EVENTS[kind]);
  }

  #noteMissed(recipient: Recipient, kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody): void {
    if (kind === EventKind.Hit) return;
    const key = pairKey(kind, at, a, b);
    this.#missed.set(key, [...(this.#missed.get(key) ?? []), recipient]);
  }

  #takeMissed(key: string): readonly Recipient[] | undefined {
    const missed = this.#missed.get(key);
    this.#missed.delete(key);
    return missed;
  }
}
