import type { Body, ShapeDef } from '../index.js';
import { traceShape } from './outline.js';

/** A body's shapes as paths in its own frame, kept from one drawing to the next. */
export class Figure {
  readonly shapes: readonly ShapeDef[];
  readonly scale: number;
  readonly sensor: boolean;
  /** Whether it is one solid, centred circle, which is drawn faster without a path. */
  readonly isDisc: boolean;
  /** The radius about the origin that encloses it. */
  reach = 0;
  solids: Path2D | undefined;
  lines: Path2D | undefined;
  sensorAreas: Path2D | undefined;
  sensorLines: Path2D | undefined;

  /** The pose in the drawing under way. */
  x = 0;
  y = 0;
  angle = 0;
  /** The origin in canvas pixels. */
  canvasX = 0;
  canvasY = 0;

  constructor({ shapes, scale, sensor }: Body) {
    this.shapes = shapes;
    this.scale = scale;
    this.sensor = sensor;
    const [first] = shapes;
    if (shapes.length === 1 && first.type === 'circle' && !first.offset && !(first.sensor ?? sensor)) {
      this.isDisc = true;
      this.reach = scale * first.radius;
      return;
    }
    this.isDisc = false;
    for (const shape of shapes) {
      const [area, line] =
        (shape.sensor ?? sensor) ? (['sensorAreas', 'sensorLines'] as const) : (['solids', 'lines'] as const);
      const part = shape.type === 'polyline' ? line : area;
      this[part] ??= new Path2D();
      this.reach = Math.max(this.reach, traceShape(this[part], shape, scale));
    }
  }
}

const figures = new WeakMap<Body, Figure>();

export function figureOf(body: Body): Figure {
  let figure = figures.get(body);
  if (figure?.shapes !== body.shapes || figure.scale !== body.scale || figure.sensor !== body.sensor) {
    figure = new Figure(body);
    figures.set(body, figure);
  }
  return figure;
}
