import { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { range, vec } from '../cases/support.js';
import { type Actor, check, everywhere, FLOOR, type Hero, near, oneTerrain, type Stage } from './stage.js';
import { block, outline } from './terrain.js';

const anywhere = (name: string, scene: (stage: Stage) => void) => everywhere(name, scene, oneTerrain);

function deepest(circles: Actor[]): number {
  const depths = circles.flatMap((a, i) => circles.slice(i + 1).map((b) => 16 - Math.hypot(a.x - b.x, a.y - b.y)));
  return Math.max(...depths);
}

describe('a crowd of top-down movers', () => {
  anywhere('is ploughed through, and is then apart and still', (stage) => {
    const crowd = range(36).map((i) =>
      stage.mover(17 * (i % 6), 17 * Math.floor(i / 6) + (i % 2), { radius: 8, topDown: true }),
    );
    const plough = stage.platform(-30, 20, 20, 50);
    plough.launch(90, 0);
    let before = crowd.map(({ x, y }) => vec(x, y));
    const move = () => {
      const most = Math.max(...crowd.map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y)));
      before = crowd.map(({ x, y }) => vec(x, y));
      return most;
    };
    stage.run(1.5, () => near(move(), 0, 4 + 270 * stage.dt, 'longest move'));
    plough.launch(0, 0);
    stage.run(1.5, move);
    stage.run(0.2, () => near(move(), 0, 0, 'longest move at rest'));
    check(deepest(crowd) < 0.1, `apart, not ${deepest(crowd)}`);
  });

  anywhere('that is pressed against a wall comes apart when it is let go', (stage) => {
    stage.terrain(block(100, -200, 102, 300));
    const crowd = range(16).map((i) =>
      stage.mover(17 * (i % 4), 17 * Math.floor(i / 4) + (i % 2), { radius: 8, topDown: true }),
    );
    const plough = stage.platform(-30, -100, 20, 300);
    plough.launch(80, 0);
    stage.run(1);
    plough.launch(-80, 0);
    stage.run(1.5);
    check(
      crowd.every(({ x }) => x < 92.1),
      'before the wall',
    );
    check(deepest(crowd) < 0.1, `apart, not ${deepest(crowd)}`);
  });
});

describe('a rider', () => {
  anywhere('that meets a ceiling does not sink into the one that carries it uphill', (stage) => {
    stage.terrain(FLOOR, outline([20, 500], [220, 450], [220, 500]), block(-100, 420, 300, 440));
    const [top, bottom] = [stage.hero(0, 476), stage.hero(0, 500)];
    stage.step(2);
    bottom.move(1);
    stage.run(1.5);
    check(Math.abs(top.x - bottom.x) > 15.9 || bottom.y - top.y > 23.9, 'apart');
    check(top.y > 451.9, 'under the ceiling');
  });

  anywhere('stays on one that falls or crouches', (stage) => {
    stage.terrain(FLOOR, block(-50, 400, 20, 500));
    const [top, bottom] = [stage.hero(0, 376), stage.hero(0, 400, { runSpeed: 40 })];
    stage.step(2);
    bottom.body.resize(16, 12);
    stage.run(0.5);
    near(top.feet, 388, 0.01, 'feet');
    bottom.move(1);
    stage.run(0.9);
    bottom.move(0);
    stage.run(1);
    check(top.heard.land.length <= 4, `few landings, not ${top.heard.land.length}`);
  });

  anywhere('does not take the speed of a pebble that flies past under it', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.hero(0, 400);
    const ball = stage.world.add({ pos: stage.point(-3, 402.1), radius: 2, gravityScale: 0 });
    ball.vel = vec(300 * stage.side, 0);
    stage.run(1);
    // With the ball's speed it would go 240 px before it landed.
    near(hero.x, 0, 120, 'x');
  });
});

describe('a sleeping crate on a head', () => {
  const causes: Record<string, (hero: Hero, ledge: Actor) => void> = {
    'loses its floor': (_, ledge) => ledge.body.remove(),
    'is removed': (hero) => hero.body.remove(),
    'is disabled': ({ body }) => {
      body.enabled = false;
    },
    'is teleported': ({ body }) => {
      body.pos = vec(body.pos.x + 100, 0);
    },
    crouches: ({ body }) => body.resize(16, 12),
  };
  for (const [name, cause] of Object.entries(causes)) {
    anywhere(`falls when the character ${name}`, (stage) => {
      const ledge = stage.box(0, 400, 100, 10, { type: 'static' });
      const [hero, crate] = [stage.hero(0, 400), stage.box(0, 364, 12, 12)];
      stage.run(2);
      check(crate.body.sleeping, 'asleep');
      cause(hero, ledge);
      stage.run(0.4);
      check(crate.y > 381, 'lower');
    });
  }
});

