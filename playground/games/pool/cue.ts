import type { Vec2 } from 'carom';
import { clamp } from '../../maths.js';
import type { Pool } from './rules.js';

/** How far a pointer pulls back for full power. */
const FULL_PULL = 220;
const CHARGE_SECONDS = 1.2;
/** A weaker shot is taken for a change of mind. */
const LEAST_POWER = 0.02;

/** Turns keys and pointers into shots. */
export class Cue {
  angle = 0;
  power = 0;
  readonly #game: Pool;
  #turn = 0;
  #turnSeconds = 0;
  #charging = false;
  #grip: Vec2 | undefined;

  constructor(game: Pool) {
    this.#game = game;
    game.world.on('beforeStep', ({ dt }) => {
      // It turns slowly at first, for fine aim.
      this.#turnSeconds += dt;
      this.angle += this.#turn * Math.min(0.05 + 2 * this.#turnSeconds ** 2, 2.5) * dt;
      if (this.#charging && !game.rolling) this.power = Math.min(this.power + dt / CHARGE_SECONDS, 1);
    });
  }

  turn(direction: number): void {
    if (Math.sign(direction) !== Math.sign(this.#turn)) this.#turnSeconds = 0;
    this.#turn = direction;
  }

  charge(held: boolean): void {
    this.#charging = held;
    if (!held) this.release();
  }

  /** Aims at a point, and takes hold of the cue there. */
  grab(point: Vec2): void {
    this.#grip = undefined;
    this.point(point);
    this.#grip = point;
  }

  /** A free pointer aims. One that holds the cue draws it back. */
  point({ x, y }: Vec2): void {
    if (this.#grip) {
      const back = (this.#grip.x - x) * Math.cos(this.angle) + (this.#grip.y - y) * Math.sin(this.angle);
      this.power = clamp(back / FULL_PULL, 0, 1);
    } else {
      const { pos } = this.#game.cueBall;
      this.angle = Math.atan2(y - pos.y, x - pos.x);
    }
  }

  release(): void {
    // Most shots are gentle, so they get most of the range.
    if (this.power > LEAST_POWER) this.#game.shoot(this.angle, this.power ** 1.5);
    this.power = 0;
    this.#grip = undefined;
  }
}
