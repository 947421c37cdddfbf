// The entities of a layer.

import { isObject } from '../../input/check.js';
import type { Vec2 } from '../../types/index.js';
import { IDENTITY } from '../affine.js';
import type { ObjectPlan } from '../build.js';
import { toGeometry } from '../figure.js';
import { Entry } from '../files/entry.js';
import { within } from '../limits.js';
import { surfaceOf } from '../surface.js';
import type { LevelObject } from '../types.js';
import { pairOf } from './pair.js';

/** Points become the centres of their cells in the world, and references the ids of their entities. */
function fieldValue(field: Entry, value: unknown, origin: Vec2, side: number, depth = 0): unknown {
  within(field, 'depth', depth);
  if (Array.isArray(value)) {
    field.budget.spend(field, 'properties', value.length);
    return value.map((item) => fieldValue(field, item, origin, side, depth + 1));
  }
  if (!isObject(value)) return value ?? null;
  const entry = new Entry(field, value);
  if (entry.has('entityIid')) return entry.text('entityIid');
  if (!entry.has('cx')) return value;
  return { x: origin.x + (entry.number('cx') + 0.5) * side, y: origin.y + (entry.number('cy') + 0.5) * side };
}

/** `round` has the uids of the definitions that the editor draws as ellipses. */
export function planEntities(layer: Entry, origin: Vec2, isSolid: boolean, round: ReadonlySet<unknown>): ObjectPlan[] {
  layer.budget.spend(layer, 'objects', layer.list('entityInstances').length);
  const side = layer.size('__gridSize');
  return layer.children('entityInstances', 'entity', 'iid').map((entity, i) => {
    const [px, pivot] = [pairOf(entity, 'px'), pairOf(entity, '__pivot')];
    const [width, height] = [entity.number('width'), entity.number('height')];
    const type = round.has(entity.get('defUid')) ? 'ellipse' : 'box';
    const shape = width > 0 && height > 0 ? toGeometry({ type, width, height }, IDENTITY) : undefined;
    entity.budget.spend(entity, 'properties', entity.list('fieldInstances', []).length);
    const fields = Array.from(entity.each('fieldInstances', 'field', '__identifier'), (field) => [
      field.text('__identifier'),
      fieldValue(field, field.get('__value'), origin, side),
    ]);
    const object: LevelObject = {
      // Iids came with LDtk 1.0.
      id: entity.text('iid', '') || `${layer.text('__identifier')}/${i}`,
      name: entity.text('__identifier'),
      type: entity.text('__identifier'),
      layer: layer.text('__identifier'),
      pos: { x: origin.x + px.x + (0.5 - pivot.x) * width, y: origin.y + px.y + (0.5 - pivot.y) * height },
      angle: 0,
      ...(shape && { shape }),
      properties: Object.fromEntries(fields),
    };
    const shapes = isSolid && shape ? [{ ...shape, ...surfaceOf(entity, object.properties) }] : undefined;
    return { place: entity, object, shapes };
  });
}
