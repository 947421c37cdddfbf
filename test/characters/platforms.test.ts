import { describe } from 'vitest';
import { check, everywhere, FLOOR, INSTANT, JUMP, near, oneTerrain, type Stage } from './stage.js';
import { block } from './terrain.js';

const anywhere = (name: string, scene: (stage: Stage) => void) => everywhere(name, scene, oneTerrain);

describe('a moving platform', () => {
  for (const [vx, vy] of [
    [97, 0],
    [0, -130],
    [0, 450],
    [-170, 110],
  ]) {
    for (const oneWay of [false, true]) {
      anywhere(`at (${vx}, ${vy}), reversing, ${oneWay ? 'one-way' : 'solid'}, carries with no slip`, (stage) => {
        const platform = stage.platform(0, 300, 100, 20, { oneWay });
        const hero = stage.standing(10, 300);
        for (const direction of [1, -1, 1, 1, -1]) {
          platform.launch(direction * vx, direction * vy);
          hero.stayGrounded(2, () => {
            near(hero.x - platform.x, 10, 0.1, 'offset');
            near(hero.feet, platform.y - 10, 0.1, 'feet');
          });
        }
        check(hero.body.ground?.body === platform.body, 'the platform is its ground');
        check(hero.heard.leaveGround.length + hero.heard.land.length === 0, 'no events');
      });
    }
  }

  anywhere('is walked on at run speed, in its own frame', (stage) => {
    const platform = stage.platform(0, 300, 600, 20);
    const hero = stage.standing(0, 300, INSTANT);
    platform.launch(-120, -60);
    hero.move(1);
    hero.stayGrounded(1);
    near(hero.x - platform.x, 180, 0.5, 'offset');
  });

  anywhere('that is a turning wheel carries along its rim', (stage) => {
    const wheel = stage.world.add({ type: 'kinematic', pos: stage.point(0, 1500), radius: 1000 });
    const hero = stage.standing(0, 500);
    wheel.angularVel = 0.06 * stage.side;
    hero.stayGrounded(1);
    near(hero.x, 1000 * Math.sin(0.06), 0.5, 'x');
  });

  anywhere('that tilts one way and the other carries round its pivot', (stage) => {
    const plank = stage.platform(0, 300, 400, 20);
    const hero = stage.standing(150, 300);
    for (const [spin, seconds] of [
      [0.4, 1],
      [-0.4, 2],
      [0.4, 1],
    ]) {
      plank.body.angularVel = spin * stage.side;
      hero.stayGrounded(seconds);
      const angle = plank.body.angle * stage.side;
      // A box stands on a corner, which is 8 px from its middle.
      near(hero.x, 150 * Math.cos(angle) + 10 * Math.sin(angle), 1.5, 'x');
    }
    near(hero.feet, 300, 0.1, 'feet');
  });

  anywhere('gives its sideways speed to a jump', (stage) => {
    const platform = stage.platform(0, 300, 100, 20);
    const hero = stage.standing(0, 300, { airControl: 0 });
    platform.launch(150, 0);
    stage.run(0.2);
    hero.press();
    stage.run(0.5);
    near(hero.vx, 150, 0.1, 'vx');
    near(hero.x - platform.x, 0, 150 * stage.dt + 0.1, 'offset');
  });

  anywhere('gives its sideways speed to one who walks off', (stage) => {
    const platform = stage.platform(0, 300, 100, 20);
    const hero = stage.standing(0, 300, { airControl: 0 });
    platform.launch(150, 0);
    hero.move(1);
    stage.until(1, () => !hero.grounded);
    stage.step();
    near(hero.vx, 330, 0.1, 'vx');
  });

  anywhere('gives its upward speed to a jump, but not its downward speed', (stage) => {
    for (const speed of [-100, 100]) {
      const lift = stage.platform(speed, 300, 100, 20);
      const hero = stage.standing(speed, 300);
      lift.launch(0, speed);
      stage.run(0.2);
      hero.press();
      stage.run(0.2);
      near(hero.vy, Math.min(speed, 0) - JUMP.speed + 0.2 * JUMP.gravity, 0.5, `vy from a lift at ${speed} px/s`);
    }
  });

  anywhere('that is teleported or removed leaves its rider to fall', (stage) => {
    const [moved, removed] = [stage.platform(0, 300, 100, 20), stage.platform(200, 300, 100, 20)];
    const riders = [stage.standing(0, 300), stage.standing(200, 300)];
    moved.body.pos = stage.point(-900, 300);
    removed.body.remove();
    check(riders[1].body.ground?.body.removed !== false, 'no live body as its ground');
    stage.run(0.2);
    for (const [i, rider] of riders.entries()) {
      near(rider.x, 200 * i, 0, 'x');
      check(rider.feet > 315 && rider.heard.leaveGround.length === 1, 'falling, with one leaveGround');
    }
  });

  everywhere('slides from under a rider that a wall holds back, with no crush', (stage) => {
    stage.terrain(block(64, 372, 128, 499));
    const platform = stage.platform(0, 500, 400, 20);
    const hero = stage.standing(0, 500);
    platform.launch(100, 0);
    hero.stayGrounded(1.5);
    near(hero.x, 56, 0.01, 'x');
    check(hero.heard.crush.length === 0, 'no crush');
  });

  everywhere('that sinks through the floor leaves its rider there', (stage) => {
    stage.terrain(FLOOR);
    const lift = stage.platform(0, 450, 100, 20);
    const hero = stage.standing(0, 450);
    lift.launch(0, 130);
    hero.stayGrounded(1);
    near(hero.feet, 500, 0, 'feet');
  });
});

