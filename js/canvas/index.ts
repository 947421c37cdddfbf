/** Draws a world on a 2D canvas. It uses only the public API, and loads no WebAssembly. */

import type { World } from '../index.js';
import { drawBodies } from './bodies.js';
import { drawAabbs, drawBounds, drawContacts } from './overlays.js';
import { type Context, viewOf } from './view.js';

export interface DrawOptions {
  /** Marks each contact's point and normal. */
  contacts?: boolean;
  /** Outlines each body's bounding box. */
  aabbs?: boolean;
}

/**
 * Draws the bounds and every enabled body at its interpolated pose, in the context's current transform. It does not
 * clear the canvas, and leaves the context's settings as they were.
 *
 * Dynamic bodies are coloured and fade while they sleep, static ones are grey, kinematic ones violet, and sensors
 * translucent with a dashed edge.
 */
export function draw(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  world: World,
  options: DrawOptions = {},
): void {
  const { bodies, bounds } = world;
  const view = viewOf(context);
  if (view.zoom === 0) return;
  if (bounds) isolated(context, () => drawBounds(context, view, bounds));
  isolated(context, () => drawBodies(context, view, bodies));
  if (options.aabbs) isolated(context, () => drawAabbs(context, view, bodies));
  if (options.contacts) isolated(context, () => drawContacts(context, view, bodies));
}

/** Runs a drawing pass that neither inherits a line style nor leaves one behind. */
function isolated(context: Context, pass: () => void): void {
  context.save();
  context.lineCap = 'round';
  context.lineJoin = 'round';
  context.setLineDash([]);
  try {
    pass();
  } finally {
    context.restore();
  }
}
