/** Slow, plain geometry that shares nothing with the engine, to check its answers against. */

import type { Geometry, Vec2 } from 'carom';
import { at, distance, polygon, rotate, vec, ZERO } from './support.js';

/** Every point within `radius` of the core, which is a point, a segment or a simple polygon. */
export interface Solid {
  core: Vec2[];
  radius: number;
}

function localSolid(shape: Geometry): Solid {
  switch (shape.type) {
    case 'circle':
      return { core: [ZERO], radius: shape.radius };
    case 'capsule':
      return { core: [shape.from, shape.to], radius: shape.radius };
    case 'box': {
      const radius = shape.round ?? 0;
      const [x, y] = [shape.width / 2 - radius, shape.height / 2 - radius];
      return { core: polygon([-x, -y], [x, -y], [x, y], [-x, y]), radius };
    }
    case 'polygon':
      return { core: [...shape.vertices], radius: shape.round ?? 0 };
    case 'polyline':
      throw new Error('a polyline is not a solid');
  }
}

/** The shape of a body that has the given pose. */
export function solidOf(shape: Geometry, pos: Vec2 = ZERO, angle = 0): Solid {
  const place = (point: Vec2, by: Vec2, turn: number) => {
    const { x, y } = rotate(point, turn);
    return vec(x + by.x, y + by.y);
  };
  const { core, radius } = localSolid(shape);
  return { radius, core: core.map((point) => place(place(point, shape.offset ?? ZERO, shape.angle ?? 0), pos, angle)) };
}

const side = (a: Vec2, b: Vec2, p: Vec2) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

/** The distance from a point to a core, negative inside it. */
function coreDistance(core: Vec2[], p: Vec2): number {
  let nearest = Number.POSITIVE_INFINITY;
  let inside = false;
  let a = at(core, -1);
  for (const b of core) {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const t = Math.max(0, Math.min(1, ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
    nearest = Math.min(nearest, (a.x + t * dx - p.x) ** 2 + (a.y + t * dy - p.y) ** 2);
    if (a.y > p.y !== b.y > p.y && p.x < a.x + (dx * (p.y - a.y)) / dy) inside = !inside;
    a = b;
  }
  return (inside ? -1 : 1) * Math.sqrt(nearest);
}

function edgesCross(first: Vec2[], second: Vec2[]): boolean {
  return first.some((b, i) =>
    second.some((d, j) => {
      const [a, c] = [at(first, i - 1), at(second, j - 1)];
      return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    }),
  );
}

/** The distance from a point to a solid, negative inside it. */
export const signedDistance = (solid: Solid, point: Vec2): number => coreDistance(solid.core, point) - solid.radius;

/** The distance between two solids. It is negative if they overlap, but then not their exact depth. */
export function gap(a: Solid, b: Solid): number {
  const nearest = Math.min(
    ...a.core.map((p) => coreDistance(b.core, p)),
    ...b.core.map((p) => coreDistance(a.core, p)),
  );
  return (edgesCross(a.core, b.core) ? -Math.abs(nearest) : nearest) - a.radius - b.radius;
}

/** How far along a path `clearance` first falls to `level`, or Infinity if it never does. */
export function march(from: Vec2, to: Vec2, level: number, clearance: (point: Vec2) => number): number {
  const total = distance(from, to);
  for (let travelled = 0; travelled <= total; ) {
    const t = travelled / total;
    const room = clearance(vec(from.x + t * (to.x - from.x), from.y + t * (to.y - from.y))) - level;
    if (room < 1e-4) return travelled;
    travelled += room;
  }
  return Number.POSITIVE_INFINITY;
}

/** Area, centroid and second moment about the centroid, of shapes within 110 px of the origin along each axis. */
export function integrate(shapes: Geometry[]): { area: number; centroid: Vec2; secondMoment: number } {
  const cell = 0.5;
  const solids = shapes.map((shape) => solidOf(shape));
  let [area, sumX, sumY, sumSquares] = [0, 0, 0, 0];
  for (let x = -110 + cell / 2; x < 110; x += cell) {
    for (let y = -110 + cell / 2; y < 110; y += cell) {
      for (const solid of solids) {
        const covered = cell ** 2 * Math.max(0, Math.min(1, 0.5 - signedDistance(solid, { x, y }) / cell));
        area += covered;
        sumX += covered * x;
        sumY += covered * y;
        sumSquares += covered * (x * x + y * y);
      }
    }
  }
  const centroid = vec(sumX / area, sumY / area);
  return { area, centroid, secondMoment: sumSquares - area * (centroid.x ** 2 + centroid.y ** 2) };
}
