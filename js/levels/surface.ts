import type { ShapeOptions } from '../types/index.js';
import { Entry } from './files/entry.js';
import type { Place } from './files/place.js';

export type Properties = Record<string, unknown>;

/** The shape options among the custom properties of a layer, tile or object. */
export function surfaceOf(owner: Place, properties: Properties): ShapeOptions {
  const entry = new Entry(owner, properties, 'properties');
  const options: ShapeOptions = {};
  for (const key of ['oneWay', 'sensor'] as const) {
    if (entry.has(key)) options[key] = entry.flag(key);
  }
  for (const key of ['friction', 'restitution', 'surfaceSpeed'] as const) {
    if (entry.has(key)) options[key] = entry.number(key);
  }
  return options;
}

/** The options of a shape's mirror image: a conveyor runs the other way. */
export function mirrored<T extends ShapeOptions>(options: T): T {
  return typeof options.surfaceSpeed === 'number' ? { ...options, surfaceSpeed: 0 - options.surfaceSpeed } : options;
}
