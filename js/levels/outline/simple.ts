// A polygon as it was drawn, as the simple ones that the engine takes.

import type { Vec2 } from '../../types/index.js';
import type { Place } from '../files/place.js';
import { bordersOf } from './borders.js';
import type { Extent } from './extent.js';
import { fill } from './fill.js';

/** The world's limit for a polygon. */
const MOST_POINTS = 4096;

/**
 * None if it has no area, and as many as it takes if it touches itself. One that crosses itself or has too many points
 * stays as it is, for the world to refuse if it is to be solid. The points are about the centre of their extent.
 */
export function simplePolygons(place: Place, points: readonly Vec2[], extent: Extent): (readonly Vec2[])[] {
  if (points.length > MOST_POINTS) return [points];
  const borders = bordersOf(place, points, extent.tolerance);
  if (borders.edges.length === 0) return [];
  return (borders.touchesItself && fill(borders, Math.max(extent.width, extent.height))) || [points];
}
