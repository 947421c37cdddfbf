// Loose things in heaps. These scenes are held out: the engine is measured on them, and never tuned on them.

/** @import { Kit, SceneFile, SpeedCase } from '../lib/types.mjs' */

/** @type {(kit: Kit) => SpeedCase} */
const crawlers = (kit) => ({
  kind: 'speed',
  name: 'crawlers',
  about: '16 buggies with motor-driven spoked wheels, digging through a bed of 1,600 stones',
  lead: 30,
  steps: 110,
  scene() {
    const { add, box, capsule, circle, pebble, random, revolute, room, world } = kit;
    const scene = world();
    const rand = random(211);
    room(scene, 160, 20);
    for (let i = 0; i < 1600; i++) {
      const stone = i % 4 ? pebble(5 + (i % 3), rand(0.19, 0.24), rand) : circle(rand(0.16, 0.22));
      add(scene, 'dynamic', ((i % 320) - 159.5) * 0.498 + rand(-0.01, 0.01), -0.25 - 0.48 * Math.floor(i / 320), stone);
    }
    const spokes = [0, 1, 2].map((i) => capsule(0.75, 0.12, { density: 3, angle: (Math.PI * i) / 3 }));
    for (let n = 0; n < 16; n++) {
      const x = (n - 7.5) * 9.5 - 2;
      const hull = add(scene, 'dynamic', x, -3.5, box(1.5, 0.25, { density: 4 }));
      for (const axle of [x - 1.3, x + 1.3]) {
        const wheel = add(scene, 'dynamic', axle, -3.3, spokes);
        revolute(scene, hull, wheel, axle, -3.3, { motor: { speed: 2.5, maxTorque: 120 } });
      }
    }
    return scene;
  },
  check(run) {
    const runs = run.scene.joints.map(({ a }) => run.pose(a).x - run.scene.bodies[a].x);
    return [
      kit.contained(run, 160, 20),
      // The tips of the spokes cover 5.1 m in the time.
      { name: 'median run m', value: kit.median(runs), min: 1, max: 5.1 },
      kit.meanHeight(run, 0.65, 1.3),
      ...kit.jointsIntact(run, 0.02, 0.1),
      ...kit.overlap(run, 8, 100),
    ];
  },
});

/** @type {(kit: Kit) => SpeedCase} */
const stairs = (kit) => ({
  kind: 'speed',
  name: 'stairs',
  about: '2,000 bouncy beans, wedges and balls cascading down ten flights of stairs',
  lead: 20,
  steps: 120,
  scene() {
    const { add, box, capsule, circle, pebble, random, room, world } = kit;
    const scene = world();
    const rand = random(212);
    const bouncy = { restitution: 0.75, friction: 0.2 };
    room(scene, 200, 40, bouncy);
    for (let column = 0; column < 200; column++) {
      const [x, height] = [column - 99.5, 0.6 * Math.abs((column % 40) - 19.5)];
      add(scene, 'static', x, -height / 2, box(0.5, height / 2, bouncy));
      for (let i = 0; i < 10; i++) {
        const r = rand(0.25, 0.38);
        const shapes = [capsule(0.55 * r, 0.45 * r, bouncy), pebble(3, r, rand, bouncy), circle(0.8 * r, bouncy)];
        const thrown = { angle: rand(-3, 3), vx: rand(-1.5, 1.5) };
        add(scene, 'dynamic', x + rand(-0.1, 0.1), -height - 1 - i, shapes[(column + i) % 3], thrown);
      }
    }
    return scene;
  },
  // The stairs' mean height is 6 m. The bodies' starts at 11.5 m, and no bounce may raise it.
  check: (run) => [kit.contained(run, 200, 40), kit.meanHeight(run, 5, 10), ...kit.overlap(run, 10, 150)],
});

/** @type {(kit: Kit) => SpeedCase} */
const tetrominoes = (kit) => ({
  kind: 'speed',
  name: 'tetrominoes',
  about: '600 pieces of four squares each, dropping askew into 20 wells',
  lead: 40,
  steps: 110,
  scene() {
    const { add, box, random, room, world } = kit;
    const scene = world();
    const rand = random(213);
    room(scene, 180, 30);
    for (let i = 1; i < 20; i++) add(scene, 'static', 9 * i - 90, -10, box(0.3, 10));
    // Each digit is a cell of a grid that is four wide and two high.
    const pieces = ['0123', '1256', '0125', '0124', '0126', '1245', '0156'].map((cells) =>
      [...cells].map(Number).map((cell) => box(0.2, 0.2, { x: 0.4 * (cell % 4) - 0.6, y: cell < 4 ? -0.2 : 0.2 })),
    );
    for (let n = 0; n < 600; n++) {
      const [well, i] = [Math.floor(n / 30), n % 30];
      const [x, y] = [9 * well - 85.5 + ((i % 4) - 1.5) * 2 + rand(-0.1, 0.1), -1 - 1.8 * Math.floor(i / 4)];
      add(scene, 'dynamic', x, y, pieces[Math.floor(rand(0, 7))], { angle: rand(-3, 3), vy: 2 });
    }
    return scene;
  },
  // Packed without a gap, the pieces would have a mean height of 1.14 m.
  check: (run) => [kit.contained(run, 180, 30), kit.meanHeight(run, 1.14, 2.8), ...kit.overlap(run, 8, 100)],
});

