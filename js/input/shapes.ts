// Shapes, from the user's objects to entries and back.

import { Field, ShapeKind } from '../engine/abi.js';
import { ENTRY_LENGTH } from '../engine/instance.js';
import { CaromError, show } from '../error.js';
import type { ShapeDef, Vec2 } from '../types/index.js';
import * as check from './check.js';
import type { Layers } from './layers.js';
import * as rules from './rules.js';
import { type Form, type Rule, schema, type Writer } from './writer.js';

export const MATERIAL = {
  restitution: rules.optionalNumber(Field.Restitution),
  restitutionRule: rules.choice(Field.RestitutionRule, ['min', 'max']),
  friction: rules.number(Field.Friction),
  rollingResistance: rules.number(Field.RollingResistance),
  surfaceSpeed: rules.number(Field.SurfaceSpeed),
};

export const SHAPE_OPTIONS = {
  ...MATERIAL,
  density: rules.number(Field.Density),
  sensor: rules.flag(Field.Sensor),
  oneWay: rules.flag(Field.OneWay),
  layer: rules.layer(Field.Layer),
  collidesWith: rules.layerList(Field.CollidesWith),
};

/** The engine has these limits too, but sees a list only once all of it has been checked and copied. */
export const MOST = { shapes: 65_536, polygon: 4096, polyline: 65_536 };

export function requireAtMost(call: string, name: string, value: unknown, most: number, unit: string): void {
  if (!Array.isArray(value) || value.length <= most) return;
  const limit = `${most.toLocaleString('en-US')} ${unit}`;
  throw new CaromError('limit', `${call}: ${name} is past the limit of ${limit}, got ${show(value)}`);
}

function vertexList(most: number): Rule<Vec2> {
  const list = rules.vectorList(Field.Vertex);
  return {
    ...list,
    write(writer, name, value) {
      requireAtMost(writer.call, name, value, most, 'points');
      list.write(writer, name, value);
    },
  };
}

const GEOMETRY = {
  radius: rules.number(Field.Radius),
  width: rules.number(Field.Width),
  height: rules.number(Field.Height),
  from: rules.vector(Field.From),
  to: rules.vector(Field.To),
  vertices: vertexList(MOST.polygon),
  round: rules.number(Field.Round),
  loop: rules.flag(Field.Loop),
};
type GeometryKey = keyof typeof GEOMETRY;

const ANY_SHAPE = { offset: rules.vector(Field.Offset), angle: rules.number(Field.Angle), ...SHAPE_OPTIONS };

interface Kind extends Form {
  readonly type: ShapeDef['type'];
  readonly required: readonly GeometryKey[];
}

function kind(type: Kind['type'], required: GeometryKey[], optional: GeometryKey[] = [], geometry = GEOMETRY): Kind {
  const own = Object.fromEntries([...required, ...optional].map((key) => [key, geometry[key]]));
  return { type, required, keys: schema({ type: null, ...own, ...ANY_SHAPE }) };
}

const KINDS: Readonly<Record<ShapeKind, Kind>> = {
  [ShapeKind.Circle]: kind('circle', ['radius']),
  [ShapeKind.Box]: kind('box', ['width', 'height'], ['round']),
  [ShapeKind.Capsule]: kind('capsule', ['from', 'to', 'radius']),
  [ShapeKind.Polygon]: kind('polygon', ['vertices'], ['round']),
  [ShapeKind.Polyline]: kind('polyline', ['vertices'], ['loop'], { ...GEOMETRY, vertices: vertexList(MOST.polyline) }),
};
const TYPES = Object.values(KINDS).map(({ type }) => type);

/** Writes a shape from the keys of a body that stand for one, such as `radius`. */
export function writeOutline(writer: Writer, shapeKind: ShapeKind, body: check.Fields, prefix: string): void {
  writer.put(Field.Shape, shapeKind);
  for (const key of KINDS[shapeKind].required) GEOMETRY[key].write(writer, prefix + key, body[key]);
}

export function writeShape(writer: Writer, name: string, value: unknown): void {
  const shape = check.object(writer.call, name, value);
  const prefix = `${name}.`;
  const shapeKind: ShapeKind = check.oneOf(writer.call, `${prefix}type`, shape.type, TYPES);
  writer.put(Field.Shape, shapeKind);
  writer.form(KINDS[shapeKind], shape, prefix);
}

export function writeShapes(writer: Writer, name: string, value: unknown): void {
  const shapes = check.array(writer.call, name, value);
  requireAtMost(writer.call, name, shapes, MOST.shapes, 'shapes');
  for (let i = 0; i < shapes.length; i++) writeShape(writer, `${name}[${i}]`, shapes[i]);
}

const RULES_BY_FIELD = new Map<Field, [string, Rule]>(
  Object.entries({ ...GEOMETRY, ...ANY_SHAPE }).map(([key, rule]) => [rule.field, [key, rule]]),
);

/** Deeply frozen shapes, equal to those that the entries were written from. */
export function readShapes(numbers: readonly number[], layers: Layers): readonly ShapeDef[] {
  const shapes: Record<string, unknown>[] = [];
  for (let at = 0; at < numbers.length; at += ENTRY_LENGTH) {
    const found = RULES_BY_FIELD.get(numbers[at]);
    if (!found) {
      shapes.push({ type: TYPES[numbers[at + 1]] });
      continue;
    }
    const [key, rule] = found;
    const shape = shapes[shapes.length - 1];
    const value = rule.read(numbers[at + 1], numbers[at + 2], layers);
    if (rule.field !== Field.Vertex) shape[key] = value;
    else if (shape[key]) (shape[key] as Vec2[]).push(value as Vec2);
    else shape[key] = [value];
  }
  for (const shape of shapes) Object.freeze(Object.freeze(shape).vertices);
  return Object.freeze(shapes as object[] as ShapeDef[]);
}
