import { expect, it } from 'vitest';
import { Breakout, COURT, PADDLE } from '../../playground/games/breakout/rules.js';
import { seededRandom } from '../cases/support.js';
import { referee } from './referee.js';

it('a bot plays Breakout for 1,000 hits of the paddle', () => {
  const random = seededRandom(1);
  let [hits, bestLevel, games] = [0, 0, 0];
  for (; hits < 1000 && games < 200; games++) {
    const game = new Breakout();
    const { world, paddle } = game;
    const bat = { body: paddle, from: -PADDLE.length / 2, to: PADDLE.length / 2 };
    // A lost ball falls a little below the court.
    const faults = referee(world, { ...COURT, height: COURT.height + 15 }, [bat], () => game.balls);
    let error = 0;
    paddle.on('contactBegin', () => {
      hits++;
      // Now and then it misses, or catches the ball with the paddle's very end.
      error = random(-62, 62);
    });
    while (game.lives > 0 && hits < 1000 && world.stepCount < 100_000) {
      if (game.balls.size === 0) error = 0;
      game.serve();
      const [lowest] = [...game.balls].sort((a, b) => b.pos.y - a.pos.y);
      game.steering.aim(lowest.pos.x + error);
      world.step();
    }
    expect(faults).toEqual([]);
    expect(game.score).toBeGreaterThan(0);
    bestLevel = Math.max(bestLevel, game.level);
    world.destroy();
  }
  expect(hits).toBeGreaterThanOrEqual(1000);
  expect(bestLevel).toBeGreaterThan(1);
});
