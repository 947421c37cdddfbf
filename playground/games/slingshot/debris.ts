import type { Body, BodyDef, Vec2, World } from 'carom';
import { at, seededRandom } from '../../maths.js';

export const SHARD_STEPS = 150;
const SHARD_LENGTH = 20;
const SCATTER = 90;

/** The shards of broken panes, which land on the ground and then go. */
export class Debris {
  /** Each shard, and the step in which it was made. */
  readonly shards = new Map<Body, number>();
  readonly #world: World;
  readonly #random = seededRandom();

  constructor(world: World) {
    this.#world = world;
    world.setPair('debris', 'default', { collide: false });
    world.setPair('debris', 'debris', { collide: false });
    world.on('afterStep', () => {
      for (const [shard, born] of this.shards) {
        if (world.stepCount - born < SHARD_STEPS) continue;
        shard.remove();
        this.shards.delete(shard);
      }
    });
  }

  /** Cuts the box of a definition into triangles, which carry on from its pose and velocity. */
  shatter({ pos, angle, vel = at(0, 0), ...def }: BodyDef): void {
    const box = 'shapes' in def ? def.shapes[0] : def;
    if (!('width' in box)) return;
    const scatter = () => this.#random(-SCATTER, SCATTER);
    for (const vertices of triangles(box.width, box.height)) {
      const motion = { vel: at(vel.x + scatter(), vel.y + scatter()), angularVel: scatter() / 8 };
      this.shards.set(this.#world.add({ pos, angle, vertices, ...motion, layer: 'debris' }), this.#world.stepCount);
    }
  }
}

function triangles(width: number, height: number): Vec2[][] {
  const rows = Math.ceil(height / SHARD_LENGTH);
  const corner = (side: number, row: number) => at((side * width) / 2, (row / rows - 0.5) * height);
  return Array.from({ length: rows }, (_, row) => [
    [corner(-1, row), corner(1, row), corner(-1, row + 1)],
    [corner(1, row), corner(1, row + 1), corner(-1, row + 1)],
  ]).flat();
}
