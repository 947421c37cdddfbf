import { range, seededRandom } from '../cases/support.js';
import { check, everywhere, Stage } from './stage.js';
import { block, outline, type Piece } from './terrain.js';

/** A closed room, 512 by 256 px, with a random piece or none in each of its 64 px cells. */
function level(seed: number): Piece[] {
  const random = seededRandom(seed);
  const walls = [
    block(-64, 180, 576, 244),
    block(-64, 500, 576, 564),
    block(-64, 244, 0, 500),
    block(512, 244, 576, 500),
  ];
  const furniture = range(24).flatMap((cell) => {
    const [left, top] = [64 * (cell % 8), 308 + 64 * Math.floor(cell / 8)];
    const [right, bottom] = [left + 64, top + 64];
    const choices = [
      block(left, top, right, bottom),
      block(left, bottom - 3, right, bottom),
      block(left + 16, top, right - 16, top + 40),
      block(left, top + 32, right, top + 36, { oneWay: true, layer: 'ledge' }),
      outline([left, bottom], [right, top], [right, bottom]),
      outline([left, top + 32], [right, bottom], [left, bottom]),
      outline([left, top], [right, top], [left, top + 32]),
      outline([left, bottom], [left + 32, top], [right, bottom]),
    ];
    return choices[Math.floor(random(0, 16))] ?? [];
  });
  return [...walls, ...furniture];
}

/** Plays at random, checks the state after each step, and returns what happened. */
function play(stage: Stage, seed: number): string {
  const random = seededRandom(seed);
  stage.terrain(...level(seed));
  const heroes = range(4).map((i) =>
    stage.hero(64 + 128 * i, 290, { width: 10 + 3 * i, airJumps: i % 2, wallJump: i > 1 }),
  );
  for (const _ of range(40)) {
    for (const hero of heroes) {
      const { input } = hero.body;
      if (random(0, 1) < 0.4) hero.move(Math.max(-1, Math.min(1, random(-2, 2))));
      input.jump = random(0, 1) < 0.5;
      input.down = random(0, 1) < 0.2;
      if (random(0, 1) < 0.05) hero.launch(random(-2000, 2000), random(-1000, 1000));
      if (random(0, 1) < 0.05) hero.body.resize(hero.body.width, random(10, 30));
    }
    stage.run(0.1, () => {
      for (const { body, x, y, vx, vy } of heroes) {
        check(Number.isFinite(vx + vy) && x > 0 && x < 512 && y > 244 && y < 500, 'finite and in the room');
        const inside = { type: 'box', width: body.width - 0.1, height: body.height - 0.1 } as const;
        const overlaps = stage.world.queryShape(inside, body.pos, { layers: ['default'], exclude: body });
        if (overlaps.length > 0) throw new Error(`seed ${seed}: one at (${x}, ${y}) overlaps ${overlaps[0].kind}`);
      }
    });
  }
  for (const { heard, grounded } of heroes) {
    check(heard.land.length - heard.leaveGround.length === Number(grounded), 'lands and leaves come in turn');
  }
  check(
    heroes.some((hero) => hero.jumps !== ''),
    'some jumps',
  );
  return JSON.stringify([stage.world.hash(), heroes.map((hero) => [hero.jumps, hero.heard.land])]);
}

everywhere('random input in a random level leaves a finite state and no overlap, and replays exactly', (stage) => {
  const { side, rate, tileSize, origin } = stage.variant;
  const seed = 7919 * (3 * rate + tileSize) + side + origin;
  const again = new Stage(stage.variant);
  try {
    check(play(stage, seed) === play(again, seed), 'the same replay');
  } finally {
    again.world.destroy();
  }
});
