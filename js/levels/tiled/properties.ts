// Tiled's custom properties, as plain values.

import { isObject } from '../../input/check.js';
import { Entry } from '../files/entry.js';
import { within } from '../limits.js';
import type { Properties } from '../surface.js';

/** Counts the values that are `depth` levels down in one list or class. */
function spend(owner: Entry, depth: number, count: number): void {
  if (count > 0) within(owner, 'depth', depth);
  owner.budget.spend(owner, 'properties', count);
}

/** The entries of a list of properties, or of the items of one. */
function listed(owner: Entry, key: string, noun: string, depth: number): Iterable<Entry> {
  spend(owner, depth, owner.list(key, []).length);
  return owner.each(key, noun);
}

/** A member of a class in JSON, which states no type. Only the items of its lists do. */
function untyped(owner: Entry, value: unknown, depth: number): unknown {
  if (Array.isArray(value)) {
    spend(owner, depth + 1, value.length);
    const isTyped = (item: unknown): boolean => isObject(item) && 'type' in item && 'value' in item;
    return value.map((item) =>
      isTyped(item) ? typed(new Entry(owner, item), depth + 1) : untyped(owner, item, depth + 1),
    );
  }
  if (!isObject(value)) return value;
  const keys = Object.keys(value);
  spend(owner, depth + 1, keys.length);
  return Object.fromEntries(keys.map((key) => [key, untyped(owner, value[key], depth + 1)]));
}

function typed(property: Entry, depth: number): unknown {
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
      return isObject(value)
        ? Array.from(listed(property, 'value', 'item', depth + 1), (item) => typed(item, depth + 1))
        : [];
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
    Array.from(listed(owner, 'properties', 'property', depth), (property) => [
      property.text('name'),
      typed(property, depth),
    ]),
  );
}

/** Tiled 1.9 alone wrote "class" for the class of an object or tile. */
export const classOf = (entry: Entry): string => entry.text('type', '') || entry.text('class', '');
