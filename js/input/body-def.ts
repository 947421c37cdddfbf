// Body definitions, from the user's objects to entries.

import { BodyKind, Field, ShapeKind } from '../engine/abi.js';
import { wasm } from '../engine/instance.js';
import { lastRefusal, refused } from '../engine/refusal.js';
import { CaromError, invalid } from '../error.js';
import * as check from './check.js';
import { FIELD, GROUP, refusedField } from './field.js';
import type { Layers } from './layers.js';
import * as rules from './rules.js';
import { SHAPE_OPTIONS, writeOutline, writeShape, writeShapes } from './shapes.js';
import { type Rule, schema, Writer } from './writer.js';

/** In the order of `BodyKind`. */
const BODY_TYPES = ['dynamic', 'static', 'kinematic'] as const;

/** Matter.js stops a body turning with an infinite inertia. */
const INERTIA: Rule<number> = {
  ...rules.number(Field.Inertia),
  write(writer, name, value) {
    if (value === Infinity) throw invalid(writer.call, name, 'finite (fixedRotation stops a body turning)', value);
    writer.put(Field.Inertia, check.finite(writer.call, name, value));
  },
};

/** The options that a body reads and writes later by the very same rules. */
export const SCALAR_OPTIONS = {
  type: rules.choice(Field.Type, BODY_TYPES),
  angularVel: rules.number(Field.AngularVel),
  mass: rules.number(Field.Mass),
  gravityScale: rules.number(Field.GravityScale),
  damping: rules.number(Field.Damping),
  angularDamping: rules.number(Field.AngularDamping),
  fixedRotation: rules.flag(Field.FixedRotation),
  maxSpeed: rules.limit(Field.MaxSpeed),
  bullet: rules.flag(Field.Bullet),
  inertia: INERTIA,
  canSleep: rules.flag(Field.CanSleep),
  breakImpulse: rules.limit(Field.BreakImpulse),
  ...SHAPE_OPTIONS,
};

export const SIZE_KEYS = { radius: null, width: null, height: null, vertices: null };
const OUTLINE_KEYS = { ...SIZE_KEYS, shapes: null };

const BODY_DEF = schema({
  ...OUTLINE_KEYS,
  pos: rules.vector(Field.Pos),
  angle: rules.number(Field.Angle),
  vel: rules.vector(Field.Vel),
  acc: rules.vector(Field.Acc),
  localCenterOfMass: rules.vector(Field.LocalCenterOfMass),
  group: GROUP,
  field: FIELD,
  ...SCALAR_OPTIONS,
  id: null,
  isStatic: null,
  data: null,
});

/** Writes all of a definition but its shapes, which must follow. */
export function writeBodyOptions(writer: Writer, def: check.Fields): void {
  writer.options(BODY_DEF, def);
  if (def.isStatic === undefined) return;
  const isStatic = check.boolean(writer.call, 'isStatic', def.isStatic);
  if (def.type !== undefined && isStatic !== (def.type === 'static')) {
    throw invalid(writer.call, 'isStatic', `${!isStatic} or absent when type is "${def.type}"`, isStatic);
  }
  if (isStatic) writer.put(Field.Type, BodyKind.Static);
}

/** Writes the shapes of a definition, in whichever way it gives them. `choices` words the ways that it may. */
export function writeBodyShapes(
  writer: Writer,
  def: check.Fields,
  prefix = '',
  choices = 'radius, width with height, vertices or shapes',
): void {
  const isBall = def.radius !== undefined;
  const isBox = def.width !== undefined || def.height !== undefined;
  const isPolygon = def.vertices !== undefined;
  const isList = def.shapes !== undefined;
  if (Number(isBall) + Number(isBox) + Number(isPolygon) + Number(isList) !== 1) {
    const given = Object.keys(OUTLINE_KEYS).filter((key) => def[key] !== undefined);
    const got = given.map((key) => prefix + key).join(' and ') || `none (${prefix}radius is undefined)`;
    throw new CaromError('invalid-argument', `${writer.call}: a body needs exactly one of ${choices}, got ${got}`);
  }
  if (isList) writeShapes(writer, `${prefix}shapes`, def.shapes);
  else writeOutline(writer, isBall ? ShapeKind.Circle : isBox ? ShapeKind.Box : ShapeKind.Polygon, def, prefix);
}

/**
 * The error for a definition that the engine has just refused. The engine names a field but not the shape that it
 * belongs to, so each shape is tried alone to find it.
 */
export function refusedBody(call: string, layers: Layers, def: check.Fields, prefix = ''): CaromError {
  const refusal = lastRefusal();
  const shapes: readonly object[] = Array.isArray(def.shapes) ? def.shapes : [];
  const culprit = shapes.findIndex((shape) => {
    const writer = new Writer(call, layers);
    writer.put(Field.Type, BodyKind.Static);
    writeShape(writer, 'shape', shape);
    return !wasm.is_valid_body(writer.send()) && lastRefusal().field === refusal.field;
  });
  if (culprit < 0) return refusedField(call, def, refusal) ?? refused(call, def, prefix, refusal);
  return refused(call, shapes[culprit], `${prefix}shapes[${culprit}].`, refusal);
}
