// Sorts shapes into paths by how they are drawn: solid, one-way or sensor.

import type { ShapeDef, Vec2 } from '../index.js';
import { traceShape, traceTop } from './outline.js';
import type { Paint } from './palette.js';
import type { Context } from './view.js';

// Sizes in canvas pixels.
export const LINE_WIDTH = 3;
/** How opaque a one-way shape is below its solid top. */
const ONE_WAY_ALPHA = 0.3;

export const LOOKS = ['solids', 'lines', 'oneWayAreas', 'sensorAreas', 'sensorLines'] as const;

/** Shapes as one path for each way of drawing them. The tops of one-way shapes are among the lines. */
export class Paths {
  solids: Path2D | undefined;
  lines: Path2D | undefined;
  oneWayAreas: Path2D | undefined;
  sensorAreas: Path2D | undefined;
  sensorLines: Path2D | undefined;

  of(look: (typeof LOOKS)[number]): Path2D {
    this[look] ??= new Path2D();
    return this[look];
  }

  /** Returns how far the shape reaches from the origin. `sensor` and `oneWay` count unless it has its own. */
  add(shape: ShapeDef, scale: Vec2, sensor: boolean, oneWay: boolean): number {
    const isLine = shape.type === 'polyline';
    if (shape.sensor ?? sensor) return traceShape(this.of(isLine ? 'sensorLines' : 'sensorAreas'), shape, scale);
    if (isLine) return traceShape(this.of('lines'), shape, scale);
    if (!(shape.oneWay ?? oneWay)) return traceShape(this.of('solids'), shape, scale);
    traceTop(this.of('lines'), shape, scale);
    return traceShape(this.of('oneWayAreas'), shape, scale);
  }

  /** Draws all but the sensors. The fill style must be that of `paint` already. */
  draw(context: Context, zoom: number, paint: Paint, edged: boolean): void {
    if (this.solids) {
      context.fill(this.solids);
      if (edged) context.stroke(this.solids);
    }
    if (!this.lines) return;
    context.save();
    context.strokeStyle = paint.css;
    context.lineWidth = LINE_WIDTH / zoom;
    context.stroke(this.lines);
    context.globalAlpha *= ONE_WAY_ALPHA;
    if (this.oneWayAreas) context.fill(this.oneWayAreas);
    context.restore();
  }
}
