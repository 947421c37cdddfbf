// Makes rigid and soft bodies from their definitions.

import type { WorldState } from '../core/world-state.js';
import { doubles, replyStart, wasm } from '../engine/instance.js';
import { refused } from '../engine/refusal.js';
import { SoftBodyHandle } from '../features/soft/soft-body.js';
import { refusedBody, SOFT_BODY_DEF, writeBodyOptions, writeBodyShapes } from '../input/body-def.js';
import * as check from '../input/check.js';
import { Writer } from '../input/writer.js';
import { BodyHandle } from './body.js';

export function addBody(world: WorldState, value: unknown): BodyHandle {
  const call = 'world.add';
  const def = check.object(call, 'def', value);
  const writer = new Writer(call, world.layers);
  writeBodyOptions(writer, def);
  const firstShape = writer.numbers.length;
  writeBodyShapes(writer, def);
  const { data } = def;
  const id = world.freeId(call, def.id);

  const reply = wasm.body_add(world.live(call), writer.send());
  if (reply === 0) throw refusedBody(call, world.layers, def);
  const index = doubles()[replyStart(reply)] | 0;
  const serial = doubles()[replyStart(reply) + 1] >>> 0;
  const body = world.enrol(BodyHandle, index, serial, id, world.shapeLists.from(writer.numbers, firstShape));
  body.data = data;
  return body;
}

export function addSoftBody(world: WorldState, value: unknown): SoftBodyHandle {
  const call = 'world.addSoftBody';
  const def = check.object(call, 'def', value);
  const writer = new Writer(call, world.layers);
  writer.form(SOFT_BODY_DEF, def);
  writeBodyShapes(writer, def, '', 'radius, width with height or vertices');
  const { data } = def;
  const id = world.freeId(call, def.id);

  const reply = wasm.soft_body_add(world.live(call), writer.send());
  if (reply === 0) throw refused(call, def);
  return Object.assign(world.enrolReply(SoftBodyHandle, reply, id), { data });
}
