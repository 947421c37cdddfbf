import { describe } from 'vitest';
import { radians } from '../cases/support.js';
import { check, everywhere, FLOOR, INSTANT, JUMP, near } from './stage.js';
import { block, outline } from './terrain.js';

const TAN_60 = Math.sqrt(3);

describe.each([
  ['45°', 128],
  ['1 in 2', 64],
])('on a slope of %s', (_, rise) => {
  const top = 500 - rise;
  const HILL = [
    FLOOR,
    outline([64, 500], [192, top], [192, 500]),
    block(192, top, 256, 500),
    outline([256, top], [384, 500], [256, 500]),
  ];
  /** A box rests on its uphill corner. */
  const feetAt = (x: number) => 500 - (rise / 128) * Math.max(0, Math.min(128, x + 8 - 64, 384 - (x - 8)));

  for (const runSpeed of [180, 600]) {
    everywhere(`a run at ${runSpeed} px/s keeps its speed in x and the ground, up, over and down`, (stage) => {
      stage.terrain(...HILL);
      const hero = stage.standing(0, 500, { ...INSTANT, runSpeed });
      hero.move(1);
      let x = hero.x;
      hero.stayGrounded(480 / runSpeed, () => {
        near(hero.x - x, runSpeed * stage.dt, 0.02, 'stride');
        near(hero.vx, runSpeed, 0.01, 'vx');
        near(hero.feet, feetAt(hero.x), 0.05, 'feet');
        x = hero.x;
      });
    });
  }

  everywhere('an idle platformer does not slide, and tells the normal', (stage) => {
    stage.terrain(...HILL);
    const hero = stage.hero(101, feetAt(101) - 30);
    stage.run(0.5);
    hero.stayGrounded(2, () => near(hero.x, 101, 0.01, 'x'));
    near(hero.body.ground?.normal.x, (-stage.side * rise) / Math.hypot(rise, 128), 0.001, 'normal.x');
  });

  everywhere('stopping or turning on the way up does not launch it', (stage) => {
    stage.terrain(...HILL);
    const hero = stage.standing(40, 500, INSTANT);
    for (const amount of [1, 0, 1, -1, 0]) {
      hero.move(amount);
      hero.stayGrounded(0.3);
    }
  });

  everywhere('a jump goes straight up, to the full height', (stage) => {
    stage.terrain(...HILL);
    const hero = stage.standing(101, feetAt(101));
    hero.press();
    near(hero.rise(1), JUMP.height, 0.5, 'height');
    near(hero.x, 101, 0.01, 'x');
  });

  everywhere('a wall stops it, still and grounded', (stage) => {
    stage.terrain(FLOOR, HILL[1], block(192, 244, 256, 500));
    const hero = stage.standing(40, 500);
    hero.move(1);
    hero.stayGrounded(1.2);
    hero.stayGrounded(0.3, () => {
      near(hero.x, 184, 0.01, 'x');
      near(hero.feet, top, 0.02, 'feet');
      near(hero.wall, 1, 0, 'wall');
    });
  });

  everywhere('a low ceiling stops it where its head touches, and lets it walk back', (stage) => {
    stage.terrain(FLOOR, HILL[1], block(0, 380, 64 + 4096 / rise, 444));
    const hero = stage.standing(20, 500);
    hero.move(1);
    hero.stayGrounded(1, () => check(hero.feet >= 467.98, 'head below the ceiling'));
    hero.stayGrounded(0.3, () => near(hero.x, 56 + 4096 / rise, 0.1, 'x'));
    check(hero.heard.crush.length === 0, 'no crush');
    hero.move(-1);
    hero.stayGrounded(0.7);
    near(hero.feet, 500, 0, 'feet');
  });

  everywhere('a valley holds it still, and it walks out', (stage) => {
    stage.terrain(FLOOR, outline([-128, top], [0, 500], [-128, 500]), outline([0, 500], [128, top], [128, 500]));
    const hero = stage.hero(0, 450);
    stage.run(0.5);
    hero.stayGrounded(0.5, () => near(hero.feet, 500 - rise / 16, 0.02, 'feet'));
    for (const amount of [1, -1]) {
      hero.move(amount);
      hero.stayGrounded(amount > 0 ? 0.3 : 0.7);
      check(hero.x * amount > 35, 'well up the side');
    }
  });
});

describe('a slope of 60°', () => {
  const STEEP = outline([64, 500], [192, 500 - 128 * TAN_60], [192, 500]);

  everywhere('is slid down, and gives no ground and no jump', (stage) => {
    stage.terrain(FLOOR);
    stage.solids(STEEP);
    const hero = stage.hero(150, 500 - 94 * TAN_60 - 1);
    stage.until(2, () => {
      if (hero.feet < 450) hero.tap();
      check(hero.feet > 499.9 || !hero.grounded, 'not grounded on the slope');
      return hero.grounded;
    });
    check(hero.x <= 56.1 && hero.jumps === '', 'at the foot, without a jump');
  });

  everywhere('is slid down even by one who holds toward it', (stage) => {
    stage.terrain(FLOOR);
    stage.solids(STEEP);
    const hero = stage.hero(150, 500 - 94 * TAN_60 - 1);
    hero.move(1);
    stage.until(3, () => hero.feet > 499.9);
  });

  everywhere('cannot be climbed by steps, nor by jumping again and again', (stage) => {
    stage.terrain(FLOOR);
    stage.solids(STEEP);
    const hero = stage.standing(0, 500);
    hero.move(1);
    hero.stayGrounded(1, () => near(hero.feet, 500, 0.01, 'feet'));
    stage.run(2, () => {
      hero.release();
      hero.press();
      check(hero.feet > 500 - JUMP.height - 0.5, 'no higher than one jump');
    });
  });

  everywhere('is walked once maxSlope allows it', (stage) => {
    stage.terrain(FLOOR);
    stage.solids(STEEP);
    const hero = stage.standing(0, 500, INSTANT);
    hero.body.maxSlope = radians(61);
    hero.move(1);
    hero.stayGrounded(0.8);
    near(hero.feet, 500 - (144 - 56) * TAN_60, 0.5, 'feet');
  });

  everywhere('on both sides makes a valley that holds it still, and that it can jump out of', (stage) => {
    const top = 500 - 128 * TAN_60;
    stage.solids(outline([-128, top], [0, 500], [-128, 500]), outline([0, 500], [128, top], [128, 500]));
    const hero = stage.hero(20, 400);
    stage.run(1.5);
    stage.run(0.3, () => {
      near(hero.x, 0, 0.05, 'x');
      near(hero.feet, 500 - 8 * TAN_60, 0.1, 'feet');
    });
    hero.press();
    near(hero.rise(0.5), JUMP.height, 0.5, 'height');
  });
});
