// Where a closed outline touches itself, and which of its edges then have an inside on one side.

import type { Vec2 } from '../../types/index.js';
import type { Place } from '../files/place.js';

/** Two indices of corners. */
export type Edge = [number, number];

export interface Borders {
  /** From left to right, and no two within the tolerance of each other. */
  corners: readonly Vec2[];
  /** No corner lies on one. An edge that the outline runs along twice, as a seam or a spike, is no border. */
  edges: readonly Edge[];
  touchesItself: boolean;
}

/** The index of the first corner at or past `x`. */
function firstFrom(corners: readonly Vec2[], x: number): number {
  let [low, high] = [0, corners.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (corners[middle].x < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Makes one corner of points that all but coincide. `route` is the outline by its corners, without stops. */
function weld(points: readonly Vec2[], tolerance: number): { corners: Vec2[]; route: number[] } {
  const corners: Vec2[] = [];
  const route: number[] = Array(points.length);
  for (const i of [...points.keys()].sort((a, b) => points[a].x - points[b].x)) {
    const { x, y } = points[i];
    let corner = firstFrom(corners, x - tolerance);
    while (corner < corners.length && Math.abs(corners[corner].y - y) > tolerance) corner++;
    corners[corner] ??= points[i];
    route[i] = corner;
  }
  return { corners, route: route.filter((corner, i) => corner !== route.at(i - 1)) };
}

/** The other corners that lie on an edge, in its direction. */
function cornersOn(corners: readonly Vec2[], [from, to]: Edge, tolerance: number): number[] {
  const [a, b] = [corners[from], corners[to]];
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const squaredLength = dx * dx + dy * dy;
  const along = (i: number): number => (corners[i].x - a.x) * dx + (corners[i].y - a.y) * dy;
  const found: number[] = [];
  const end = firstFrom(corners, Math.max(a.x, b.x) + tolerance);
  for (let i = firstFrom(corners, Math.min(a.x, b.x) - tolerance); i < end; i++) {
    const aside = (corners[i].x - a.x) * dy - (corners[i].y - a.y) * dx;
    if (aside * aside <= tolerance * tolerance * squaredLength && along(i) > 0 && along(i) < squaredLength)
      found.push(i);
  }
  return found.sort((i, j) => along(i) - along(j));
}

export function bordersOf(place: Place, points: readonly Vec2[], tolerance: number): Borders {
  const { corners, route } = weld(points, tolerance);
  const edges = new Map<number, Edge>();
  let steps = 0;
  for (const [i, start] of route.entries()) {
    const end = route[(i + 1) % route.length];
    const between = cornersOn(corners, [start, end], tolerance);
    place.budget.spend(place, 'points', between.length);
    let from = start;
    for (const to of [...between, end]) {
      const key = Math.min(from, to) * corners.length + Math.max(from, to);
      if (!edges.delete(key)) edges.set(key, [from, to]);
      from = to;
      steps++;
    }
  }
  return { corners, edges: [...edges.values()], touchesItself: steps > corners.length };
}
