import { describe } from 'vitest';
import { vec } from '../cases/support.js';
import { check, everywhere, FLOOR, type Hero, INSTANT, JUMP, near, oneTerrain, type Stage } from './stage.js';
import { block } from './terrain.js';

const CLIFF = block(-128, 500, 0, 564);

const expectJumps = (hero: Hero, kinds: string) => check(hero.jumps === kinds, `jumps "${kinds}", not "${hero.jumps}"`);

function onFloor(stage: Stage, def?: Parameters<Stage['hero']>[2]): Hero {
  stage.terrain(FLOOR);
  return stage.standing(0, 500, def);
}

/** A hero that has run off a cliff in the last step. */
function offCliff(stage: Stage, def?: Parameters<Stage['hero']>[2]): Hero {
  const hero = stage.standing(-20, 500, def);
  hero.move(1);
  stage.until(1, () => !hero.grounded);
  return hero;
}

describe('a jump', () => {
  everywhere('reaches jumpHeight after jumpTime, with one event of each kind', (stage) => {
    const hero = onFloor(stage);
    hero.press();
    stage.step();
    check(!hero.grounded && hero.body.ground === null, 'airborne in the first step');
    near(stage.dt + stage.until(1, () => hero.vy >= 0), JUMP.time, stage.dt + 1e-6, 'time to the apex');
    near(500 - hero.feet, JUMP.height, 0.5, 'height');
    stage.run(1);
    expectJumps(hero, 'ground');
    check(hero.heard.leaveGround.length === 1 && hero.heard.land.length === 1, 'one leaveGround and one land');
    near(hero.feet, 500, 0, 'feet');
  });

  everywhere('follows new settings, and not the gravity of the world', (stage) => {
    const hero = onFloor(stage);
    stage.world.gravity = vec(300, 50);
    Object.assign(hero.body, { jumpHeight: 130, jumpTime: 0.5 });
    hero.press();
    near(hero.rise(1.5), 130, 0.5, 'height');
    near(hero.x, 0, 0, 'x');
  });

  everywhere('that is pressed and released between two steps rises 40% of the height', (stage) => {
    const hero = onFloor(stage);
    hero.tap();
    near(hero.rise(1), 0.4 * JUMP.height, 0.5, 'height');
    expectJumps(hero, 'ground');
  });

  everywhere('grows with the time that the button is held', (stage) => {
    const hero = onFloor(stage);
    for (const held of [1 / 30, 0.1, 0.2, 0.3]) {
      hero.press();
      const before = hero.rise(held);
      hero.release();
      const speed = JUMP.speed - JUMP.gravity * held;
      const expected = (JUMP.speed ** 2 - speed ** 2) / (2 * JUMP.gravity) + speed ** 2 / (2 * 2.5 * JUMP.gravity);
      near(before + hero.rise(0.8), expected, 0.5, `height after ${held} s`);
    }
  });

  everywhere('is not repeated while the button is held', (stage) => {
    const hero = onFloor(stage, { airJumps: 1 });
    hero.press();
    stage.run(2);
    expectJumps(hero, 'ground');
  });

  everywhere('is made again for a release and a press between two steps', (stage) => {
    const hero = onFloor(stage);
    hero.press();
    stage.run(1);
    hero.release();
    hero.press();
    near(hero.rise(1), JUMP.height, 0.5, 'height');
  });

  everywhere('beside a wall that it is pressed against is as high and as long as any other', (stage) => {
    stage.terrain(FLOOR, block(64, 308, 128, 500));
    const [free, pressed] = [stage.standing(-100, 500), stage.standing(56, 500)];
    pressed.move(1);
    free.press();
    pressed.press();
    stage.run(1, () => near(pressed.feet, free.feet, 0.01, 'feet'));
    check(pressed.heard.hitCeiling.length === 0, 'no ceiling');
  });
});

describe("a spring's launch", () => {
  const height = 500 ** 2 / (2 * JUMP.gravity);

  everywhere('by velocity or by impulse is not cut by the released button', (stage) => {
    const hero = onFloor(stage, { mass: 3 });
    hero.launch(0, -500);
    near(hero.rise(1.5), height, 0.5, 'height by velocity');
    hero.body.applyImpulse(vec(0, -1500));
    near(hero.rise(1.5), height, 0.5, 'height by impulse');
    expectJumps(hero, '');
  });

  everywhere('is not cut when it comes in the middle of a jump', (stage) => {
    const hero = onFloor(stage);
    hero.tap();
    stage.run(0.1);
    hero.launch(0, -500);
    near(hero.rise(1), height, 0.5, 'height');
  });
});

