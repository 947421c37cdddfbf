import { describe } from 'vitest';
import { check, everywhere, FLOOR, type Hero, INSTANT, JUMP, near } from './stage.js';
import { block, outline } from './terrain.js';

/** Ends at x = 0, 8 px above the head of a hero on the floor. */
const EAVE = block(-128, 404, 0, 468);

function expectBump(hero: Hero): void {
  hero.press();
  check(hero.rise(0.6) <= 8.01, 'no higher than the ceiling');
  near(hero.heard.hitCeiling.length, 1, 0, 'number of hitCeiling events');
}

describe('a head that clips a corner', () => {
  for (const overlap of [1, 4]) {
    everywhere(`by ${overlap} px is moved round it, and the jump is whole`, (stage) => {
      stage.terrain(FLOOR, EAVE);
      const hero = stage.standing(8 - overlap, 500);
      hero.press();
      near(hero.rise(0.5), JUMP.height, 0.5, 'height');
      near(hero.x, 8, 0.1, 'x');
      near(hero.heard.hitCeiling.length, 0, 0, 'number of hitCeiling events');
    });
  }

  everywhere('by 5 px bumps', (stage) => {
    stage.terrain(FLOOR, EAVE);
    const hero = stage.standing(3, 500);
    expectBump(hero);
    near(hero.x, 3, 0, 'x');
  });

  everywhere('is not moved against the direction of travel', (stage) => {
    stage.terrain(FLOOR, EAVE);
    const hero = stage.standing(7, 500, { ...INSTANT, runSpeed: 20 });
    hero.move(-1);
    expectBump(hero);
  });

  everywhere('is not moved into a wall', (stage) => {
    stage.terrain(FLOOR, EAVE, block(15, 372, 64, 500));
    const hero = stage.standing(5, 500);
    expectBump(hero);
    check(hero.x <= 7.01, 'out of the wall');
  });

  everywhere('bumps when cornerCorrection is 0', (stage) => {
    stage.terrain(FLOOR, EAVE);
    expectBump(stage.standing(7, 500, { cornerCorrection: 0 }));
  });

  everywhere('is unlike feet that clip one, which land on it', (stage) => {
    stage.terrain(EAVE);
    const hero = stage.hero(7, 350);
    stage.run(0.6);
    near(hero.feet, 404, 0.001, 'feet');
    near(hero.x, 7, 0, 'x');
  });
});

describe('a ceiling', () => {
  everywhere('takes the upward speed, reports once with its tile, and lets go at once', (stage) => {
    const grid = stage.tiles(FLOOR, block(-128, 372, 128, 436));
    const hero = stage.standing(1, 500, { ...INSTANT, maxFallSpeed: Infinity });
    hero.press();
    stage.until(0.4, () => hero.body.ceiling);
    near(hero.feet, 460, 0.01, 'feet');
    near(hero.vy, 0, 0, 'vy');
    const time = stage.until(1, () => hero.grounded);
    near(time, Math.sqrt((2 * 40) / (1.5 * JUMP.gravity)), stage.dt, 'time to fall');
    const [{ body, tile }, ...others] = hero.heard.hitCeiling;
    check(body === grid && others.length === 0 && !hero.body.ceiling, 'one event, from the grid');
    near(tile?.row, grid.tileAt(stage.point(1, 435))?.row ?? -1, 0, 'row');
  });

  everywhere('that is bumped between two tiles names the one over the middle of the head', (stage) => {
    const grid = stage.tiles(FLOOR, block(-128, 372, 128, 436));
    const hero = stage.standing(3, 500);
    hero.press();
    stage.run(0.5);
    near(hero.heard.hitCeiling[0]?.tile?.column, grid.tileAt(stage.point(3, 435))?.column ?? -1, 0, 'column');
  });

  everywhere('does not slow a running jump', (stage) => {
    stage.terrain(FLOOR, block(-128, 404, 256, 468));
    const hero = stage.standing(0, 500, INSTANT);
    hero.move(1);
    hero.press();
    stage.run(0.5, () => near(hero.vx, 180, 0.01, 'vx'));
    near(hero.x, 90, 0.1, 'x');
  });

  for (const amount of [0, 1, -1]) {
    everywhere(`that slopes does not hold a jump with a move of ${amount}`, (stage) => {
      stage.terrain(FLOOR, outline([-192, 340], [64, 340], [64, 468]));
      const hero = stage.standing(0, 500, { runSpeed: 40 });
      hero.move(amount);
      hero.press();
      stage.step();
      stage.until(JUMP.time + 0.3, () => hero.grounded);
      near(hero.heard.hitCeiling.length, 1, 0, 'number of hitCeiling events');
    });
  }
});

