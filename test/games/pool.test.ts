import type { Body, Vec2 } from 'carom';
import { expect, it, onTestFinished } from 'vitest';
import { Pool, TOP_SPEED } from '../../playground/games/pool/rules.js';
import { BALL_RADIUS } from '../../playground/games/pool/table.js';
import { distance, length, rotate, seededRandom, vec } from '../cases/support.js';
import { contains } from './referee.js';

/** The cloth and its cushions. */
const TABLE = { x: -422, y: -222, width: 844, height: 444 };

function newGame(): Pool {
  const game = new Pool();
  onTestFinished(() => game.world.destroy());
  return game;
}

/** Plays a shot to its end, and returns what went wrong. */
function play(game: Pool, angle: number, power: number): string[] {
  const faults: string[] = [];
  let energy = (power * TOP_SPEED) ** 2;
  game.shoot(angle, power);
  for (let step = 0; game.rolling && step < 15 * 60; step++) {
    game.world.step();
    const balls = [...game.balls.keys()];
    const now = balls.reduce((sum, { vel }) => sum + length(vel) ** 2, 0);
    if (now > energy * 1.001 + 1) faults.push(`step ${step}: energy rose from ${energy} to ${now}`);
    if (!balls.every(({ pos }) => contains(TABLE, pos))) faults.push(`step ${step}: off the table`);
    energy = now;
  }
  if (game.rolling) faults.push('still rolling');
  const balls = [...game.balls.keys()];
  const overlap = (a: Body, b: Body) => a !== b && distance(a.pos, b.pos) < 2 * BALL_RADIUS - 1;
  if (balls.some((a) => balls.some((b) => overlap(a, b)))) faults.push('balls overlap at rest');
  return faults;
}

it.each([0, 0.004, -0.015])('a break at %f rad scatters the rack', (angle) => {
  const game = newGame();
  const rack = [...game.balls.keys()].slice(1).map((ball) => ({ ball, start: { ...ball.pos } }));
  expect(play(game, angle, 1)).toEqual([]);
  const moved = rack.filter(({ ball, start }) => distance(ball.pos, start) > 2 * BALL_RADIUS);
  expect(moved.length).toBeGreaterThanOrEqual(12);
});

it('a bot plays Pool for 1,000 shots, each of which first meets the ball that its preview shows', () => {
  const random = seededRandom(1);
  let [shots, cleared] = [0, 0];
  while (shots < 1000) {
    const game = newGame();
    for (; shots < 1000 && !game.cleared; shots++) {
      const { cueBall } = game;
      const targets = [...game.balls.keys()].filter((ball) => ball !== cueBall);
      const { pos } = targets[Math.floor(random(0, targets.length))];
      const angle = Math.atan2(pos.y - cueBall.pos.y, pos.x - cueBall.pos.x) + random(-0.04, 0.04);
      const expected = game.preview(angle)?.body;
      const met: Body[] = [];
      const stop = cueBall.on('hit', ({ b }) => met.push(b));
      // A graze within the engine's tolerance of half a pixel may go either way.
      const grazes = ({ x, y }: Vec2, reach: number) =>
        Math.abs(Math.abs(rotate(vec(x - cueBall.pos.x, y - cueBall.pos.y), -angle).y) - reach) < 0.5;
      const headOn =
        targets.includes(expected) &&
        !targets.some((ball) => grazes(ball.pos, 2 * BALL_RADIUS)) &&
        !game.cushions.shapes.some(({ vertices }) => vertices.some((corner) => grazes(corner, BALL_RADIUS)));

      expect(play(game, angle, random(0.4, 1)), `shot ${shots}`).toEqual([]);
      if (headOn) expect(met[0]?.id, `shot ${shots}`).toBe(expected.id);
      stop();
    }
    if (game.cleared) cleared++;
  }
  expect(cleared).toBeGreaterThan(0);
});