describe('a fall', () => {
  everywhere('takes the time, and lands at the speed, that fallGravity gives', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.hero(0, 300, { maxFallSpeed: Infinity });
    const gravity = 1.5 * JUMP.gravity;
    const time = stage.until(1, () => hero.grounded);
    near(time, Math.sqrt((2 * 200) / gravity), stage.dt, 'time');
    near(hero.heard.land[0]?.speed, Math.sqrt(2 * 200 * gravity), gravity * stage.dt, 'speed of landing');
    near(hero.vy, 0, 0, 'vy');
  });

  everywhere(
    'is capped at maxFallSpeed',
    (stage) => {
      const hero = stage.hero(0, 0);
      stage.run(0.5, () => check(hero.vy <= 320, 'no faster than 320 px/s'));
      const feet = hero.feet;
      stage.run(1);
      near(hero.feet - feet, 320, 0.1, 'fall in a second');
    },
    oneTerrain,
  );

  everywhere(
    'is scaled by gravityScale, and at 0 stops for a dash or a ladder',
    (stage) => {
      const [light, climber] = [stage.hero(0, 0), stage.hero(100, 0)];
      light.body.gravityScale = 0.25;
      climber.body.gravityScale = 0;
      climber.launch(0, -50);
      stage.run(0.5);
      near(light.vy, 0.25 * 1.5 * JUMP.gravity * 0.5, 0.1, 'vy at a quarter');
      near(climber.feet, -25, 0.01, 'feet at none');
    },
    oneTerrain,
  );

  for (const oneWay of [false, true]) {
    everywhere(`at 5,000 px/s stops on a ${oneWay ? 'one-way' : 'solid'} floor 1 px thick`, (stage) => {
      stage.terrain(block(-64, 500, 256, 501, { oneWay }));
      const heroes = [0, 1, 2, 3, 4].map((i) => stage.hero(32 * i, 17 * i, { maxFallSpeed: Infinity }));
      for (const hero of heroes) hero.launch(0, 5000);
      stage.run(0.2);
      for (const hero of heroes) near(hero.feet, 500, 0.001, 'feet');
    });
  }
});

describe('coyote time', () => {
  everywhere('allows a full jump in the last step of 0.1 s after the ground has gone', (stage) => {
    stage.terrain(CLIFF);
    const hero = offCliff(stage);
    stage.step(stage.steps(0.1) - 1);
    hero.press();
    near(hero.rise(0.6), JUMP.height, 0.5, 'height');
    expectJumps(hero, 'coyote');
  });

  everywhere('allows none a step later', (stage) => {
    stage.terrain(CLIFF);
    const hero = offCliff(stage);
    stage.run(0.1);
    hero.press();
    stage.run(0.3);
    expectJumps(hero, '');
  });

  everywhere('gives no second jump, after one from the ground or from the air', (stage) => {
    stage.terrain(CLIFF);
    const [late, prompt] = [offCliff(stage), stage.hero(-100, 500)];
    stage.step();
    stage.run(0.2, () => {
      late.tap();
      prompt.tap();
    });
    expectJumps(late, 'coyote');
    expectJumps(prompt, 'ground');
  });

  everywhere('is cleared by a launch', (stage) => {
    const hero = onFloor(stage);
    hero.launch(0, -400);
    stage.step();
    hero.press();
    stage.run(0.3);
    expectJumps(hero, '');
  });

  everywhere('is cleared by a drop', (stage) => {
    stage.terrain({ ...CLIFF, oneWay: true });
    const hero = stage.standing(-50, 500);
    hero.drop();
    hero.press();
    stage.run(0.3);
    expectJumps(hero, '');
  });
});

