// The three collision tests that need no WebAssembly. They import nothing but the error class, so that a bundle of
// them alone stays under 1 kB. A test holds them to the crate's own.

import { invalid } from '../error.js';
import type { CircleLike, Collision, RectLike } from '../types/index.js';

/** Whatever the caller passed, which may be nothing at all. */
type Area = Partial<Record<'x' | 'y' | 'width' | 'w' | 'height' | 'h' | 'radius' | 'r', unknown>> | undefined;

function coordinate(call: string, name: string, key: string, value: unknown): number {
  if (Number.isFinite(value)) return value as number;
  throw invalid(call, `${name}.${key}`, 'a finite number', value);
}

function size(call: string, name: string, key: string, value: unknown): number {
  if (Number.isFinite(value) && (value as number) >= 0) return value as number;
  throw invalid(call, `${name}.${key} (or ${key[0]})`, 'a finite number, 0 or more', value);
}

// A reader for each key, so that games can call these tests for every pair: they inline, and allocate nothing.
export const xOf = (call: string, name: string, area: Area) => coordinate(call, name, 'x', area?.x);
export const yOf = (call: string, name: string, area: Area) => coordinate(call, name, 'y', area?.y);
export const widthOf = (call: string, name: string, area: Area) => size(call, name, 'width', area?.width ?? area?.w);
export const heightOf = (call: string, name: string, area: Area) => size(call, name, 'height', area?.height ?? area?.h);
export const radiusOf = (call: string, name: string, area: Area) => size(call, name, 'radius', area?.radius ?? area?.r);

/** Whether two upright rectangles overlap. Sharing only an edge does not count. */
export function aabbOverlap(a: RectLike, b: RectLike): boolean {
  const call = 'aabbOverlap';
  const ax = xOf(call, 'a', a);
  const ay = yOf(call, 'a', a);
  const bx = xOf(call, 'b', b);
  const by = yOf(call, 'b', b);
  const aRight = ax + widthOf(call, 'a', a);
  const aBottom = ay + heightOf(call, 'a', a);
  const bRight = bx + widthOf(call, 'b', b);
  const bBottom = by + heightOf(call, 'b', b);
  return ax < bRight && bx < aRight && ay < bBottom && by < aBottom;
}

/** Whether two circles overlap. Sharing only a point does not count. */
export function circleOverlap(a: CircleLike, b: CircleLike): boolean {
  const call = 'circleOverlap';
  const dx = xOf(call, 'a', a) - xOf(call, 'b', b);
  const dy = yOf(call, 'a', a) - yOf(call, 'b', b);
  const reach = radiusOf(call, 'a', a) + radiusOf(call, 'b', b);
  return dx * dx + dy * dy < reach * reach;
}

/**
 * The shortest move that takes a circle out of an upright rectangle, or null if they do not overlap: add `normal`
 * times `depth` to its position. This also works when its centre is inside.
 */
export function circleRectCollision(circle: CircleLike, rect: RectLike): Collision | null {
  const call = 'circleRectCollision';
  const radius = radiusOf(call, 'circle', circle);
  const fromLeft = xOf(call, 'circle', circle) - xOf(call, 'rect', rect);
  const fromTop = yOf(call, 'circle', circle) - yOf(call, 'rect', rect);
  const width = widthOf(call, 'rect', rect);
  const height = heightOf(call, 'rect', rect);
  // Which side is nearer on each axis, and how far the centre lies beyond it. Inside, both distances are negative.
  const signX = 2 * fromLeft > width ? 1 : -1;
  const signY = 2 * fromTop > height ? 1 : -1;
  const beyondX = Math.max(-fromLeft, fromLeft - width);
  const beyondY = Math.max(-fromTop, fromTop - height);
  const pastCorner = beyondX > 0 && beyondY > 0;
  const distance = pastCorner ? Math.sqrt(beyondX * beyondX + beyondY * beyondY) : Math.max(beyondX, beyondY);
  if (distance >= radius) return null;
  const depth = radius - distance;
  if (pastCorner) return { normal: { x: (signX * beyondX) / distance, y: (signY * beyondY) / distance }, depth };
  return { normal: beyondX >= beyondY ? { x: signX, y: 0 } : { x: 0, y: signY }, depth };
}
