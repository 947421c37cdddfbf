/** The parts that joints are drawn with. Sizes are in canvas pixels. */

import type { Vec2 } from '../index.js';
import { EDGE, JOINT, PIN } from './palette.js';
import type { Context, View } from './view.js';

const ROD_WIDTH = 2;
const PIN_RADIUS = 2;
const COIL_RADIUS = 5;
const COIL_BENDS = 10;
const LINK_DASH = 4;
const WHEEL_RADIUS = 6;
const COG_RADII = [9, 9, 6, 6];
const COG_TEETH = 8;
const CROSS_REACH = 10;

export function drawRod(context: Context, view: View, from: Vec2, to: Vec2, coiled: boolean): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  if (length === 0) return;
  context.strokeStyle = JOINT;
  context.lineWidth = ROD_WIDTH / view.zoom;
  context.beginPath();
  context.moveTo(from.x, from.y);
  for (let bend = 0; coiled && bend < COIL_BENDS; bend++) {
    const along = (bend + 0.5) / COIL_BENDS;
    const aside = (bend % 2 === 0 ? COIL_RADIUS : -COIL_RADIUS) / (view.zoom * length);
    context.lineTo(from.x + along * dx - aside * dy, from.y + along * dy + aside * dx);
  }
  context.lineTo(to.x, to.y);
  context.stroke();
}

export function drawPin(context: Context, view: View, { x, y }: Vec2, square: boolean): void {
  const radius = PIN_RADIUS / view.zoom;
  context.fillStyle = PIN;
  context.strokeStyle = EDGE;
  context.lineWidth = 1 / view.zoom;
  context.beginPath();
  if (square) context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/** A thin dashed line, for a tie that is no rod or rope. */
export function drawLink(context: Context, view: View, from: Vec2, to: Vec2): void {
  context.strokeStyle = JOINT;
  context.lineWidth = 1 / view.zoom;
  context.setLineDash([LINK_DASH / view.zoom]);
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
  context.setLineDash([]);
}

export function drawWheel(context: Context, view: View, { x, y }: Vec2): void {
  context.beginPath();
  context.arc(x, y, WHEEL_RADIUS / view.zoom, 0, 2 * Math.PI);
  paintMetal(context, view);
}

export function drawCog(context: Context, view: View, { x, y }: Vec2, angle: number): void {
  const corners = COG_TEETH * COG_RADII.length;
  context.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const radius = COG_RADII[corner % COG_RADII.length] / view.zoom;
    const direction = angle + (2 * Math.PI * corner) / corners;
    context.lineTo(x + radius * Math.cos(direction), y + radius * Math.sin(direction));
  }
  context.closePath();
  paintMetal(context, view);
}

export function drawCrosshair(context: Context, view: View, { x, y }: Vec2): void {
  const reach = CROSS_REACH / view.zoom;
  context.strokeStyle = JOINT;
  context.lineWidth = ROD_WIDTH / view.zoom;
  context.beginPath();
  context.arc(x, y, WHEEL_RADIUS / view.zoom, 0, 2 * Math.PI);
  context.moveTo(x - reach, y);
  context.lineTo(x + reach, y);
  context.moveTo(x, y - reach);
  context.lineTo(x, y + reach);
  context.stroke();
}

/** With a light rim, so that it shows on a static body, which is the same grey. */
function paintMetal(context: Context, view: View): void {
  context.fillStyle = JOINT;
  context.strokeStyle = PIN;
  context.lineWidth = 1 / view.zoom;
  context.fill();
  context.stroke();
}
