/** Measurements of a closed outline, made without the engine. */

import type { Vec2 } from 'carom';

const edgesOf = (outline: readonly Vec2[]) => outline.map((p, i) => [p, outline[(i + 1) % outline.length]] as const);
const turn = (a: Vec2, b: Vec2, c: Vec2) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** Its sign is the outline's winding. */
export const signedArea = (outline: readonly Vec2[]): number =>
  edgesOf(outline).reduce((sum, [a, b]) => sum + turn(outline[0], a, b), 0) / 2;

export const areaOf = (outline: readonly Vec2[]): number => Math.abs(signedArea(outline));

export function extentOf(outline: readonly Vec2[]): { width: number; height: number; bottom: number } {
  const [xs, ys] = [outline.map(({ x }) => x), outline.map(({ y }) => y)];
  const bottom = Math.max(...ys);
  return { width: Math.max(...xs) - Math.min(...xs), height: bottom - Math.min(...ys), bottom };
}

export function crossesItself(outline: readonly Vec2[]): boolean {
  const edges = edgesOf(outline);
  // Rounding puts the points of a straight side a hair to either side of its line.
  const straddles = (a: Vec2, b: Vec2, c: Vec2, d: Vec2) => turn(a, b, c) * turn(a, b, d) < -1e-3;
  return edges.some(([a, b]) => edges.some(([c, d]) => straddles(a, b, c, d) && straddles(c, d, a, b)));
}

/** How far inside the outline a point is; negative outside. */
export function depthIn(outline: readonly Vec2[], point: Vec2): number {
  let inside = false;
  let nearest = Number.POSITIVE_INFINITY;
  for (const [a, b] of edgesOf(outline)) {
    const [dx, dy, px, py] = [b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y];
    if (a.y > point.y !== b.y > point.y && px < (dx * py) / dy) inside = !inside;
    const along = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
    nearest = Math.min(nearest, Math.hypot(px - along * dx, py - along * dy));
  }
  return inside ? nearest : -nearest;
}

/** The greatest depth of a point of either outline in the other. */
export const overlapOf = (a: readonly Vec2[], b: readonly Vec2[]): number =>
  Math.max(...a.map((point) => depthIn(b, point)), ...b.map((point) => depthIn(a, point)));
