/**
 * Bodies are sorted by colour, so that the fill style seldom changes, but each is filled on its own: a canvas has fast
 * routes for one circle or one convex path, and takes nearly twice as long over a single path that holds them all.
 */

import { Dots } from './dots.js';
import type { Drawable, DrawableGrid, DrawableSoftBody } from './drawable.js';
import { traceLine } from './outline.js';
import { BREAKABLE_EDGE, EDGE, EDGE_WIDTH, PAINTS, type Paint, paintIndex } from './palette.js';
import { LINE_WIDTH, type Paths } from './paths.js';
import { drawSensors, setSensorStyle } from './sensors.js';
import { type Sprite, spriteOf } from './sprite.js';
import { drawGrid } from './tiles.js';
import type { Context, View } from './view.js';

/** In canvas pixels. A body that reaches less far is too small to show an edge, or a disc its turning. */
const DETAIL_EXTENT = 9;
/** In canvas pixels. */
const PERFORATION = 4;

const isSoft = (body: Drawable): body is DrawableSoftBody => body.kind === 'soft';
const isGrid = (body: Drawable): body is DrawableGrid => body.kind === 'tiles';

/** A body in a joint island takes the hue of its root. */
export function drawBodies(
  context: Context,
  view: View,
  bodies: readonly Drawable[],
  roots: ReadonlyMap<Drawable, Drawable>,
): void {
  const batches = PAINTS.map((): Sprite[] => []);
  const sensors: [Drawable, Sprite, Paths][] = [];
  const breakables: Sprite[] = [];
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
    const sprite = spriteOf(body);
    if (!place(sprite, body, view)) continue;
    batches[paintIndex(body, roots.get(body))].push(sprite);
    if (sprite.paths?.sensorAreas || sprite.paths?.sensorLines) sensors.push([body, sprite, sprite.paths]);
    if (sprite.maxExtent * view.zoom >= DETAIL_EXTENT && Number.isFinite(body.breakImpulse)) breakables.push(sprite);
    dots.measure(sprite);
  }

  dots.begin();
  for (const [index, batch] of batches.entries()) {
    const paint = PAINTS[index];
    context.fillStyle = paint.css;
    context.strokeStyle = EDGE;
    context.lineWidth = EDGE_WIDTH / view.zoom;
    context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
    for (const sprite of batch) {
      if (sprite.isDisc && !dots.add(sprite, paint)) drawDisc(context, view, sprite, paint);
    }
    for (const sprite of batch) {
      if (!sprite.isDisc) drawPaths(context, view, sprite, paint);
    }
  }
  dots.finish(context);
  drawBreakables(context, view, breakables);
  for (const body of softBodies) drawSoftBody(context, view, body, PAINTS[paintIndex(body, roots.get(body))]);
  for (const [body, sprite, paths] of sensors) {
    enterFrame(context, view, sprite);
    drawSensors(context, view, paths, body.field, sprite);
  }
}

/** Gives the sprite its body's pose, and tells whether any of it may be on the canvas. */
function place(sprite: Sprite, body: Drawable, view: View): boolean {
  const { x, y } = body.renderPos;
  const maxExtent = sprite.maxExtent * view.zoom;
  const canvasX = view.a * x + view.c * y + view.e;
  const canvasY = view.b * x + view.d * y + view.f;
  const outside = Math.max(-canvasX, canvasX - view.width, -canvasY, canvasY - view.height);
  if (outside > maxExtent + LINE_WIDTH) return false;
  sprite.x = x;
  sprite.y = y;
  sprite.canvasX = canvasX;
  sprite.canvasY = canvasY;
  if (!sprite.isDisc || maxExtent >= DETAIL_EXTENT) sprite.angle = body.renderAngle;
  return true;
}

function enterFrame(context: Context, { a, b, c, d }: View, { angle, canvasX, canvasY }: Sprite): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  context.setTransform(a * cos + c * sin, b * cos + d * sin, c * cos - a * sin, d * cos - b * sin, canvasX, canvasY);
}

function drawDisc(context: Context, view: View, { x, y, angle, maxExtent }: Sprite, paint: Paint): void {
  context.beginPath();
  context.arc(x, y, maxExtent, 0, 2 * Math.PI);
  context.fill();
  if (!paint.edged || maxExtent * view.zoom < DETAIL_EXTENT) return;
  context.stroke();
  const spokeX = maxExtent * Math.cos(angle);
  const spokeY = maxExtent * Math.sin(angle);
  context.beginPath();
  context.moveTo(x + 0.4 * spokeX, y + 0.4 * spokeY);
  context.lineTo(x + spokeX, y + spokeY);
  context.stroke();
}

function drawPaths(context: Context, view: View, sprite: Sprite, paint: Paint): void {
  enterFrame(context, view, sprite);
  sprite.paths?.draw(context, view.zoom, paint, paint.edged && sprite.maxExtent * view.zoom >= DETAIL_EXTENT);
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

/** A perforated edge. */
function drawBreakables(context: Context, view: View, sprites: readonly Sprite[]): void {
  context.strokeStyle = BREAKABLE_EDGE;
  context.lineWidth = EDGE_WIDTH / view.zoom;
  context.setLineDash([PERFORATION / view.zoom]);
  for (const sprite of sprites) {
    enterFrame(context, view, sprite);
    if (sprite.paths?.solids) context.stroke(sprite.paths.solids);
    if (sprite.paths?.lines) context.stroke(sprite.paths.lines);
    if (!sprite.isDisc) continue;
    context.beginPath();
    context.arc(0, 0, sprite.maxExtent, 0, 2 * Math.PI);
    context.stroke();
  }
  context.setLineDash([]);
}