describe('a press before landing', () => {
  for (const [late, kinds] of [[0, 'ground'] as const, [1, ''] as const]) {
    everywhere(`${late ? 'is forgotten a step after' : 'jumps in the last step of'} 0.1 s`, (stage) => {
      stage.terrain(FLOOR);
      const scout = stage.hero(100, 400);
      // A jump can begin in the step after the one that lands.
      const firstChance = stage.steps(stage.until(1, () => scout.grounded)) + 1;
      const hero = stage.hero(0, 400);
      stage.step(firstChance - stage.steps(0.1) - late);
      hero.press();
      stage.run(2);
      expectJumps(hero, kinds);
    });
  }

  everywhere('that was released again gives a short jump', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.hero(0, 400);
    stage.until(1, () => hero.feet > 488);
    hero.tap();
    stage.until(0.1, () => hero.grounded);
    near(hero.rise(0.5), 0.4 * JUMP.height, 0.5, 'height');
  });

  everywhere('is not needed on the ground: with both times at 0 a press still jumps', (stage) => {
    const hero = onFloor(stage, { jumpBufferTime: 0, coyoteTime: 0 });
    hero.press();
    stage.step();
    expectJumps(hero, 'ground');
  });
});

describe('air jumps', () => {
  const tapThrice = (hero: Hero) => {
    for (const _ of [1, 2, 3]) {
      hero.tap();
      hero.stage.run(1 / 15);
    }
  };

  everywhere('are counted, and refilled by landing', (stage) => {
    const hero = onFloor(stage, { airJumps: 1 });
    tapThrice(hero);
    stage.run(1);
    tapThrice(hero);
    expectJumps(hero, 'ground air ground air');
  });

  everywhere(
    'rise the full height, however fast the fall',
    (stage) => {
      const hero = stage.standing(0, stage.platform(0, 0, 50, 10).y - 5, { airJumps: 1 });
      hero.body.pos = stage.point(200, 0);
      stage.run(0.5);
      hero.press();
      near(hero.rise(0.6), JUMP.height, 0.5, 'height');
    },
    oneTerrain,
  );

  everywhere('come after a coyote jump', (stage) => {
    stage.terrain(CLIFF);
    const hero = offCliff(stage, { airJumps: 1 });
    tapThrice(hero);
    expectJumps(hero, 'coyote air');
  });

  everywhere('come after a wall jump, and neither a wall nor a launch refills them', (stage) => {
    stage.terrain(FLOOR, block(64, 116, 128, 500));
    const hero = stage.standing(56, 500, { ...INSTANT, airJumps: 1, wallJump: true, jumpBufferTime: 0 });
    hero.move(1);
    hero.launch(0, -700);
    for (const _ of [1, 2]) {
      stage.run(0.2);
      stage.until(1, () => hero.wall === 1 && hero.vy > 0);
      hero.move(0);
      tapThrice(hero);
      hero.launch(0, -200);
      hero.move(1);
    }
    expectJumps(hero, 'wall air wall');
  });
});

describe('at a wall', () => {
  const WALL = block(64, -12, 128, 500);

  everywhere('with wallJump off, holding into it neither slows a fall nor gives a jump', (stage) => {
    stage.terrain(WALL);
    const [free, pressed] = [stage.hero(0, 50), stage.hero(56, 50)];
    pressed.move(1);
    stage.run(1, () => {
      near(pressed.feet, free.feet, 0.01, 'feet');
      check(pressed.wall === 1 && !pressed.grounded, 'on the wall and not grounded');
      pressed.tap();
    });
    expectJumps(pressed, '');
  });

  everywhere('with wallJump on, it slides at wallSlideSpeed and kicks off at wallJumpSpeed', (stage) => {
    stage.terrain(WALL);
    const hero = stage.hero(56, 150, { wallJump: true });
    hero.move(1);
    stage.run(0.3);
    const feet = hero.feet;
    stage.run(1, () => near(hero.vy, 80, 0.01, 'vy'));
    near(hero.feet - feet, 80, 0.1, 'slide in a second');
    hero.press();
    stage.step();
    expectJumps(hero, 'wall');
    near(hero.vx, -260, 0.01, 'vx');
    check(hero.vy < -200 && hero.wall === 0, 'rising, and off the wall');
  });

  everywhere('with wallJump on, a jump from the floor is a full, plain one', (stage) => {
    stage.terrain(FLOOR, WALL);
    const hero = stage.standing(56, 500, { wallJump: true });
    hero.move(1);
    stage.run(0.1);
    hero.press();
    near(hero.rise(0.5), JUMP.height, 0.5, 'height');
    expectJumps(hero, 'ground');
  });
});
