// Joint definitions and settings, from the user's objects to entries.

import { Field, JointType } from '../engine/abi.js';
import { lastRefusal, refused } from '../engine/refusal.js';
import type { CaromError } from '../error.js';
import type { Joint } from '../types/index.js';
import * as check from './check.js';
import * as rules from './rules.js';
import { type Form, form, type Writer } from './writer.js';

/** In the order of `JointType`. */
export const JOINT_TYPES: readonly Joint['type'][] = [
  'revolute',
  'prismatic',
  'wheel',
  'distance',
  'weld',
  'gear',
  'pulley',
  'motor',
];

/** The options that are objects, and which a joint reads and writes later by the same rules. */
export const SETTINGS = {
  limits: form({ min: rules.number(Field.Min), max: rules.number(Field.Max) }),
  motor: form({ speed: rules.number(Field.Speed) }, { strength: rules.number(Field.Strength) }),
  spring: form(
    { frequency: rules.number(Field.Frequency) },
    { dampingRatio: rules.number(Field.DampingRatio), target: rules.number(Field.Target) },
  ),
  target: form({ pos: rules.vector(Field.TargetPos), angle: rules.number(Field.TargetAngle) }),
};
export type Setting = keyof typeof SETTINGS;
const SETTING_NAMES = Object.keys(SETTINGS) as Setting[];

export const LENGTH = rules.number(Field.Length);
export const BREAK_FORCE = rules.limit(Field.BreakForce);

/** The options that are one number, and which a joint reads and writes later by the same rules. */
export const SCALARS = {
  length: LENGTH,
  collide: rules.flag(Field.Collide),
  breakForce: BREAK_FORCE,
  breakTorque: rules.limit(Field.BreakTorque),
  maxForce: rules.number(Field.MaxForce),
  maxTorque: rules.number(Field.MaxTorque),
};
const { collide, breakForce, breakTorque, maxForce, maxTorque } = SCALARS;
const ratio = rules.number(Field.Ratio);

/** Every type lists limits, motor and spring, so that the engine can say why one does not apply. */
const GEAR = { type: null, id: null, data: null, breakForce, breakTorque, limits: null, motor: null, spring: null };
const ANY_JOINT = { ...GEAR, a: null, b: null, collide };

const anchor = rules.vector(Field.AnchorA);
const ENDS = { anchorA: anchor, anchorB: rules.vector(Field.AnchorB) };
const AT_POINT = form({ anchor }, ANY_JOINT);
const ALONG_AXIS = form({ anchor, axis: rules.vector(Field.Axis) }, ANY_JOINT);

const FORMS: Readonly<Record<JointType, Form>> = {
  [JointType.Revolute]: AT_POINT,
  [JointType.Prismatic]: ALONG_AXIS,
  [JointType.Wheel]: ALONG_AXIS,
  [JointType.Distance]: form(ENDS, { length: LENGTH, ...ANY_JOINT }),
  [JointType.Weld]: AT_POINT,
  [JointType.Gear]: form({ ratio }, { joints: null, ...GEAR }),
  [JointType.Pulley]: form(
    { ...ENDS, overA: rules.vector(Field.OverA), overB: rules.vector(Field.OverB) },
    { ratio, ...ANY_JOINT },
  ),
  [JointType.Motor]: form({ maxForce, maxTorque }, { target: null, ...ANY_JOINT }),
};

/** Writes limits, a motor, a spring or a target, if there is one. */
export function writeSetting(writer: Writer, name: Setting, value: unknown): void {
  if (value !== undefined) writer.form(SETTINGS[name], check.object(writer.call, name, value), `${name}.`);
}

/** Writes all of a definition but its bodies, and returns its type. */
export function writeJoint(writer: Writer, def: check.Fields): JointType {
  const type: JointType = check.oneOf(writer.call, 'type', def.type, JOINT_TYPES);
  writer.form(FORMS[type], def);
  for (const name of SETTING_NAMES) writeSetting(writer, name, def[name]);
  return type;
}

/** The error for a definition or a setting that the engine has just refused. The field may be a part of a setting. */
export function refusedJoint(call: string, def: check.Fields): CaromError {
  const refusal = lastRefusal();
  // The engine blames the motor of a joint that also has a spring, even if the spring is what was written.
  if (refusal.field === 'motor' && def.motor === undefined) refusal.field = 'spring';
  const name = SETTING_NAMES.find((name) => SETTINGS[name].keys.has(refusal.field) && def[name] !== undefined);
  const setting = name && def[name];
  return check.isObject(setting) ? refused(call, setting, `${name}.`, refusal) : refused(call, def, '', refusal);
}
