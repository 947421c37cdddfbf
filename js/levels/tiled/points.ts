// The points of a polygon or polyline: a list in JSON, and text in XML.

import { isObject } from '../../input/check.js';
import type { Vec2 } from '../../types/index.js';
import { Entry } from '../files/entry.js';
import { countWords } from '../files/text.js';

export type OutlineType = 'polygon' | 'polyline';

function textOf(holder: Entry, type: OutlineType): string | undefined {
  const value = holder.get(type);
  return isObject(value) && typeof value.points === 'string' ? value.points : undefined;
}

/** Builds nothing. */
export function countPoints(holder: Entry, type: OutlineType): number {
  const text = textOf(holder, type);
  return text === undefined ? holder.list(type).length : countWords(text);
}

const toPoint = (point: Entry): Vec2 => ({ x: point.number('x'), y: point.number('y') });

export function readPoints(holder: Entry, type: OutlineType): Vec2[] {
  const text = textOf(holder, type);
  if (text === undefined) return Array.from(holder.each(type, 'point'), toPoint);
  return Array.from(text.matchAll(/(?=\S)([^\s,]*),?(\S*)/g), ([, x, y], i) =>
    toPoint(new Entry(holder, { x, y }, `${type}[${i}]`)),
  );
}
