import { element, freshContext } from './dom.js';

const SAMPLES = 240;
/** The caption is the mean of this many samples, so that it can be read. */
const CAPTION_SAMPLES = 20;

/** A live plot of the latest values, from zero up. */
export class Graph {
  readonly element: HTMLElement;
  readonly #canvas = element('canvas');
  readonly #value = element('b');
  readonly #samples: number[] = [];
  readonly #unit: string;
  readonly #colour: string;

  constructor(label: string, unit: string, colour: string) {
    this.#unit = unit;
    this.#colour = colour;
    this.element = element('figure', element('figcaption', label, this.#value), this.#canvas);
  }

  push(value: number): void {
    if (this.#samples.push(value) > SAMPLES) this.#samples.shift();
  }

  render(): void {
    if (this.#samples.length === 0) return;
    const context = freshContext(this.#canvas, SAMPLES - 1, 40);
    const top = 1.25 * Math.max(...this.#samples) || 1;
    const start = SAMPLES - this.#samples.length;
    context.fillStyle = this.#colour;
    context.strokeStyle = this.#colour;
    context.lineJoin = 'round';
    context.beginPath();
    for (const [i, sample] of this.#samples.entries()) context.lineTo(start + i, 40 * (1 - sample / top));
    context.globalAlpha = 1;
    context.stroke();
    context.lineTo(SAMPLES, 40);
    context.lineTo(start, 40);
    context.globalAlpha = 0.2;
    context.fill();

    const recent = this.#samples.slice(-CAPTION_SAMPLES);
    const mean = recent.reduce((sum, sample) => sum + sample) / recent.length;
    this.#value.textContent = `${mean.toFixed(2)} ${this.#unit}`;
  }
}
