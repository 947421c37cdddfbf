// How far an outline reaches, and so how exactly it can have been drawn.

import type { Vec2 } from '../../types/index.js';

export interface Extent {
  centre: Vec2;
  width: number;
  height: number;
  /** Points nearer than this to each other or to a line are on it: editors round to decimals, the engine to 32 bits. */
  tolerance: number;
}

export function extentOf(points: readonly Vec2[]): Extent {
  const [first = { x: 0, y: 0 }] = points;
  const [[left, right], [top, bottom]] = (['x', 'y'] as const).map((axis) =>
    [Math.min, Math.max].map((pick) => points.reduce((far, point) => pick(far, point[axis]), first[axis])),
  );
  const [width, height] = [right - left, bottom - top];
  const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  return { centre, width, height, tolerance: 0.01 + 1e-6 * Math.max(width, height) };
}
