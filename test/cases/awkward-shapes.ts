/** Shapes that catch on seams and wedge in gaps. Each is about `size` across. */

import type { BodyOptions, Vec2 } from 'carom';
import { polygon, vec } from './support.js';

export function ell(size: number): Vec2[] {
  const corners = polygon([-1, -1], [-0.4, -1], [-0.4, 0.4], [1, 0.4], [1, 1], [-1, 1]);
  return corners.map(({ x, y }) => vec((x * size) / 2, (y * size) / 2));
}

export const triangle = (size: number): Vec2[] => polygon([-size / 2, size / 3], [size / 2, size / 3], [0, -size / 2]);

export function table(size: number): NonNullable<BodyOptions['shapes']> {
  const leg = (x: number) => ({ type: 'box', width: size / 6, height: size * 0.7, offset: vec(size * x, 0) }) as const;
  return [{ type: 'box', width: size, height: size / 6, offset: vec(0, -size / 3) }, leg(-0.4), leg(0.4)];
}
