import { expect, it, onTestFinished } from 'vitest';
import { SHARD_STEPS } from '../../playground/games/slingshot/debris.js';
import { LEVELS } from '../../playground/games/slingshot/levels.js';
import { Siege } from '../../playground/games/slingshot/rules.js';
import { TOP_SPEED } from '../../playground/games/slingshot/sling.js';
import { polar } from '../../playground/maths.js';
import { distance, only, run, runUntil, seededRandom, vec } from '../cases/support.js';

function start(level = 0): Siege {
  const game = new Siege(level);
  onTestFinished(() => game.world.destroy());
  return game;
}

const piecesOf = (game: Siege, stuff: string) =>
  [...game.pieces.keys()].filter((body) => game.pieces.get(body) === stuff);

it.each(LEVELS.map(({ name }, level) => ({ name, level })))('$name stands by itself, and can be won', ({ level }) => {
  const game = start(level);
  run(game.world, 120);
  expect([game.pieces.size, game.world.stats.awake]).toEqual([LEVELS[level].pieces.length, 0]);

  const random = seededRandom(1);
  for (let shots = 0; shots < 60 && game.state !== 'won'; shots++) {
    game.proceed();
    game.fire(polar(random(0.75, 1) * TOP_SPEED, random(-1, 0)));
    run(game.world, 200);
  }
  expect([game.state, game.targets]).toEqual(['won', 0]);
  game.proceed();
  expect([game.state, game.level]).toEqual(['playing', (level + 1) % LEVELS.length]);
});

it('is lost when the shots run out, and then sets the level up again', () => {
  const game = start();
  while (game.shotsLeft > 0) {
    runUntil(game.world, 60, () => game.loaded);
    game.fire(vec(-600, -200));
  }
  expect(game.state).toBe('playing');
  runUntil(game.world, 200, () => game.state === 'lost');
  game.proceed();
  expect([game.state, game.level, game.shotsLeft, game.targets]).toEqual(['playing', 0, 3, 3]);
});

it('sends a shot on through a pane, whose shards take its place and later go', () => {
  const game = start();
  const [pane] = piecesOf(game, 'glass');
  const { area } = pane;
  const shot = game.world.add({ pos: vec(pane.pos.x - 40, pane.pos.y), vel: vec(800, 0), radius: 15, mass: 0.5 });
  runUntil(game.world, 10, () => pane.removed);
  const shards = [...game.debris.shards.keys()];
  expect(shot.vel.x).toBeGreaterThan(700);
  expect(shards.reduce((sum, shard) => sum + shard.area, 0)).toBeCloseTo(area, 0);
  expect(Math.max(...shards.map((shard) => distance(shard.centerOfMass, pane.pos)))).toBeLessThan(45);
  run(game.world, SHARD_STEPS);
  expect(shards.filter(({ removed }) => !removed)).toEqual([]);
});

it('slows time for a blast, which throws the roof up', () => {
  const game = start();
  const keg = only(piecesOf(game, 'powder'));
  const roof = piecesOf(game, 'wood')[1];
  game.world.add({ pos: vec(keg.pos.x - 30, keg.pos.y), vel: vec(600, 0), radius: 5, mass: 0.5 });
  runUntil(game.world, 10, () => keg.removed);
  expect(game.world.timeScale).toBe(0.25);
  expect(roof.vel.y).toBeLessThan(-300);
  runUntil(game.world, 60, () => game.world.timeScale === 1);
});
