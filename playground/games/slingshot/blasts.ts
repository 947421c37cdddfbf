import type { Vec2, World } from 'carom';
import { polar } from '../../maths.js';
import { type Context, disc, ORANGE, RED, YELLOW } from '../paint.js';
import { BLAST_RADIUS } from './rules.js';

const BLAST_STEPS = 24;
const FLAMES = 11;

/** Fireballs, on the world's clock. */
export class Blasts {
  readonly #world: World;
  #blasts: { pos: Vec2; step: number }[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  add(pos: Vec2): void {
    this.#blasts.push({ pos, step: this.#world.stepCount });
  }

  draw(context: Context): void {
    const now = this.#world.stepCount;
    this.#blasts = this.#blasts.filter(({ step }) => now - step < BLAST_STEPS);
    for (const { pos, step } of this.#blasts) {
      const left = 1 - (now - step) / BLAST_STEPS;
      const reach = BLAST_RADIUS * (1 - 0.8 * left ** 3);
      context.globalAlpha = 0.25 * left;
      disc(context, pos, reach, '#fff3d0');
      context.globalAlpha = Math.min(1.6 * left, 0.9);
      [RED, ORANGE, YELLOW].forEach((colour, ring) => {
        for (let i = 0; i < FLAMES; i++) {
          const distance = reach * (0.42 - 0.14 * ring) * (0.7 + 0.15 * (i % 3));
          disc(context, polar(distance, 2.4 * i + ring, pos), (34 - 6 * ring) * Math.sqrt(left), colour);
        }
      });
    }
    context.globalAlpha = 1;
  }
}
