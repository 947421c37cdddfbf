/**
 * Bodies are sorted by colour, so that the fill style seldom changes, but each is filled on its own: a canvas has fast
 * routes for one circle or one convex path, and takes nearly twice as long over a single path that holds them all.
 */

import type { Body, SoftBody } from '../index.js';
import { Dots } from './dots.js';
import { type Figure, figureOf } from './figure.js';
import { traceLine } from './outline.js';
import { EDGE, PAINTS, type Paint, paintIndex, SENSOR_EDGE, SENSOR_FILL } from './palette.js';
import type { Context, View } from './view.js';

// Sizes in canvas pixels.
const EDGE_WIDTH = 1.25;
const LINE_WIDTH = 3;
const DASH = 6;
/** A body that reaches less far is too small to show an edge, or a disc its turning. */
const DETAIL_REACH = 9;

const isSoft = (body: Body): body is SoftBody => body.kind === 'soft';

/** A body that has a leader takes its hue. */
export function drawBodies(
  context: Context,
  view: View,
  bodies: readonly Body[],
  leaders: ReadonlyMap<Body, Body>,
): void {
  const batches = PAINTS.map((): Figure[] => []);
  const sensors: Figure[] = [];
  const softBodies: SoftBody[] = [];
  const dots = new Dots(view);
  for (const body of bodies) {
    if (!body.enabled) continue;
    if (isSoft(body)) {
      softBodies.push(body);
      continue;
    }
    const figure = figureOf(body);
    if (!place(figure, body, view)) continue;
    batches[paintIndex(body, leaders.get(body))].push(figure);
    if (figure.sensorAreas || figure.sensorLines) sensors.push(figure);
    dots.survey(figure);
  }

  dots.begin();
  for (const [index, batch] of batches.entries()) {
    const paint = PAINTS[index];
    context.fillStyle = paint.css;
    context.strokeStyle = EDGE;
    context.lineWidth = EDGE_WIDTH / view.zoom;
    context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
    for (const figure of batch) {
      if (figure.isDisc && !dots.add(figure, paint)) drawDisc(context, view, figure, paint);
    }
    for (const figure of batch) {
      if (figure.solids || figure.lines) drawPaths(context, view, figure, paint);
    }
  }
  dots.finish(context);
  for (const body of softBodies) drawSoftBody(context, view, body, PAINTS[paintIndex(body, leaders.get(body))]);
  drawSensors(context, view, sensors);
}

/** Gives the figure its body's pose, and tells whether any of it may be on the canvas. */
function place(figure: Figure, body: Body, view: View): boolean {
  const { x, y } = body.renderPos;
  const reach = figure.reach * view.zoom;
  const canvasX = view.a * x + view.c * y + view.e;
  const canvasY = view.b * x + view.d * y + view.f;
  const outside = Math.max(-canvasX, canvasX - view.width, -canvasY, canvasY - view.height);
  if (outside > reach + LINE_WIDTH) return false;
  figure.x = x;
  figure.y = y;
  figure.canvasX = canvasX;
  figure.canvasY = canvasY;
  if (!figure.isDisc || reach >= DETAIL_REACH) figure.angle = body.renderAngle;
  return true;
}

function enterFrame(context: Context, { a, b, c, d }: View, { angle, canvasX, canvasY }: Figure): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  context.setTransform(a * cos + c * sin, b * cos + d * sin, c * cos - a * sin, d * cos - b * sin, canvasX, canvasY);
}

function drawDisc(context: Context, view: View, { x, y, angle, reach }: Figure, paint: Paint): void {
  context.beginPath();
  context.arc(x, y, reach, 0, 2 * Math.PI);
  context.fill();
  if (!paint.edged || reach * view.zoom < DETAIL_REACH) return;
  context.stroke();
  const spokeX = reach * Math.cos(angle);
  const spokeY = reach * Math.sin(angle);
  context.beginPath();
  context.moveTo(x + 0.4 * spokeX, y + 0.4 * spokeY);
  context.lineTo(x + spokeX, y + spokeY);
  context.stroke();
}

function drawPaths(context: Context, view: View, figure: Figure, paint: Paint): void {
  enterFrame(context, view, figure);
  if (figure.solids) {
    context.fill(figure.solids);
    if (paint.edged && figure.reach * view.zoom >= DETAIL_REACH) context.stroke(figure.solids);
  }
  if (figure.lines) {
    context.save();
    context.strokeStyle = paint.css;
    context.lineWidth = LINE_WIDTH / view.zoom;
    context.stroke(figure.lines);
    context.restore();
  }
}

function drawSoftBody(context: Context, view: View, body: SoftBody, paint: Paint): void {
  const { sensor } = body;
  context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
  context.fillStyle = sensor ? SENSOR_FILL : paint.css;
  context.strokeStyle = sensor ? SENSOR_EDGE : EDGE;
  context.setLineDash(sensor ? [DASH / view.zoom] : []);
  context.beginPath();
  traceLine(context, body.renderOutline(), true);
  context.fill();
  context.stroke();
}

function drawSensors(context: Context, view: View, figures: readonly Figure[]): void {
  context.fillStyle = SENSOR_FILL;
  context.strokeStyle = SENSOR_EDGE;
  context.setLineDash([DASH / view.zoom]);
  for (const figure of figures) {
    enterFrame(context, view, figure);
    if (figure.sensorAreas) {
      context.fill(figure.sensorAreas);
      context.stroke(figure.sensorAreas);
    }
    if (figure.sensorLines) context.stroke(figure.sensorLines);
  }
}
