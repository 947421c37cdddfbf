/**
 * A crowd of tiny discs, written pixel by pixel into one image. A canvas without a GPU spends some 3 µs on a circle
 * however small it is, which for thousands of them is most of a frame.
 */

import { Bitmap } from './bitmap.js';
import type { Paint } from './palette.js';
import type { Sprite } from './sprite.js';
import type { Context, View } from './view.js';

/** In canvas pixels. The cost grows with the area, and a larger disc is left to the canvas. */
const MAX_RADIUS = 8;
/** Copying the image pays only for a crowd that is large and dense. */
const MIN_COUNT = 1000;
const MAX_PIXELS_PER_DOT = 400;

let shared: Bitmap | undefined;

/** The one scratch image, grown to at least this size. */
function sheetOf(width: number, height: number): Bitmap | undefined {
  if (shared && shared.width >= width && shared.height >= height) return shared;
  if (typeof OffscreenCanvas === 'undefined') return undefined;
  const grown = (size: number, old = 0) => Math.max(old, 128 * Math.ceil(size / 128));
  shared = new Bitmap(grown(width, shared?.width), grown(height, shared?.height));
  return shared;
}

/** For one drawing: measure every sprite, begin, add each, and finish. */
export class Dots {
  readonly #view: View;
  #count = 0;
  /** The area that the dots cover, in canvas pixels. */
  #left = Number.POSITIVE_INFINITY;
  #top = Number.POSITIVE_INFINITY;
  #right = Number.NEGATIVE_INFINITY;
  #bottom = Number.NEGATIVE_INFINITY;
  /** Absent unless the crowd is worth it. */
  #bitmap: Bitmap | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  #isDot(sprite: Sprite): boolean {
    return sprite.isDisc && sprite.maxExtent * this.#view.zoom <= MAX_RADIUS;
  }

  measure(sprite: Sprite): void {
    if (!this.#isDot(sprite)) return;
    this.#count++;
    this.#left = Math.min(this.#left, sprite.canvasX);
    this.#top = Math.min(this.#top, sprite.canvasY);
    this.#right = Math.max(this.#right, sprite.canvasX);
    this.#bottom = Math.max(this.#bottom, sprite.canvasY);
  }

  begin(): void {
    if (this.#count < MIN_COUNT || !this.#view.conformal) return;
    const margin = MAX_RADIUS + 1;
    this.#left = Math.floor(this.#left - margin);
    this.#top = Math.floor(this.#top - margin);
    this.#right = Math.ceil(this.#right + margin);
    this.#bottom = Math.ceil(this.#bottom + margin);
    const width = this.#right - this.#left;
    const height = this.#bottom - this.#top;
    if (width * height > this.#count * MAX_PIXELS_PER_DOT) return;
    this.#bitmap = sheetOf(width, height);
    this.#bitmap?.clear(height);
  }

  /** Returns false if the sprite is left for the canvas to draw. */
  add(sprite: Sprite, paint: Paint): boolean {
    if (!this.#bitmap || !this.#isDot(sprite)) return false;
    const radius = sprite.maxExtent * this.#view.zoom;
    this.#bitmap.stamp(sprite.canvasX - this.#left, sprite.canvasY - this.#top, radius, paint.pixel);
    return true;
  }

  finish(context: Context): void {
    context.resetTransform();
    this.#bitmap?.drawTo(context, this.#left, this.#top, this.#right - this.#left, this.#bottom - this.#top);
  }
}
