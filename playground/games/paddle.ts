import type { ShapeDef } from 'carom';
import { clamp } from '../maths.js';

/** A bat along x whose upper face bulges, so that where a ball lands on it decides where the ball goes. */
export function paddleShape(length: number, bulge: number): ShapeDef {
  const round = 4;
  const vertices = Array.from({ length: 17 }, (_, i) => {
    const along = i / 8 - 1;
    return { x: along * (length / 2 - round), y: bulge * (along * along - 1) };
  });
  return { type: 'polygon', vertices, round };
}

/** Where a player wants a paddle: keys give a direction, and a pointer gives a place. The later of them counts. */
export class Steering {
  #direction = 0;
  #target: number | undefined;

  push(direction: number): void {
    this.#direction = direction;
    this.#target = undefined;
  }

  aim(target: number): void {
    this.#target = target;
  }

  /** The next place of a paddle that can travel `reach` in a step. */
  next(place: number, reach: number): number {
    if (this.#target === undefined) return place + this.#direction * reach;
    return clamp(this.#target, place - reach, place + reach);
  }
}
