import type { Platformer, Vec2, World } from 'carom';
import * as paint from '../paint.js';

const MAX_POINTS = 300;

/** The path of the feet through the latest jump or fall, with a dot for each step. */
export class Trace {
  #points: (Vec2 & { held: boolean })[] = [];

  constructor(world: World, hero: Platformer) {
    const feet = () => ({ x: hero.pos.x, y: hero.pos.y + hero.height / 2, held: hero.input.jump });
    let [before, wasGrounded] = [feet(), false];
    world.on('beforeStep', () => {
      [before, wasGrounded] = [feet(), hero.grounded];
    });
    world.on('afterStep', () => {
      if (wasGrounded && hero.grounded) return;
      if (wasGrounded) this.#points = [before];
      this.#points = [...this.#points, feet()].slice(-MAX_POINTS);
    });
  }

  /** How far it rose. */
  get height(): number {
    return Math.round(Math.max(0, ...this.#points.map(({ y }) => this.#points[0].y - y)));
  }

  draw(context: paint.Context): void {
    for (const point of this.#points) paint.disc(context, point, 1.1, point.held ? paint.YELLOW : paint.WHITE);
    if (this.height < 8) return;
    const apex = this.#points.reduce((a, b) => (b.y < a.y ? b : a));
    paint.label(context, `${this.height} px`, { x: apex.x, y: apex.y - 8 }, 7, paint.YELLOW);
  }
}
