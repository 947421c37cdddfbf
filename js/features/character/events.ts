// The events that a platformer has beside a body's, and how each is read from the engine's record.

import { located, type OwnEvent } from '../../core/handles.js';
import { EventKind, EventPart } from '../../engine/abi.js';

/** In the engine's order. */
const JUMP_KINDS = ['ground', 'coyote', 'air', 'wall'];

export const PLATFORMER_EVENTS: Readonly<Record<number, OwnEvent>> = {
  [EventKind.Jump]: { type: 'jump', read: (memory, at) => ({ kind: JUMP_KINDS[memory[at + EventPart.ShapeA]] }) },
  [EventKind.Land]: { type: 'land', read: (memory, at) => ({ speed: memory[at + EventPart.Speed] }) },
  [EventKind.LeaveGround]: { type: 'leaveGround', read: () => ({}) },
  [EventKind.HitCeiling]: {
    type: 'hitCeiling',
    read: (memory, at, body) => located({ body }, body, memory, at + EventPart.Tile),
  },
  [EventKind.Crush]: { type: 'crush', read: () => ({}) },
};
