// Makes joints and their handles.

import { liveBody } from '../body/body.js';
import type { WorldState } from '../core/world-state.js';
import { Field, JointPart, JointType, RefusalKind } from '../engine/abi.js';
import { readNumbers, wasm } from '../engine/instance.js';
import { lastRefusal, refused } from '../engine/refusal.js';
import { CaromError, invalid, show } from '../error.js';
import * as check from '../input/check.js';
import { JOINT_TYPES, refusedJoint, writeJoint } from '../input/joint-def.js';
import { Writer } from '../input/writer.js';
import type { Joint } from '../types/index.js';
import { JointHandle } from './joint.js';

const CALL = 'world.addJoint';

/** What JavaScript alone knows of a new joint. */
interface Extras {
  readonly id?: string;
  readonly parents?: readonly Joint[];
}

/** Makes the handles of the joints that the engine has just added, from their records. */
export function registerJoints(
  world: WorldState,
  type: Joint['type'],
  records: readonly number[],
  { id: givenId, parents = [] }: Extras = {},
): JointHandle[] {
  const joints: JointHandle[] = [];
  for (let at = 0; at < records.length; at += JointPart.Length) {
    const index = records[at + JointPart.Index] | 0;
    const [a, other] = [world.bodies.at(records[at + JointPart.IndexA]), records[at + JointPart.IndexB]];
    const b = Number.isNaN(other) ? undefined : world.bodies.at(other);
    const make = (serial: number, id: string) => new JointHandle(world, { index, serial, id, type, a, b, parents });
    joints.push(world.joints.add(index, givenId, make));
  }
  return joints;
}

function checkNewId(world: WorldState, value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const id = check.string(CALL, 'id', value);
  if (!world.joints.get(id)) return id;
  throw new CaromError('duplicate-id', `${CALL}: id ${show(id)} already belongs to another joint`);
}

/** Writes the two joints of a gear, and returns them. */
function writeParents(writer: Writer, world: WorldState, value: unknown): JointHandle[] {
  if (!Array.isArray(value) || value.length !== 2) throw invalid(CALL, 'joints', 'an array of two joints', value);
  // Both are read before either is checked, since a getter could remove one.
  const [first, second] = [value[0], value[1]].map((each, i) => JointHandle.check(CALL, `joints[${i}]`, each, world));
  writer.put(Field.Joints, first.index, second.index);
  return [first.joint, second.joint];
}

/** The error for a gear whose joints the engine has just refused. */
function refusedParents([first, second]: readonly Joint[]): CaromError {
  const name = ({ type, id }: Joint) => `the ${type} joint ${show(id)}`;
  const error = refused(CALL, {});
  error.message += `, got ${name(first)} ${first === second ? 'twice' : `and ${name(second)}`}`;
  return error;
}

export function addJoint(world: WorldState, value: unknown): JointHandle {
  const def = check.object(CALL, 'def', value);
  const { data } = def;
  const writer = new Writer(CALL, world.layers);
  const type = writeJoint(writer, def);
  const { id: givenId, a: givenA, b: givenB } = def;
  const parents = type === JointType.Gear ? writeParents(writer, world, def.joints) : [];
  const [a, b] = type === JointType.Gear ? parents.map((parent) => parent.a) : [givenA, givenB];
  const { index } = liveBody(CALL, 'a', a, world);
  const other = b === undefined && type !== JointType.Pulley ? undefined : liveBody(CALL, 'b', b, world);
  if (other) writer.put(Field.BodyB, other.index);
  const id = checkNewId(world, givenId);
  const reply = wasm.joint_add(world.live(CALL), type, index, writer.send());
  if (reply === 0) {
    const { field, kind } = lastRefusal();
    const blamesParents = field === 'joints' && kind === RefusalKind.InvalidArgument;
    throw blamesParents ? refusedParents(parents) : refusedJoint(CALL, { ...def, b: other?.id });
  }
  const [joint] = registerJoints(world, JOINT_TYPES[type], readNumbers(reply), { id, parents });
  joint.data = data;
  return joint;
}
