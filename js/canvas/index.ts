/** Draws a world on a 2D canvas, and lets a pointer drag its bodies. It uses only the public API, and loads no WebAssembly. */

import type { World } from '../index.js';
import { leadersOf } from './assemblies.js';
import { drawBodies } from './bodies.js';
import { drawJoints } from './joints.js';
import { checkOptions, type DrawOptions } from './options.js';
import { drawAabbs, drawBounds, drawContacts } from './overlays.js';
import { rememberView } from './pointer.js';
import { type Context, viewOf } from './view.js';

export { enableDragging } from './dragging.js';
export type { DrawOptions };

/**
 * Draws the bounds, the joints and every enabled body at its interpolated pose, in the context's current transform.
 * It does not clear the canvas, and leaves the context's settings as they were.
 *
 * Dynamic bodies are coloured and fade while they sleep, static ones are grey, kinematic ones violet, and sensors
 * translucent with a dashed edge. Hinged or welded bodies, as in a rope or a ragdoll, share a colour.
 */
export function draw(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  world: World,
  options: DrawOptions = {},
): void {
  checkOptions(options);
  const { bodies, bounds, joints } = world;
  const view = viewOf(context);
  if (view.zoom === 0) return;
  rememberView(context.canvas, world, view);
  if (bounds) isolated(context, () => drawBounds(context, view, bounds));
  isolated(context, () => drawBodies(context, view, bodies, leadersOf(joints)));
  if (options.joints ?? true) isolated(context, () => drawJoints(context, view, joints));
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