/** @type {(kit: Kit) => SpeedCase} */
const lifts = (kit) => ({
  kind: 'speed',
  name: 'lifts',
  about: '90 moving platforms, each carrying a bonded stack of 18 crates with two barrels on top',
  lead: 10,
  steps: 120,
  scene() {
    const { add, box, circle, random, world } = kit;
    const scene = world();
    const rand = random(214);
    for (let n = 0; n < 90; n++) {
      const [x, y] = [((n % 15) - 7) * 14, -14 * Math.floor(n / 15)];
      const moving = { vx: rand(-1.5, 1.5), vy: rand(-1.5, 1.5) };
      add(scene, 'kinematic', x, y + 0.2, box(3, 0.2), { ...moving, w: rand(-0.04, 0.04) });
      for (let row = 0; row < 4; row++) {
        const count = 5 - (row % 2);
        for (let i = 0; i < count; i++) {
          const crate = box(rand(0.42, 0.49), 0.3, { density: rand(0.5, 2) });
          add(scene, 'dynamic', x + i - (count - 1) / 2, y - 0.3 - 0.6 * row, crate, moving);
        }
      }
      for (const dx of [-0.5, 0.5]) add(scene, 'dynamic', x + dx, y - 3.2, circle(0.35), moving);
    }
    return scene;
  },
  check(run) {
    // No platform tilts by more than 0.09 rad, which is far short of the angle of friction.
    const slips = run.dynamic.flatMap((i) => {
      const [body, lift] = [run.scene.bodies[i], i - (i % 21)];
      if (body.shapes[0].type !== 'box') return [];
      const { x, y } = run.pose(i);
      const [nowX, nowY] = kit.toLocal(run.pose(lift), x, y);
      const [thenX, thenY] = kit.toLocal(run.scene.bodies[lift], body.x, body.y);
      return [Math.hypot(nowX - thenX, nowY - thenY)];
    });
    return [{ name: 'furthest slip m', value: Math.max(...slips), max: 0.15 }, ...kit.overlap(run, 5, 50)];
  },
});

/** @type {(kit: Kit) => SpeedCase} */
const asteroids = (kit) => ({
  kind: 'speed',
  name: 'asteroids',
  about: 'two weightless swarms of 1,200 spinning rocks meeting head on, with 100 fast shots among them',
  lead: 10,
  steps: 120,
  scene() {
    const { add, circle, pebble, random, world } = kit;
    const scene = world({ gravity: 0 });
    const rand = random(215);
    const rock = { friction: 0.4, restitution: 0.2 };
    for (const side of [-1, 1]) {
      for (let i = 0; i < 1200; i++) {
        const [x, y] = [side * (1 + 1.5 * Math.floor(i / 100)), ((i % 100) - 49.5) * 1.5 + rand(-0.1, 0.1)];
        const drifting = { vx: -side * rand(4, 7), vy: rand(-1, 1), w: rand(-2, 2) };
        add(scene, 'dynamic', x, y, pebble(5 + (i % 4), rand(0.25, 0.65), rand, rock), drifting);
      }
    }
    for (let i = 0; i < 100; i++) {
      const shot = { vx: 60, vy: rand(-5, 5), bullet: true };
      add(scene, 'dynamic', rand(-120, -25), (i - 49.5) * 1.4, circle(0.1, { ...rock, density: 5 }), shot);
    }
    return scene;
  },
  check(run) {
    const { bodies } = run.scene;
    const gross = bodies.reduce((total, body) => total + kit.massOf(body) * Math.abs(body.vx), 0);
    const drift = Math.abs(kit.momentumX(run) - kit.momentumX(run, bodies));
    return [
      // Nothing outside acts on the bodies, and their collisions lose energy.
      { name: 'momentum drift %', value: (100 * drift) / gross, max: 0.5 },
      kit.speedKept(run, 10, 90),
      ...kit.overlap(run, 8, 120),
    ];
  },
});

/** @type {SceneFile} */
export default (kit) => [crawlers, stairs, tetrominoes, lifts, asteroids].map((make) => make(kit));