describe('a crate', () => {
  anywhere('that slides into a character at a wall leaves it whole', (stage) => {
    stage.terrain(FLOOR, block(8, 400, 10, 500));
    const hero = stage.standing(0, 500);
    const crate = stage.box(-100, 440, 60, 60, { fixedRotation: true });
    crate.launch(2000, 0);
    hero.stayGrounded(1, () => near(hero.x, 0, 0.1, 'x'));
    check(crate.x < -37, 'outside it');
  });

  anywhere('that appears in a character comes out of it', (stage) => {
    stage.terrain(FLOOR);
    const hero = stage.standing(0, 500);
    const crate = stage.box(6, 480, 20, 20);
    stage.run(2);
    check(Math.abs(crate.x - hero.x) > 17.4 || hero.feet < 480.6, 'apart');
  });

  anywhere('is pushed along a moving platform', (stage) => {
    const deck = stage.platform(0, 500, 600, 10, { vel: vec(-100 * stage.side, -50) });
    const hero = stage.hero(0, 500, { runSpeed: 60 });
    const crate = stage.box(30, 480, 20, 20, { vel: deck.body.vel });
    stage.run(0.5);
    hero.move(1);
    hero.stayGrounded(2);
    check(hero.x - deck.x > 60, `pushed, not ${hero.x - deck.x}`);
    near(crate.x - hero.x, 18, 2, 'ahead');
  });

  anywhere('under two characters holds both', (stage) => {
    stage.terrain(FLOOR);
    const crate = stage.box(0, 480, 60, 20);
    const heroes = [stage.hero(-20, 480), stage.hero(20, 480)];
    stage.run(0.5);
    heroes[0].move(1);
    heroes[1].stayGrounded(2);
    near(crate.x, 0, 1, 'x');
  });

  anywhere('on a raft is pushed without the raft running off', (stage) => {
    stage.terrain(FLOOR);
    const base = stage.box(0, 490, 100, 10, { friction: 0.1 });
    stage.box(30, 470, 20, 20, { friction: 1 });
    const hero = stage.hero(0, 490, { pushMass: 100 });
    hero.move(1);
    stage.run(1);
    check(base.x < 30, `the base stays, not at ${base.x}`);
  });

  anywhere('that is a cart is not driven by pushing on its wall from inside', (stage) => {
    stage.terrain(FLOOR);
    const shapes = [
      { type: 'box', width: 60, height: 6 },
      { type: 'box', width: 4, height: 30, offset: vec(28 * stage.side, -18) },
    ] as const;
    const cart = stage.world.add({ pos: stage.point(0, 497), shapes: [...shapes] });
    stage.hero(0, 494).move(1);
    stage.run(3);
    near(cart.pos.x, stage.point(0, 0).x, 20, 'x');
  });
});

it('plays alike in metres', () => {
  const ends = [100, 1].map((meter) => {
    const u = meter / 100;
    const world = new World({ pixelsPerMeter: meter });
    const tiles = [Array(40).fill(0), range(40).map((i) => (i === 10 ? 2 : Number(i > 10))), Array(40).fill(1)];
    world.addTileGrid({ tileSize: 16 * u, tiles, kinds: { 2: { vertices: [vec(0, 1), vec(1, 0), vec(1, 1)] } } });
    const crate = world.add({ pos: vec(240 * u, 6 * u), width: 20 * u, height: 20 * u });
    const hero = world.addPlatformer({ pos: vec(20 * u, 20 * u), width: 16 * u, height: 24 * u });
    hero.input.move = 1;
    for (const _ of range(150)) world.step();
    return [hero.pos.x / u, hero.pos.y / u, crate.pos.x / u];
  });
  expect(ends[0][2]).toBeGreaterThan(350);
  for (const i of range(3)) expect(Math.abs(ends[1][i] - ends[0][i])).toBeLessThan(1);
});
