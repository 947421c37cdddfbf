import { describe } from 'vitest';
import { check, everywhere, FLOOR, type Hero, INSTANT, near, oneTerrain } from './stage.js';
import { block } from './terrain.js';

/** Checks that the hero goes from its present speed to `speed` at a steady `rate`, within one step. */
function expectRamp(hero: Hero, speed: number, rate: number): void {
  const expected = Math.abs(speed - hero.vx) / rate;
  const time = hero.stage.until(2, () => Math.abs(hero.vx - speed) < 0.01);
  near(time, expected, hero.stage.dt + 1e-6, `time to reach ${speed} px/s`);
}

describe('a platformer that runs', () => {
  everywhere('for ten seconds never stalls or leaves the ground, and has its feet exactly on the floor', (stage) => {
    stage.terrain(block(-64, 500, 1920, 564));
    const hero = stage.standing(0, 500);
    hero.move(1);
    stage.run(0.2);
    let x = hero.x;
    hero.stayGrounded(10, () => {
      near(hero.x - x, 180 * stage.dt, 0.01, 'stride');
      near(hero.vx, 180, 0.01, 'vx');
      near(hero.feet, 500, 0, 'feet');
      check(hero.wall === 0 && !hero.body.ceiling, 'no wall or ceiling');
      x = hero.x;
    });
    check(hero.heard.leaveGround.length + hero.heard.land.length === 0, 'no events');
  });

  everywhere('goes at a speed in proportion to analogue input', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500);
    for (const amount of [0.5, 1, 0.1, -0.25, 0]) {
      hero.move(amount);
      stage.run(0.2);
      near(hero.vx, 180 * amount, 0.01, `vx at ${amount}`);
    }
  });

  everywhere('reaches top speed, and stops, in 0.09 s', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500);
    hero.move(1);
    expectRamp(hero, 180, 2000);
    hero.move(0);
    expectRamp(hero, 0, 2000);
  });

  everywhere('takes acceleration and deceleration apart, and as they are changed', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500, { acceleration: 400 });
    hero.move(1);
    expectRamp(hero, 180, 400);
    hero.body.runSpeed = 300;
    expectRamp(hero, 300, 400);
    hero.body.deceleration = 900;
    hero.move(0);
    expectRamp(hero, 0, 900);
  });

  everywhere('starts, turns and stops in one step when both are infinite', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500, INSTANT);
    for (const amount of [1, 1, -1, 0, 0]) {
      const x = hero.x;
      hero.move(amount);
      stage.step();
      near(hero.vx, 180 * amount, 0.01, 'vx');
      near(hero.x - x, 180 * amount * stage.dt, 0.01, 'stride');
    }
  });

  everywhere('loses a launch above its run speed by degrees', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500);
    for (const amount of [1, 0]) {
      hero.move(amount);
      hero.launch(600, 0);
      expectRamp(hero, 180 * amount, 2000);
    }
  });

  everywhere('stops flush against a wall, tells its side, and leaves it freely', (stage) => {
    stage.terrain(FLOOR, block(64, 372, 128, 500));
    const hero = stage.standing(0, 500);
    hero.move(1);
    hero.stayGrounded(0.5);
    hero.stayGrounded(0.2, () => {
      near(hero.x, 56, 0.01, 'x');
      near(hero.vx, 0, 0, 'vx');
      near(hero.wall, 1, 0, 'wall');
    });
    hero.move(-1);
    expectRamp(hero, -180, 2000);
    near(hero.wall, 0, 0, 'wall after leaving');
  });

  everywhere('on a belt is carried when idle, and adds its own speed', (stage) => {
    stage.terrain({ ...FLOOR, surfaceSpeed: 60 });
    const hero = stage.standing(0, 500);
    for (const amount of [0, 1, -1]) {
      hero.move(amount);
      stage.run(0.3);
      const x = hero.x;
      hero.stayGrounded(1);
      near(hero.x - x, 60 + 180 * amount, 0.5, `travel in a second at ${amount}`);
    }
  });
});

describe('in the air', () => {
  everywhere(
    'acceleration and deceleration are multiplied by airControl',
    (stage) => {
      const hero = stage.hero(0, 0);
      hero.move(1);
      expectRamp(hero, 180, 2000 * 0.65);
      hero.move(0);
      expectRamp(hero, 0, 2000 * 0.65);
    },
    oneTerrain,
  );

  everywhere(
    'an airControl of 0 leaves the speed alone, even with infinite acceleration',
    (stage) => {
      const hero = stage.hero(0, 0, { ...INSTANT, airControl: 0 });
      hero.launch(100, 0);
      hero.move(-1);
      stage.run(0.5);
      near(hero.vx, 100, 0.01, 'vx');
    },
    oneTerrain,
  );
});
