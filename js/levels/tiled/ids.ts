// The ids of a map's objects. Maps from before Tiled 0.11, and many from other tools, have none.

import type { Entry } from '../files/entry.js';
import type { Layer } from './layers.js';

export type IdOf = (object: Entry) => string;

/** As Tiled does, this numbers the objects that lack an id in the order that they come, past every id in use. */
export function objectIds(map: Entry, layers: readonly Layer[]): IdOf {
  let next = Math.max(map.count('nextobjectid', 1), 1);
  for (const { entry, type } of layers) {
    if (type !== 'objectgroup') continue;
    for (const object of entry.each('objects', 'object', 'id')) next = Math.max(next, object.count('id', 0) + 1);
  }
  return (object) => String(object.count('id', 0) || next++);
}
