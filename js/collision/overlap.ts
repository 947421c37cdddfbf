// The three collision tests that need no WebAssembly. They import nothing but the error class, so that a bundle of
// them alone stays under 1 kB. A test holds them to the crate's own.

import { invalid } from '../error.js';
import type { CircleLike, Collision, RectLike } from '../types/index.js';

type Numbers = Partial<Record<string, number>> | undefined;

function coordinate(call: string, name: string, shape: object, key: string): number {
  const value = (shape as Numbers)?.[key] as number;
  if (Number.isFinite(value)) return value;
  throw invalid(call, `${name}.${key}`, 'a finite number', value);
}

/** A size, spelled either in full or by its first letter. */
function size(call: string, name: string, shape: object, key: string): number {
  const value = ((shape as Numbers)?.[key] ?? (shape as Numbers)?.[key[0]]) as number;
  if (Number.isFinite(value) && value >= 0) return value;
  throw invalid(call, `${name}.${key} (or ${key[0]})`, 'a finite number from 0 up', value);
}

export function readRect(call: string, name: string, rect: object): [x: number, y: number, w: number, h: number] {
  return [
    coordinate(call, name, rect, 'x'),
    coordinate(call, name, rect, 'y'),
    size(call, name, rect, 'width'),
    size(call, name, rect, 'height'),
  ];
}

export function readCircle(call: string, name: string, circle: object): [x: number, y: number, radius: number] {
  return [coordinate(call, name, circle, 'x'), coordinate(call, name, circle, 'y'), size(call, name, circle, 'radius')];
}

/** Whether two upright rectangles overlap. Sharing only an edge does not count. */
export function aabbOverlap(a: RectLike, b: RectLike): boolean {
  const [ax, ay, aWidth, aHeight] = readRect('aabbOverlap', 'a', a);
  const [bx, by, bWidth, bHeight] = readRect('aabbOverlap', 'b', b);
  return ax < bx + bWidth && bx < ax + aWidth && ay < by + bHeight && by < ay + aHeight;
}

/** Whether two circles overlap. Sharing only a point does not count. */
export function circleOverlap(a: CircleLike, b: CircleLike): boolean {
  const [ax, ay, aRadius] = readCircle('circleOverlap', 'a', a);
  const [bx, by, bRadius] = readCircle('circleOverlap', 'b', b);
  const [dx, dy, reach] = [bx - ax, by - ay, aRadius + bRadius];
  return dx * dx + dy * dy < reach * reach;
}

/**
 * The shortest move that takes a circle out of an upright rectangle, or null if they do not overlap: add `normal`
 * times `depth` to its position. This also works when its centre is inside.
 */
export function circleRectCollision(circle: CircleLike, rect: RectLike): Collision | null {
  const [x, y, radius] = readCircle('circleRectCollision', 'circle', circle);
  const [left, top, width, height] = readRect('circleRectCollision', 'rect', rect);
  const [fromMiddleX, fromMiddleY] = [x - left - width / 2, y - top - height / 2];
  const [signX, signY] = [fromMiddleX > 0 ? 1 : -1, fromMiddleY > 0 ? 1 : -1];
  // How far the centre lies beyond the nearer side on each axis. Inside, both are negative.
  const [beyondX, beyondY] = [signX * fromMiddleX - width / 2, signY * fromMiddleY - height / 2];
  const pastCorner = beyondX > 0 && beyondY > 0;
  const distance = pastCorner ? Math.sqrt(beyondX * beyondX + beyondY * beyondY) : Math.max(beyondX, beyondY);
  if (distance >= radius) return null;
  const depth = radius - distance;
  if (pastCorner) return { normal: { x: (signX * beyondX) / distance, y: (signY * beyondY) / distance }, depth };
  return { normal: beyondX >= beyondY ? { x: signX, y: 0 } : { x: 0, y: signY }, depth };
}
