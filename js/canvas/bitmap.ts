// Rasterises small discs without the canvas.

/** Discs are placed to a quarter of a pixel, and sized to an eighth. */
const PHASES = 4;
const RADIUS_STEPS = 8;
const OPAQUE = 255;

/** The pixels of a disc, as offsets from the one that holds its centre. */
interface Stamp {
  inside: Int32Array;
  rim: Int32Array;
  rimAlphas: Uint8Array;
}

/** An image in memory on which small discs are stamped. */
export class Bitmap {
  readonly width: number;
  readonly height: number;
  readonly #context: OffscreenCanvasRenderingContext2D | null;
  readonly #image: ImageData;
  readonly #pixels: Int32Array;
  readonly #stamps: (Stamp | undefined)[] = [];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.#context = new OffscreenCanvas(width, height).getContext('2d');
    this.#image = new ImageData(width, height);
    this.#pixels = new Int32Array(this.#image.data.buffer);
  }

  clear(rows: number): void {
    this.#pixels.fill(0, 0, rows * this.width);
  }

  /** The disc must lie a pixel inside the bitmap. Where two rims meet, the more opaque wins. */
  stamp(x: number, y: number, radius: number, colour: number): void {
    const size = Math.round(radius * RADIUS_STEPS);
    const fineX = Math.round(x * PHASES);
    const fineY = Math.round(y * PHASES);
    const phaseX = fineX % PHASES;
    const phaseY = fineY % PHASES;
    const key = (size * PHASES + phaseY) * PHASES + phaseX;
    this.#stamps[key] ??= makeStamp(phaseX / PHASES, phaseY / PHASES, size / RADIUS_STEPS, this.width);
    const { inside, rim, rimAlphas } = this.#stamps[key];

    const pixels = this.#pixels;
    const centre = Math.floor(fineY / PHASES) * this.width + Math.floor(fineX / PHASES);
    for (let i = 0; i < inside.length; i++) pixels[centre + inside[i]] = (OPAQUE << 24) | colour;
    for (let i = 0; i < rim.length; i++) {
      const at = centre + rim[i];
      if (rimAlphas[i] > pixels[at] >>> 24) pixels[at] = (rimAlphas[i] << 24) | colour;
    }
  }

  /** Draws its top-left `width` by `height` pixels at (x, y). */
  drawTo(target: CanvasDrawImage, x: number, y: number, width: number, height: number): void {
    if (!this.#context) return;
    this.#context.putImageData(this.#image, 0, 0, 0, 0, width, height);
    target.drawImage(this.#context.canvas, 0, 0, width, height, x, y, width, height);
  }
}

function makeStamp(x: number, y: number, radius: number, stride: number): Stamp {
  const inside: number[] = [];
  const rim: number[] = [];
  const rimAlphas: number[] = [];
  const reach = Math.ceil(radius) + 1;
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      const coverage = radius + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y);
      if (coverage >= 1) {
        inside.push(row * stride + column);
      } else if (coverage > 0) {
        rim.push(row * stride + column);
        rimAlphas.push(OPAQUE * coverage);
      }
    }
  }
  return { inside: Int32Array.from(inside), rim: Int32Array.from(rim), rimAlphas: Uint8Array.from(rimAlphas) };
}
