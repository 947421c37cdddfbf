import { range, seededRandom } from '../cases/support.js';
import { check, everywhere, type Stage } from './stage.js';
import { block, outline } from './terrain.js';

function play(stage: Stage, round: number): void {
  const { side, rate, tileSize, origin } = stage.variant;
  const random = seededRandom(104_729 * (3 * rate + tileSize) + side + origin + round);
  stage.terrain(
    block(-2, 306, 258, 308),
    block(-2, 500, 258, 502),
    block(-2, 308, 0, 500),
    block(256, 308, 258, 500),
    outline([192, 500], [256, 436], [256, 500]),
    block(96, 496, 128, 500),
  );
  const machines = range(3).map((i) =>
    stage.platform(64 * (i + 1), 420, random(10, 90), random(4, 30), { oneWay: i === 0 }),
  );
  for (const i of range(4)) stage.box(40 + 50 * i, 380, random(6, 30), random(6, 30));
  const heroes = range(4).map((i) => stage.hero(30 + 60 * i, 340, { width: 10 + 3 * i }));
  const movers = range(4).map((i) => stage.mover(30 + 60 * i, 360, { radius: 8, topDown: i > 1 }));
  for (const _ of range(12)) {
    for (const { body } of machines) body.moveTo(stage.point(random(0, 256), random(308, 500)), random(-1, 1), 0.4);
    for (const mover of movers) mover.launch(random(-300, 300), random(-100, 400));
    for (const hero of heroes) {
      hero.move(random(-1, 1));
      hero.body.input.jump = random(0, 1) < 0.5;
    }
    stage.run(0.3, () => {
      for (const { body, x, y, feet } of [...heroes, ...movers]) {
        const room = Math.min(x - body.width / 2, 256 - x - body.width / 2, 500 - feet, feet - body.height - 308);
        check(room > -0.1, `${body.kind} in the room, not at (${x}, ${y})`);
      }
    });
  }
}

for (const round of [0, 80, 120]) {
  everywhere(`no platform, crate or crowd sends a character into a thin wall, in round ${round}`, (stage) =>
    play(stage, round),
  );
}
