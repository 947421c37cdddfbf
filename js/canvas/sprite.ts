// What is cached to draw one body.

import type { ShapeDef } from '../index.js';
import type { Drawable } from './drawable.js';
import { Paths } from './paths.js';

/** A body's shapes as paths in its own frame, kept from one drawing to the next. */
export class Sprite {
  readonly shapes: readonly ShapeDef[];
  readonly scale: number;
  readonly sensor: boolean;
  readonly oneWay: boolean;
  /** Absent if it is one solid, centred circle, which is drawn faster without a path. */
  readonly paths: Paths | undefined;
  /** The radius about the origin that encloses it. */
  maxExtent = 0;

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
      this.maxExtent = scale * first.radius;
      return;
    }
    this.paths = new Paths();
    for (const shape of shapes) {
      this.maxExtent = Math.max(this.maxExtent, this.paths.add(shape, { x: scale, y: scale }, sensor, oneWay));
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

const sprites = new WeakMap<Drawable, Sprite>();

export function spriteOf(body: Drawable): Sprite {
  let sprite = sprites.get(body);
  if (!sprite?.shows(body)) {
    sprite = new Sprite(body);
    sprites.set(body, sprite);
  }
  return sprite;
}
