// Makes joints and their handles.

import { liveBody } from '../body/body.js';
import type { WorldState } from '../core/world-state.js';
import { Field, JointPart } from '../engine/abi.js';
import { readNumbers, wasm } from '../engine/instance.js';
import * as check from '../input/check.js';
import { JOINT_TYPES, refusedJoint, writeJoint } from '../input/joint-def.js';
import { Writer } from '../input/writer.js';
import type { Joint } from '../types/index.js';
import { JointHandle } from './joint.js';

/** Makes the handles of the joints that the engine has just added, from their records. */
export function registerJoints(world: WorldState, type: Joint['type'], records: readonly number[]): JointHandle[] {
  const joints: JointHandle[] = [];
  for (let at = 0; at < records.length; at += JointPart.Length) {
    const index = records[at + JointPart.Index] | 0;
    const [a, b] = [records[at + JointPart.IndexA], records[at + JointPart.IndexB]];
    const joint = new JointHandle(
      world,
      index,
      type,
      world.bodies.at(a),
      Number.isNaN(b) ? undefined : world.bodies.at(b),
    );
    world.joints.add(index, joint);
    joints.push(joint);
  }
  return joints;
}

export function addJoint(world: WorldState, value: unknown): JointHandle {
  const call = 'world.addJoint';
  const def = check.object(call, 'def', value);
  const { a, b } = def;
  const writer = new Writer(call, world.layers);
  const type = writeJoint(writer, def);
  const { index } = liveBody(call, 'a', a, world);
  const other = b === undefined ? undefined : liveBody(call, 'b', b, world);
  if (other) writer.put(Field.BodyB, other.index);
  const reply = wasm.joint_add(world.live(call), type, index, writer.send());
  if (reply === 0) throw refusedJoint(call, { ...def, b: other?.id });
  return registerJoints(world, JOINT_TYPES[type], readNumbers(reply))[0];
}
