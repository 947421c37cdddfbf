import { expect, it } from 'vitest';
import { COURT, Match, OPTIONS, PADDLE_LENGTH, PADDLES } from '../../playground/games/pong/rules.js';
import { createWorld, seededRandom } from '../cases/support.js';
import { referee } from './referee.js';

it('a bot plays Pong for 1,000 hits of its paddle', () => {
  const random = seededRandom(1);
  const winners = new Set();
  let hits = 0;
  for (let matches = 0; hits < 1000 && matches < 200; matches++) {
    const match = new Match();
    const world = createWorld(OPTIONS);
    const bats = PADDLES.map((def) => ({ body: world.add(def), from: -PADDLE_LENGTH / 2, to: PADDLE_LENGTH / 2 }));
    const faults = referee(world, COURT, bats, () => [world.get('ball')]);
    let error = 0;
    world.on('beforeStep', ({ dt }) => match.step(world, dt));
    world.on('contactBegin', (event) => {
      match.contact(event);
      error = random(-66, 66);
    });
    while (!match.winner && world.stepCount < 100_000) {
      match.steering.player.aim((world.get('ball')?.pos.y ?? COURT.height / 2) + error);
      world.step();
    }
    expect(faults).toEqual([]);
    winners.add(match.winner);
    hits += match.returns;
  }
  expect(hits).toBeGreaterThanOrEqual(1000);
  expect(winners).toEqual(new Set(['player', 'computer']));
});
