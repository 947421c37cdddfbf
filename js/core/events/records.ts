// Makes event objects from the engine's event records.

import { EventKind, EventPart } from '../../engine/abi.js';
import { doubles, readReply } from '../../engine/instance.js';
import type { ContactEvent, WorldEvents } from '../../types/index.js';
import type { BodyRegistry } from '../body-registry.js';
import { located, type RegisteredBody } from '../handles.js';

/** Turns a component round without making a negative zero. */
const negate = (value: number) => 0 - value;

function locatedOnBoth<T extends Record<'a' | 'b', RegisteredBody>>(event: T, memory: Float64Array, at: number): T {
  located(event, event.a, memory, at + EventPart.Tile);
  return located(event, event.b, memory, at + EventPart.Tile);
}

function contactEvent(
  memory: Float64Array,
  at: number,
  a: RegisteredBody,
  b: RegisteredBody,
  swapped: boolean,
): ContactEvent {
  const x = memory[at + EventPart.NormalX];
  const y = memory[at + EventPart.NormalY];
  const event = {
    a,
    b,
    shapeA: memory[at + (swapped ? EventPart.ShapeB : EventPart.ShapeA)] | 0,
    shapeB: memory[at + (swapped ? EventPart.ShapeA : EventPart.ShapeB)] | 0,
    point: { x: memory[at + EventPart.PointX], y: memory[at + EventPart.PointY] },
    normal: swapped ? { x: negate(x), y: negate(y) } : { x, y },
    speed: memory[at + EventPart.Speed],
    impulse: memory[at + EventPart.Impulse],
  };
  return locatedOnBoth(event, memory, at);
}

/** The body event of the record at `at`, as `a` sees it. If `swapped`, `a` is the record's second body. */
export function readEvent(kind: EventKind, at: number, a: RegisteredBody, b: RegisteredBody, swapped: boolean): object {
  switch (kind) {
    case EventKind.ContactBegin:
    case EventKind.Hit:
    case EventKind.BodyBreak:
      return contactEvent(doubles(), at, a, b, swapped);
    case EventKind.SensorEnter:
    case EventKind.SensorExit:
      return locatedOnBoth({ a, b, sensorShape: doubles()[at + EventPart.ShapeA] | 0 }, doubles(), at);
    default:
      return { a, b };
  }
}

/** Where a joint broke, and under what load. */
export function readLoad(memory: Float64Array, at: number): Omit<WorldEvents['jointBreak'], 'joint'> {
  return {
    point: { x: memory[at + EventPart.PointX], y: memory[at + EventPart.PointY] },
    force: { x: memory[at + EventPart.NormalX], y: memory[at + EventPart.NormalY] },
    torque: memory[at + EventPart.Impulse],
  };
}

export function readContacts(reply: number, bodies: BodyRegistry): ContactEvent[] {
  return readReply(reply, EventPart.Length, (memory, at) =>
    contactEvent(memory, at, bodies.at(memory[at + EventPart.IndexA]), bodies.at(memory[at + EventPart.IndexB]), false),
  );
}