describe('a piston', () => {
  for (const speed of [100, 3000]) {
    everywhere(`at ${speed} px/s pushes a platformer ahead of it`, (stage) => {
      stage.terrain(FLOOR);
      const hero = stage.standing(0, 500);
      const piston = stage.platform(-20, 440, 4, 60);
      piston.launch(speed, 0);
      hero.stayGrounded(0.2, () => check(hero.x >= piston.x + 9.98, 'ahead of the piston'));
      check(hero.heard.crush.length === 0, 'no crush');
    });
  }

  everywhere('crushes it against a thin wall, and never sends it through', (stage) => {
    stage.terrain(FLOOR, block(64, 372, 66, 500));
    const hero = stage.standing(40, 500);
    const piston = stage.platform(-30, 400, 100, 100);
    piston.launch(60, 0);
    stage.run(1.5, () => {
      const room = 64 - (piston.x + 50);
      check(hero.x <= 56.01 && hero.feet <= 500.01, 'not in the wall or the floor');
      if (room > 16.1) check(hero.heard.crush.length === 0, 'no crush while there is room');
      if (room < 11) check(hero.heard.crush.length > 0, 'a crush once there is none');
    });
  });

  everywhere('that is a lift crushes it against a thin ceiling, and never sends it through', (stage) => {
    stage.terrain(block(-128, 434, 128, 436));
    const lift = stage.platform(0, 500, 100, 100);
    const hero = stage.standing(0, 500);
    lift.launch(0, -60);
    stage.run(1.5, () => {
      const room = lift.y - 50 - 436;
      check(hero.feet >= 459.99, 'not in the ceiling');
      if (room > 24.1) check(hero.heard.crush.length === 0, 'no crush while there is room');
      if (room < 19) check(hero.heard.crush.length > 0, 'a crush once there is none');
    });
  });

  for (const [overlap, crushed] of [[4, false] as const, [5, true] as const]) {
    everywhere(`that comes down on ${overlap} px of a head ${crushed ? 'crushes' : 'nudges it aside'}`, (stage) => {
      stage.terrain(FLOOR);
      const hero = stage.standing(8 - overlap, 500);
      stage.platform(-50, 370, 100, 100).launch(0, 60);
      stage.run(0.4);
      check(hero.heard.crush.length > 0 === crushed, crushed ? 'a crush' : 'no crush');
      if (!crushed) near(hero.x, 8, 0.1, 'x');
      near(hero.feet, 500, 0.01, 'feet');
    });
  }
});
