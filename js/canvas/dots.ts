/**
 * A crowd of tiny discs, written pixel by pixel into one image. A canvas without a GPU spends some 3 µs on a circle
 * however small it is, which for thousands of them is most of a frame.
 */

import type { Figure } from './figure.js';
import type { Paint } from './palette.js';
import type { Context, View } from './view.js';

/** In canvas pixels. The cost grows with the area, and above this radius the canvas is as quick. */
const MAX_RADIUS = 6.5;
/** Copying the image pays only for a crowd that is large and dense. */
const MIN_COUNT = 1000;
const MAX_PIXELS_PER_DOT = 400;

interface Sheet {
  context: OffscreenCanvasRenderingContext2D;
  image: ImageData;
  pixels: Uint32Array;
}

let shared: Sheet | undefined;

/** The one scratch image, grown to at least this size. */
function sheetOf(width: number, height: number): Sheet | undefined {
  if (shared && shared.image.width >= width && shared.image.height >= height) return shared;
  if (typeof OffscreenCanvas === 'undefined') return undefined;
  const grown = (size: number, old = 0) => Math.max(old, 128 * Math.ceil(size / 128));
  const image = new ImageData(grown(width, shared?.image.width), grown(height, shared?.image.height));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  shared = context ? { context, image, pixels: new Uint32Array(image.data.buffer) } : undefined;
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
    this.#sheet?.pixels.fill(0, 0, height * this.#sheet.image.width);
  }

  /** Returns false if the figure is left for the canvas to draw. */
  add(figure: Figure, paint: Paint): boolean {
    if (!this.#sheet || !this.#isDot(figure)) return false;
    const { pixels, image } = this.#sheet;
    const x = figure.canvasX - this.#left - 0.5;
    const y = figure.canvasY - this.#top - 0.5;
    stamp(pixels, image.width, x, y, figure.reach * this.#view.zoom, paint.pixel);
    return true;
  }

  finish(context: Context): void {
    if (!this.#sheet) return;
    const width = this.#right - this.#left;
    const height = this.#bottom - this.#top;
    this.#sheet.context.putImageData(this.#sheet.image, 0, 0, 0, 0, width, height);
    context.resetTransform();
    context.drawImage(this.#sheet.context.canvas, 0, 0, width, height, this.#left, this.#top, width, height);
  }
}

/**
 * Opacity falls from full to none over the pixel at the rim, linearly in the squared distance, which needs no root.
 * Where two discs meet, the more opaque wins.
 */
function stamp(pixels: Uint32Array, stride: number, x: number, y: number, radius: number, colour: number): void {
  const outer = radius + 0.5;
  const slope = 255 / Math.max(2 * radius, 1);
  const left = Math.ceil(x - outer);
  const right = Math.floor(x + outer);
  const bottom = Math.floor(y + outer);
  for (let row = Math.ceil(y - outer); row <= bottom; row++) {
    const room = outer * outer - (row - y) * (row - y);
    for (let column = left, at = row * stride + left; column <= right; column++, at++) {
      const alpha = (slope * (room - (column - x) * (column - x))) | 0;
      if (alpha > pixels[at] >>> 24) pixels[at] = (Math.min(alpha, 255) << 24) | colour;
    }
  }
}
