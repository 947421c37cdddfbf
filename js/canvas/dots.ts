/**
 * A crowd of tiny discs, written pixel by pixel into one image. A canvas without a GPU spends some 3 µs on a circle
 * however small it is, which for thousands of them is most of a frame.
 */

import type { Figure } from './figure.js';
import type { Paint } from './palette.js';
import { Sheet } from './sheet.js';
import type { Context, View } from './view.js';

/** In canvas pixels. The cost grows with the area, and a larger disc is left to the canvas. */
const MAX_RADIUS = 8;
/** Copying the image pays only for a crowd that is large and dense. */
const MIN_COUNT = 1000;
const MAX_PIXELS_PER_DOT = 400;

let shared: Sheet | undefined;

/** The one scratch image, grown to at least this size. */
function sheetOf(width: number, height: number): Sheet | undefined {
  if (shared && shared.width >= width && shared.height >= height) return shared;
  if (typeof OffscreenCanvas === 'undefined') return undefined;
  const grown = (size: number, old = 0) => Math.max(old, 128 * Math.ceil(size / 128));
  shared = new Sheet(grown(width, shared?.width), grown(height, shared?.height));
  return shared;
}

/** For one drawing: survey every figure, begin, add each, and finish. */
export class Dots {
  readonly #view: View;
  #count = 0;
  /** The area that the dots cover, in canvas pixels. */
  #left = Number.POSITIVE_INFINITY;
  #top = Number.POSITIVE_INFINITY;
  #right = Number.NEGATIVE_INFINITY;
  #bottom = Number.NEGATIVE_INFINITY;
  /** Absent unless the crowd is worth it. */
  #sheet: Sheet | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  #isDot(figure: Figure): boolean {
    return figure.isDisc && figure.reach * this.#view.zoom <= MAX_RADIUS;
  }

  survey(figure: Figure): void {
    if (!this.#isDot(figure)) return;
    this.#count++;
    this.#left = Math.min(this.#left, figure.canvasX);
    this.#top = Math.min(this.#top, figure.canvasY);
    this.#right = Math.max(this.#right, figure.canvasX);
    this.#bottom = Math.max(this.#bottom, figure.canvasY);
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
    this.#sheet = sheetOf(width, height);
    this.#sheet?.clear(height);
  }

  /** Returns false if the figure is left for the canvas to draw. */
  add(figure: Figure, paint: Paint): boolean {
    if (!this.#sheet || !this.#isDot(figure)) return false;
    const radius = figure.reach * this.#view.zoom;
    this.#sheet.stamp(figure.canvasX - this.#left, figure.canvasY - this.#top, radius, paint.pixel);
    return true;
  }

  finish(context: Context): void {
    context.resetTransform();
    this.#sheet?.drawTo(context, this.#left, this.#top, this.#right - this.#left, this.#bottom - this.#top);
  }
}