describe('a step', () => {
  const step = (height: number) => block(64, 500 - height, 384, 500);

  everywhere('of 4 px is climbed with no loss of speed or ground', (stage) => {
    stage.terrain(FLOOR, step(4));
    const hero = stage.standing(0, 500, INSTANT);
    hero.move(1);
    hero.stayGrounded(1, (time) => near(hero.x, 180 * time, 0.1, 'x'));
    near(hero.feet, 496, 0.001, 'feet');
  });

  everywhere('of 4 px is climbed at a crawl, from rest against it', (stage) => {
    stage.terrain(FLOOR, step(4));
    const hero = stage.standing(56, 500);
    hero.move(0.05);
    hero.stayGrounded(0.5);
    near(hero.feet, 496, 0.001, 'feet');
  });

  everywhere('of 5 px blocks', (stage) => {
    stage.terrain(FLOOR, step(5));
    const hero = stage.standing(0, 500);
    hero.move(1);
    hero.stayGrounded(1, () => near(hero.feet, 500, 0, 'feet'));
    near(hero.x, 56, 0.01, 'x');
  });

  everywhere('needs headroom, but no more than the step takes', (stage) => {
    const tunnel = (x: number, room: number) => [block(x, 498, x + 128, 500), block(x - 64, 436, x + 128, 498 - room)];
    stage.terrain(FLOOR, ...tunnel(64, 23), ...tunnel(384, 24));
    const [blocked, free] = [stage.standing(20, 500), stage.standing(340, 500)];
    blocked.move(1);
    free.move(1);
    stage.run(0.7);
    near(blocked.x, 56, 0.01, 'x under the low ceiling');
    near(free.feet, 498, 0.001, 'feet under the high ceiling');
  });

  everywhere('is not climbed from the air', (stage) => {
    stage.terrain(block(64, 436, 128, 500));
    const hero = stage.hero(0, 438);
    hero.body.gravityScale = 0;
    hero.move(1);
    stage.run(1);
    near(hero.x, 56, 0.01, 'x');
    near(hero.feet, 438, 0, 'feet');
  });

  everywhere('down of 4 px is taken on the ground', (stage) => {
    stage.terrain(FLOOR, step(4));
    const hero = stage.standing(100, 496);
    hero.move(-1);
    hero.stayGrounded(0.6);
    near(hero.feet, 500, 0, 'feet');
  });

  everywhere('down of 16 px is a fall', (stage) => {
    stage.terrain(FLOOR, step(16));
    const hero = stage.standing(100, 484);
    hero.move(-1);
    stage.until(1, () => !hero.grounded);
    const time = stage.until(1, () => hero.grounded);
    near(time, Math.sqrt((2 * 16) / (1.5 * JUMP.gravity)), stage.dt, 'time in the air');
  });

  everywhere('down is not taken by a small launch or a small jump, which leave the ground', (stage) => {
    stage.terrain(FLOOR);
    const [launched, hopper] = [stage.standing(0, 500), stage.standing(50, 500, { jumpHeight: 3 })];
    launched.launch(0, -70);
    hopper.press();
    stage.step();
    check(!launched.grounded && !hopper.grounded, 'both airborne');
  });
});
