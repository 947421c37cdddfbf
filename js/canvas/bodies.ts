/**
 * Bodies are sorted by colour, so that the fill style seldom changes, but each is filled on its own: a canvas has fast
 * routes for one circle or one convex path, and takes nearly twice as long over a single path that holds them all.
 */

import { Dots } from './dots.js';
import type { Drawable, DrawableGrid, DrawableSoftBody } from './drawable.js';
import { type Figure, figureOf } from './figure.js';
import { traceLine } from './outline.js';
import { EDGE, EDGE_WIDTH, PAINTS, type Paint, paintIndex } from './palette.js';
import { LINE_WIDTH, setSensorStyle } from './paths.js';
import { drawGrid } from './tiles.js';
import type { Context, View } from './view.js';

/** In canvas pixels. A body that reaches less far is too small to show an edge, or a disc its turning. */
const DETAIL_REACH = 9;

const isSoft = (body: Drawable): body is DrawableSoftBody => body.kind === 'soft';
const isGrid = (body: Drawable): body is DrawableGrid => body.kind === 'tiles';

/** A body that has a leader takes its hue. */
export function drawBodies(
  context: Context,
  view: View,
  bodies: readonly Drawable[],
  leaders: ReadonlyMap<Drawable, Drawable>,
): void {
  const batches = PAINTS.map((): Figure[] => []);
  const sensors: Figure[] = [];
  const softBodies: DrawableSoftBody[] = [];
  const dots = new Dots(view);
  for (const body of bodies) {
    if (!body.enabled) continue;
    if (isSoft(body)) {
      softBodies.push(body);
      continue;
    }
    if (isGrid(body)) {
      drawGrid(context, view, body);
      continue;
    }
    const figure = figureOf(body);
    if (!place(figure, body, view)) continue;
    batches[paintIndex(body, leaders.get(body))].push(figure);
    if (figure.paths?.sensorAreas || figure.paths?.sensorLines) sensors.push(figure);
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
      if (!figure.isDisc) drawPaths(context, view, figure, paint);
    }
  }
  dots.finish(context);
  for (const body of softBodies) drawSoftBody(context, view, body, PAINTS[paintIndex(body, leaders.get(body))]);
  drawSensors(context, view, sensors);
}

/** Gives the figure its body's pose, and tells whether any of it may be on the canvas. */
function place(figure: Figure, body: Drawable, view: View): boolean {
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
  figure.paths?.draw(context, view.zoom, paint, paint.edged && figure.reach * view.zoom >= DETAIL_REACH);
}

function drawSoftBody(context: Context, view: View, body: DrawableSoftBody, paint: Paint): void {
  context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
  context.fillStyle = paint.css;
  context.strokeStyle = EDGE;
  context.setLineDash([]);
  if (body.sensor) setSensorStyle(context, view.zoom);
  context.beginPath();
  traceLine(context, body.renderOutline(), true);
  context.fill();
  context.stroke();
}

function drawSensors(context: Context, view: View, figures: readonly Figure[]): void {
  setSensorStyle(context, view.zoom);
  for (const figure of figures) {
    enterFrame(context, view, figure);
    figure.paths?.drawSensors(context);
  }
}
