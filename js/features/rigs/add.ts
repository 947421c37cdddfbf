// Ropes and ragdolls: ordinary bodies and joints, which the engine makes in one call.

import { BodyHandle, liveBody } from '../../body/body.js';
import type { RegisteredBody } from '../../core/handles.js';
import type { WorldState } from '../../core/world-state.js';
import { Field } from '../../engine/abi.js';
import { readNumbers, wasm } from '../../engine/instance.js';
import { refused } from '../../engine/refusal.js';
import { invalid } from '../../error.js';
import * as check from '../../input/check.js';
import { Writer } from '../../input/writer.js';
import { registerJoints } from '../../joint/add.js';
import type { Ragdoll, RagdollPart, Rope } from '../../types/index.js';
import { RAGDOLL_DEF, ROPE_DEF } from './definitions.js';

/** In the order in which the engine lists them. */
const RAGDOLL_PARTS: readonly RagdollPart[] = [
  'head',
  'torso',
  'pelvis',
  'leftUpperArm',
  'leftForearm',
  'rightUpperArm',
  'rightForearm',
  'leftThigh',
  'leftShin',
  'rightThigh',
  'rightShin',
];

/** Makes the handles of the rig that the engine has just added. */
function registerRig(world: WorldState, reply: number) {
  const [count, ...numbers] = readNumbers(reply);
  const ids = Array.from({ length: count }, (_, i) => ({
    index: numbers[2 * i] | 0,
    serial: numbers[2 * i + 1] >>> 0,
  }));
  // The registry takes bodies in order of creation.
  for (const { index, serial } of [...ids].sort((a, b) => a.serial - b.serial))
    world.register(BodyHandle, index, serial);
  const bodies = Object.freeze(ids.map(({ index }) => world.bodies.at(index)));
  const joints = Object.freeze(registerJoints(world, 'revolute', numbers.slice(2 * count)));
  const remove = () => {
    for (const body of bodies) body.remove();
  };
  return { bodies, joints, remove };
}

function writeTie(writer: Writer, world: WorldState, field: Field, name: string, value: unknown): void {
  if (value === 'world') writer.put(field, Number.NaN);
  else if (value instanceof BodyHandle) writer.put(field, liveBody(writer.call, name, value, world).index);
  else if (value !== undefined) throw invalid(writer.call, name, 'a body or "world"', value);
}

export function addRope(world: WorldState, value: unknown): Rope {
  const call = 'world.addRope';
  const def = check.object(call, 'def', value);
  const { fromBody, toBody } = def;
  const writer = new Writer(call, world.layers);
  writer.form(ROPE_DEF, def);
  writeTie(writer, world, Field.FromBody, 'fromBody', fromBody);
  writeTie(writer, world, Field.ToBody, 'toBody', toBody);
  const reply = wasm.rope_add(world.live(call), writer.send());
  if (reply === 0) throw refused(call, def);
  const { bodies, joints, remove } = registerRig(world, reply);
  return Object.freeze({ links: bodies, joints, remove });
}

export function addRagdoll(world: WorldState, value: unknown): Ragdoll {
  const call = 'world.addRagdoll';
  const def = check.object(call, 'def', value);
  const writer = new Writer(call, world.layers);
  writer.form(RAGDOLL_DEF, def);
  const reply = wasm.ragdoll_add(world.live(call), writer.send());
  if (reply === 0) throw refused(call, def);
  const { bodies, joints, remove } = registerRig(world, reply);
  const parts = Object.fromEntries(RAGDOLL_PARTS.map((name, i) => [name, bodies[i]]));
  return Object.freeze({ parts: Object.freeze(parts as Record<RagdollPart, RegisteredBody>), joints, remove });
}
