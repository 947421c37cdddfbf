// Tiled's custom properties, as plain values.

import { isObject } from '../../input/check.js';
import { Entry } from '../files/entry.js';
import { within } from '../limits.js';
import type { Properties } from '../surface.js';

/** Counts one more value, `depth` levels down. */
function spend(owner: Entry, depth: number): void {
  within(owner, 'depth', depth);
  owner.budget.spend(owner, 'properties');
}

/** A member of a class in JSON, which states no type. Only the items of its lists do. */
function untyped(owner: Entry, value: unknown, depth: number): unknown {
  spend(owner, depth);
  if (Array.isArray(value)) {
    const isTyped = (item: unknown): boolean => isObject(item) && 'type' in item && 'value' in item;
    return value.map((item) =>
      isTyped(item) ? typed(new Entry(owner, item), depth + 1) : untyped(owner, item, depth + 1),
    );
  }
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, untyped(owner, member, depth + 1)]));
}

function typed(property: Entry, depth: number): unknown {
  spend(property, depth);
  const value = property.get('value');
  switch (property.text('type', 'string')) {
    case 'int':
    case 'float':
      return property.real('value');
    case 'bool':
      return property.flag('value');
    case 'object': {
      const id = property.count('value', 0);
      return id === 0 ? null : String(id);
    }
    case 'class':
      return isObject(value) ? untyped(property, value, depth) : propertiesOf(property, depth + 1);
    case 'list':
      return isObject(value) ? property.children('value', 'item').map((item) => typed(item, depth + 1)) : [];
    default:
      return untyped(property, value ?? '', depth);
  }
}

/** A fresh copy of the properties of a layer, tile, object or class. */
export function propertiesOf(owner: Entry, depth = 0): Properties {
  const properties = owner.get('properties');
  // Before Tiled 1.2, JSON kept them by name.
  if (isObject(properties) && !Array.isArray(properties)) return untyped(owner, properties, depth) as Properties;
  return Object.fromEntries(
    owner.children('properties', 'property').map((property) => [property.text('name'), typed(property, depth)]),
  );
}

/** Tiled 1.9 alone wrote "class" for the class of an object or tile. */
export const classOf = (entry: Entry): string => entry.text('type', '') || entry.text('class', '');
