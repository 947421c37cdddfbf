// Geometry of closed outlines, independent of the engine that is being judged.

import { sum } from '../lib/stats.mjs';

/** @typedef {{ x: number, y: number }} Point */

/** @type {(outline: Point[]) => [Point, Point][]} */
const edges = (outline) => outline.map((point, i) => [point, outline[(i + 1) % outline.length]]);

/** @type {(outline: Point[]) => number} */
export const area = (outline) => Math.abs(sum(edges(outline).map(([a, b]) => a.x * b.y - a.y * b.x))) / 2;

/**
 * Whether the vertical line at `x` crosses it.
 * @type {(outline: Point[], x: number) => boolean}
 */
export const spans = (outline, x) => outline.some((point) => point.x < x) && outline.some((point) => point.x > x);

/**
 * How far inside it a point is; 0 outside.
 * @type {(outline: Point[], point: Point) => number}
 */
export function depthIn(outline, point) {
  if (!spans(outline, point.x)) return 0;
  let inside = false;
  let nearest = Number.POSITIVE_INFINITY;
  for (const [a, b] of edges(outline)) {
    const [dx, dy, px, py] = [b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y];
    if (a.y > point.y !== b.y > point.y && px < (dx * py) / dy) inside = !inside;
    const along = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
    nearest = Math.min(nearest, Math.hypot(px - along * dx, py - along * dy));
  }
  return inside ? nearest : 0;
}
