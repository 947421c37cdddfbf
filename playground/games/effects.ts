/** Decoration. It runs on a world's clock, so that it stops in a pause, and it never touches the game. */

import type { Body, Vec2, World } from 'carom';
import { polar } from '../maths.js';
import { type Context, disc, line } from './paint.js';

const SPARK_STEPS = 26;
const SPARKS = 9;
const TRAIL_FRAMES = 9;

export class Sparks {
  readonly #world: World;
  #bursts: { at: Vec2; colour: string; step: number }[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  burst(at: Vec2, colour: string): void {
    this.#bursts.push({ at: { ...at }, colour, step: this.#world.stepCount });
  }

  draw(context: Context): void {
    const now = this.#world.stepCount;
    this.#bursts = this.#bursts.filter(({ step }) => now - step < SPARK_STEPS);
    for (const { at, colour, step } of this.#bursts) {
      const left = 1 - (now - step) / SPARK_STEPS;
      for (let i = 0; i < SPARKS; i++) {
        disc(context, polar((18 + 3 * i) * (1 - left ** 3), step + 2.4 * i, at), 3.5 * left, colour);
      }
    }
  }
}

const trails = new WeakMap<Body, Vec2[]>();

/** A ball, with a streak through the places where it was last drawn. */
export function drawComet(context: Context, ball: Body, colour: string): void {
  const trail = [...(trails.get(ball) ?? []), { ...ball.renderPos }].slice(-TRAIL_FRAMES);
  trails.set(ball, trail);
  context.globalAlpha = 0.07;
  for (let i = 0; i < trail.length - 1; i++)
    line(context, trail.slice(i), (2 * ball.radius * (i + 2)) / trail.length, colour);
  context.globalAlpha = 1;
  disc(context, ball.renderPos, ball.radius, colour);
}
