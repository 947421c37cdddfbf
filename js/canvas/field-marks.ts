/** Which way a field acts: arrows for gravity and pull, and chevrons for flow. Sizes are in canvas pixels. */

import type { Field, Vec2 } from '../index.js';
import type { Context, View } from './view.js';

const SPACING = 44;
const HEAD = 4;
const SHAFT = 14;
const WIDTH = 1.25;
const ALPHA = 0.7;
const NONE: Vec2 = { x: 0, y: 0 };

/** Where a body's origin is on the canvas, and how far the body reaches from it in the world. */
export interface Reach {
  readonly canvasX: number;
  readonly canvasY: number;
  readonly maxExtent: number;
}

/** Draws in the present stroke colour, inside `area`, which is in the context's present frame. */
export function drawFieldMarks(context: Context, view: View, area: Path2D, field: Readonly<Field>, reach: Reach): void {
  const gravity = onCanvas(view, field.gravity);
  const flow = onCanvas(view, field.drag ? field.flow : NONE);
  const { pull = 0 } = field;
  const attracts = pull !== 0 || gravity.x !== 0 || gravity.y !== 0;
  const flows = flow.x !== 0 || flow.y !== 0;
  if (!(attracts || flows) || reach.maxExtent * view.zoom < SHAFT) return;
  context.save();
  context.clip(area);
  context.resetTransform();
  context.setLineDash([]);
  context.lineWidth = WIDTH;
  context.globalAlpha *= ALPHA;
  context.beginPath();
  if (attracts) {
    forEachMark(view, reach, 0.5, (x, y) => {
      const [dx, dy] = [reach.canvasX - x, reach.canvasY - y];
      const distance = Math.hypot(dx, dy);
      const falloff = Math.min(((field.pullRadius ?? Number.POSITIVE_INFINITY) * view.zoom) / distance, 1) ** 2;
      const share = (pull * falloff * view.zoom) / distance;
      traceArrow(context, x, y, gravity.x + share * dx, gravity.y + share * dy, SHAFT);
    });
  }
  if (flows) forEachMark(view, reach, 0, (x, y) => traceArrow(context, x, y, flow.x, flow.y, 0));
  context.stroke();
  context.restore();
}

function onCanvas({ a, b, c, d }: View, { x, y }: Vec2 = NONE): Vec2 {
  return { x: a * x + c * y, y: b * x + d * y };
}

/** Visits the points in view and in reach of a lattice that moves with the body, `shift` cells off its origin. */
function forEachMark(view: View, reach: Reach, shift: number, visit: (x: number, y: number) => void): void {
  const extent = reach.maxExtent * view.zoom;
  function places(origin: number, size: number): number[] {
    const start = Math.max(origin - extent, 0) - SHAFT;
    const end = Math.min(origin + extent, size) + SHAFT;
    const first = origin + SPACING * (Math.ceil((start - origin) / SPACING - shift) + shift);
    const length = Math.min(end - first, end - start) / SPACING + 1;
    return Array.from({ length }, (_, i) => first + i * SPACING);
  }
  const columns = places(reach.canvasX, view.width);
  for (const y of places(reach.canvasY, view.height)) for (const x of columns) visit(x, y);
}

/** Centred on a point, along a direction of any length. With no shaft it is a chevron. */
function traceArrow(context: Context, x: number, y: number, dx: number, dy: number, shaft: number): void {
  const length = Math.hypot(dx, dy);
  if (length === 0) return;
  const [cos, sin] = [dx / length, dy / length];
  const ahead = Math.max(shaft, HEAD) / 2;
  const [tipX, tipY] = [x + ahead * cos, y + ahead * sin];
  context.moveTo(tipX - HEAD * (cos + sin), tipY - HEAD * (sin - cos));
  context.lineTo(tipX, tipY);
  context.lineTo(tipX - HEAD * (cos - sin), tipY - HEAD * (sin + cos));
  if (shaft === 0) return;
  context.moveTo(tipX, tipY);
  context.lineTo(tipX - shaft * cos, tipY - shaft * sin);
}
