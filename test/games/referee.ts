import type { Body, Rect, Vec2, World } from 'carom';
import { toLocal } from '../cases/joint-support.js';
import { distance } from '../cases/support.js';

const STUCK_STEPS = 5 * 60;
/** A ball that stays this near to one place is stuck, even if it rattles. */
const STUCK_RANGE = 15;

/** A paddle or flipper, and the stretch of its own x axis that lies inside it. */
export interface Bat {
  body: Body;
  from: number;
  to: number;
}

interface Track {
  rest: Vec2;
  restingSince: number;
  /** Where the ball was in the frame of each bat. */
  local: Vec2[];
}

/** After every step, notes any ball that is off the table, has crossed or entered a bat or has stuck. */
export function referee(world: World, table: Rect, bats: Bat[], balls: () => Iterable<Body | undefined>): string[] {
  const faults: string[] = [];
  const tracks = new WeakMap<Body, Track>();
  world.on('afterStep', () => {
    for (const ball of balls()) {
      if (!ball) continue;
      const pos = { ...ball.pos };
      const fault = (what: string) => faults.push(`step ${world.stepCount}: ${what} at ${pos.x}, ${pos.y}`);
      const local = bats.map(({ body }) => toLocal(body, pos));
      const track = tracks.get(ball) ?? { rest: pos, restingSince: world.stepCount, local };

      if (!contains(table, pos)) fault('off the table');
      if (bats.some((bat, i) => crosses(bat, track.local[i], local[i]))) fault('through a bat');
      if (bats.some(({ body }) => world.queryPoint(pos).includes(body))) fault('inside a bat');
      if (distance(pos, track.rest) > STUCK_RANGE) Object.assign(track, { rest: pos, restingSince: world.stepCount });
      if (world.stepCount - track.restingSince === STUCK_STEPS) fault('stuck');
      tracks.set(ball, { ...track, local });
    }
  });
  return faults;
}

export function contains({ x, y, width, height }: Rect, point: Vec2): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

function crosses({ from, to }: Bat, before: Vec2, after: Vec2): boolean {
  if (before.y < 0 === after.y < 0) return false;
  const x = before.x + ((after.x - before.x) * before.y) / (before.y - after.y);
  return x >= from && x <= to;
}
