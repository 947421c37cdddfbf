import { describe, it } from 'vitest';
import { addBox, addFloor, createWorld, run, vec } from '../cases/support.js';
import { check, everywhere, FLOOR, JUMP, near, oneTerrain } from './stage.js';
import { block } from './terrain.js';

const UPRIGHT = { fixedRotation: true };

describe('a platformer and a crate', () => {
  everywhere('it pushes one of three times its mass, and is stopped by a heavier', (stage) => {
    stage.terrain(FLOOR);
    const [light, heavy] = [stage.box(40, 468, 32, 32, { mass: 5.9 }), stage.box(-140, 468, 32, 32, { mass: 6.1 })];
    const [strong, weak] = [stage.standing(0, 500, { mass: 2 }), stage.standing(-180, 500, { mass: 2 })];
    strong.move(1);
    weak.move(1);
    strong.stayGrounded(1.5, () => check(light.x - strong.x > 22.5, 'little overlap'));
    check(light.x > 80, 'the light crate has moved');
    near(heavy.x, -140, 0.5, 'x of the heavy crate');
    near(weak.x, -164, 0.5, 'x behind the heavy crate');
  });

  it.each([0.4, 0.5, 1, 2, 2.9])('it pushes one of %d times its mass equally far at any step rate', (ratio) => {
    const distances = [30, 60, 120, 144, 240].map((stepRate) => {
      const world = createWorld({ stepRate });
      addFloor(world);
      const crate = addBox(world, 24, 484, 32, 32, { mass: 2 * ratio });
      const hero = world.addPlatformer({ pos: vec(0, 488), width: 16, height: 24, mass: 2 });
      run(world, stepRate / 2);
      hero.input.move = 1;
      run(world, stepRate);
      return crate.pos.x - 24;
    });
    check(Math.min(...distances) > 32, 'the crate has moved by its own width');
    // A push acts from the next step on, which may cost the run of one step at 180 px/s.
    near(Math.max(...distances), Math.min(...distances), 180 / 30, `the longest of ${distances}`);
  });

  everywhere('a crate that it pushes stays out of a wall', (stage) => {
    stage.terrain(FLOOR, block(128, 372, 130, 500));
    const crate = stage.box(60, 468, 32, 32);
    const hero = stage.standing(0, 500, { pushMass: 1000 });
    hero.move(1);
    hero.stayGrounded(2, () => check(crate.x < 113.5 && crate.x - hero.x > 22.5, 'little overlap'));
    near(crate.x, 112, 0.5, 'x of the crate');
    near(crate.y, 484, 0.5, 'y of the crate');
  });

  everywhere('it lands on one, stands still there, and jumps off to the full height', (stage) => {
    stage.terrain(FLOOR);
    const crate = stage.box(0, 468, 32, 32);
    const hero = stage.hero(3, 440);
    stage.run(0.5);
    hero.stayGrounded(1.5, () => near(hero.feet, 468, 0.5, 'feet'));
    near(hero.x, 3, 0.1, 'x');
    check(hero.body.ground?.body === crate.body, 'the crate is its ground');
    hero.press();
    near(hero.rise(0.5), JUMP.height, 1, 'height');
  });

  everywhere('it rides one that slides', (stage) => {
    stage.terrain(FLOOR);
    const sled = stage.box(0, 484, 64, 16, { ...UPRIGHT, friction: 0, mass: 50 });
    const hero = stage.standing(0, 484);
    sled.launch(100, 0);
    hero.stayGrounded(1, () => near(hero.x, sled.x, 0.5, 'x'));
    check(sled.x > 90, 'the sled has slid');
  });

  everywhere('one that falls on its head rests there, and falls when it has walked away', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500);
    const crate = stage.box(0, 430, 12, 12, { ...UPRIGHT, friction: 0 });
    hero.stayGrounded(2, () => near(hero.feet, 500, 0, 'feet'));
    near(crate.y, 470, 0.5, 'y on the head');
    hero.move(1);
    stage.run(0.8);
    near(crate.y, 494, 0.5, 'y on the floor');
  });

  everywhere('a fast ball bounces off it', (stage) => {
    stage.terrain(FLOOR);
    stage.standing(0, 500, { mass: 1000 });
    const ball = stage.world.add({ pos: stage.point(-200, 488), radius: 2, gravityScale: 0, restitution: 1 });
    ball.vel = vec(6000 * stage.side, 0);
    stage.run(0.1);
    near(ball.vel.x * stage.side, -6000, 60, 'vx');
  });
});

describe('the weight of a platformer', () => {
  everywhere('tilts a see-saw, which was asleep, toward its end', (stage) => {
    stage.terrain(FLOOR);
    const plank = stage.box(0, 470, 200, 8);
    stage.world.addJoint({ type: 'revolute', a: plank.body, anchor: stage.point(0, 474) });
    stage.run(1);
    const hero = stage.hero(70, 469);
    stage.run(2);
    // The lower corner of the plank's end is on the floor.
    const tilt = Math.asin(26 / Math.hypot(100, 4)) - Math.atan(4 / 100);
    near(plank.body.angle * stage.side, tilt, 0.02, 'angle');
    check(hero.body.ground?.body === plank.body, 'still on the plank');
  });

  everywhere(
    'is in proportion to its mass',
    (stage) => {
      const loads = [1, 3].map((mass) => {
        const pan = stage.box(100 * mass, 400, 60, 10, { mass: 5, gravityScale: 0 });
        const [anchor, axis] = [stage.point(100 * mass, 405), vec(0, 1)];
        const joint = stage.world.addJoint({ type: 'prismatic', a: pan.body, anchor, axis, spring: { frequency: 2 } });
        stage.hero(100 * mass, 400, { mass });
        return joint;
      });
      stage.run(3);
      check(loads[0].translation > 0.5, 'the spring is pressed');
      near(loads[1].translation / loads[0].translation, 3, 0.3, 'ratio of the two loads');
    },
    oneTerrain,
  );
});
