import type { ShapeDef } from '../index.js';
import type { Drawable } from './drawable.js';
import { Paths } from './paths.js';

/** A body's shapes as paths in its own frame, kept from one drawing to the next. */
export class Figure {
  readonly shapes: readonly ShapeDef[];
  readonly scale: number;
  readonly sensor: boolean;
  readonly oneWay: boolean;
  /** Absent if it is one solid, centred circle, which is drawn faster without a path. */
  readonly paths: Paths | undefined;
  /** The radius about the origin that encloses it. */
  reach = 0;

  /** The pose in the drawing under way. */
  x = 0;
  y = 0;
  angle = 0;
  /** The origin in canvas pixels. */
  canvasX = 0;
  canvasY = 0;

  constructor({ shapes, scale, sensor, oneWay }: Drawable) {
    this.shapes = shapes;
    this.scale = scale;
    this.sensor = sensor;
    this.oneWay = oneWay;
    const [first] = shapes;
    if (shapes.length === 1 && first.type === 'circle' && !first.offset && !(first.sensor ?? sensor)) {
      this.reach = scale * first.radius;
      return;
    }
    this.paths = new Paths();
    for (const shape of shapes) {
      this.reach = Math.max(this.reach, this.paths.add(shape, { x: scale, y: scale }, sensor, oneWay));
    }
  }

  get isDisc(): boolean {
    return this.paths === undefined;
  }

  shows(body: Drawable): boolean {
    const sameShapes = this.shapes === body.shapes && this.scale === body.scale && this.sensor === body.sensor;
    return sameShapes && (this.isDisc || this.oneWay === body.oneWay);
  }
}

const figures = new WeakMap<Drawable, Figure>();

export function figureOf(body: Drawable): Figure {
  let figure = figures.get(body);
  if (!figure?.shows(body)) {
    figure = new Figure(body);
    figures.set(body, figure);
  }
  return figure;
}
