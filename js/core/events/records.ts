// Makes event objects from the engine's event records.

import { EventKind, EventPart } from '../../engine/abi.js';
import { doubles, readReply } from '../../engine/instance.js';
import { withTile } from '../../features/tiles/tile.js';
import type { Body, ContactEvent } from '../../types/index.js';
import type { Roster } from '../body-registry.js';

/** In the engine's order. */
const JUMP_KINDS = ['ground', 'coyote', 'air', 'wall'];

/** Turns a component round without making a negative zero. */
const negate = (value: number) => 0 - value;

function contactEvent(memory: Float64Array, at: number, a: Body, b: Body, swapped: boolean): ContactEvent {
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
  return withTile(event, memory, at + EventPart.Tile);
}

/** The body event of the record at `at`, as `a` sees it. If `swapped`, `a` is the record's second body. */
export function readEvent(kind: EventKind, at: number, a: Body, b: Body, swapped: boolean): object {
  switch (kind) {
    case EventKind.ContactBegin:
    case EventKind.Hit:
      return contactEvent(doubles(), at, a, b, swapped);
    case EventKind.SensorEnter:
    case EventKind.SensorExit:
      return withTile({ a, b, sensorShape: doubles()[at + EventPart.ShapeA] | 0 }, doubles(), at + EventPart.Tile);
    case EventKind.ContactEnd:
      return { a, b };
    case EventKind.Jump:
      return { kind: JUMP_KINDS[doubles()[at + EventPart.ShapeA]] };
    case EventKind.Land:
      return { speed: doubles()[at + EventPart.Speed] };
    case EventKind.HitCeiling:
      return withTile({ body: b }, doubles(), at + EventPart.Tile);
    default:
      return {};
  }
}

export function readContacts(reply: number, roster: Roster): ContactEvent[] {
  return readReply(reply, EventPart.Length, (memory, at) =>
    contactEvent(memory, at, roster.at(memory[at + EventPart.IndexA]), roster.at(memory[at + EventPart.IndexB]), false),
  );
}
