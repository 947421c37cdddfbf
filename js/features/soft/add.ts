// Makes soft bodies from their definitions.

import type { WorldState } from '../../core/world-state.js';
import { Field } from '../../engine/abi.js';
import { wasm } from '../../engine/instance.js';
import { refused } from '../../engine/refusal.js';
import { SCALAR_OPTIONS, SIZE_KEYS, writeBodyShapes } from '../../input/body-def.js';
import * as check from '../../input/check.js';
import { GROUP } from '../../input/field.js';
import * as rules from '../../input/rules.js';
import { SHAPE_OPTIONS } from '../../input/shapes.js';
import { form, Writer } from '../../input/writer.js';
import { SoftBodyHandle } from './soft-body.js';

const SOFT_BODY_DEF = form(
  { pos: rules.vector(Field.Pos) },
  {
    ...SIZE_KEYS,
    id: null,
    data: null,
    vel: rules.vector(Field.Vel),
    mass: SCALAR_OPTIONS.mass,
    points: rules.wholeNumber(Field.Points),
    stiffness: rules.number(Field.Stiffness),
    pressure: rules.number(Field.Pressure),
    group: GROUP,
    ...SHAPE_OPTIONS,
  },
);

export function addSoftBody(world: WorldState, value: unknown): SoftBodyHandle {
  const call = 'world.addSoftBody';
  const def = check.object(call, 'def', value);
  const writer = new Writer(call, world.layers);
  writer.form(SOFT_BODY_DEF, def);
  writeBodyShapes(writer, def, '', 'radius, width with height or vertices');
  const { data } = def;
  const id = world.checkNewId(call, def.id);

  const reply = wasm.soft_body_add(world.live(call), writer.send());
  if (reply === 0) throw refused(call, def);
  return Object.assign(world.registerReply(SoftBodyHandle, reply, id), { data });
}
