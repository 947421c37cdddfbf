// Vehicles, chains, frames and bouncy heaps.

/** @type {import('../../lib/types.mjs').SceneFile} */
export default ({ add, box, capsule, circle, contained, distance, jointsIntact, meanHeight, overlap, pebble, random, revolute, room, segment, weld, world }) => [
  {
    kind: 'speed',
    name: 'traffic',
    about: '300 motor-driven carts with loose cargo, on hills of 4,000 segments',
    lead: 10,
    steps: 120,
    scene() {
      const scene = world();
      /** @type {(x: number) => number} */
      const height = (x) => -1 - 0.6 * Math.sin(x / 5);
      for (let i = 0; i < 4000; i++) {
        const [x0, x1] = [i / 2 - 1000, (i + 1) / 2 - 1000];
        const rise = height(x1) - height(x0);
        add(scene, 'static', (x0 + x1) / 2, height(x0) + rise / 2, segment(Math.hypot(0.5, rise) / 2, { friction: 0.9 }), { angle: Math.atan2(rise, 0.5) });
      }
      for (let i = 0; i < 300; i++) {
        const x = 6.3 * i - 960;
        const y = height(x) - 0.9;
        /** @type {(dx: number) => import('../../lib/types.mjs').Shape} */
        const side = (dx) => box(0.06, 0.3, { x: dx, y: -0.4 });
        const cart = add(scene, 'dynamic', x, y, [box(1.1, 0.1, { density: 4 }), side(-1.04), side(1.04)]);
        for (const dx of [-0.8, 0.8]) {
          const wheel = add(scene, 'dynamic', x + dx, y + 0.35, circle(0.35, { friction: 0.9 }));
          revolute(scene, cart, wheel, x + dx, y + 0.35, { motor: { speed: 8, maxTorque: 4 } });
        }
        for (const dx of [-0.5, 0, 0.5]) add(scene, 'dynamic', x + dx, y - 0.32, box(0.2, 0.2));
      }
      return scene;
    },
    check: (run) => [meanHeight(run, 1.2, 2.2), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 5, 100)],
  },
  {
    kind: 'speed',
    name: 'curtain',
    about: '100 chains of 16 links with weights, swept by 300 balls',
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(32);
      room(scene, 170, 20);
      const anchor = add(scene, 'static', 0, 0, []);
      for (let n = 0; n < 100; n++) {
        const x = 1.6 * n - 80;
        let previous = anchor;
        for (let i = 0; i < 16; i++) {
          const link = add(scene, 'dynamic', x, -11.75 + 0.5 * i, i < 15 ? capsule(0.18, 0.07, { density: 5 }) : circle(0.25, { density: 5 }));
          revolute(scene, previous, link, x, -12 + 0.5 * i);
          previous = link;
        }
        for (let i = 0; i < 3; i++) add(scene, 'dynamic', x + 0.8, -11 + 2 * i, circle(0.35), { vx: rand(4, 9), vy: -2 });
      }
      return scene;
    },
    check: (run) => [contained(run, 170, 20), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 5, 150)],
  },
  {
    kind: 'speed',
    name: 'rubber',
    about: '2,500 bouncy balls and pebbles raining on each other',
    lead: 30,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(33);
      const rubber = { restitution: 0.7, friction: 0.3 };
      room(scene, 70, 60, rubber);
      for (let i = 0; i < 2500; i++) {
        const shape = i % 3 ? circle(rand(0.2, 0.35), rubber) : pebble(6, 0.35, rand, rubber);
        add(scene, 'dynamic', (i % 65) - 32 + rand(-0.1, 0.1), -1 - 1.2 * Math.floor(i / 65), shape, { vx: rand(-2, 2), vy: 6 });
      }
      return scene;
    },
    check: (run) => [contained(run, 70, 60), meanHeight(run, 3, 12), ...overlap(run, 10, 150)],
  },
  {
    kind: 'speed',
    name: 'trusses',
    about: '40 trusses of rods and 160 welded carts of five parts, tumbling',
    lead: 10,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(35);
      room(scene, 130, 40);
      for (let n = 0; n < 40; n++) {
        const [left, top] = [(n % 10) * 12.5 - 61, -2.5 - 5 * Math.floor(n / 10)];
        /** @type {(i: number) => [number, number]} */
        const place = (i) => [left + 0.5 * i, top + (i % 2) * 0.8];
        const first = scene.bodies.length;
        for (let i = 0; i < 20; i++) {
          add(scene, 'dynamic', ...place(i), circle(0.2));
          for (const back of [1, 2]) if (i >= back) distance(scene, first + i - back, first + i, place(i - back), place(i));
        }
        for (let k = 0; k < 4; k++) {
          const [x, y] = [left + 1 + 2.4 * k + rand(-0.1, 0.1), top - 1.8];
          const hub = add(scene, 'dynamic', x, y, box(0.2, 0.2));
          for (const [dx, dy] of [[0.42, 0], [-0.42, 0], [0, 0.42], [0, -0.42]]) {
            weld(scene, hub, add(scene, 'dynamic', x + dx, y + dy, box(0.19, 0.19)), x + dx / 2, y + dy / 2);
          }
        }
      }
      return scene;
    },
    check: (run) => [contained(run, 130, 40), ...jointsIntact(run, 0.01, 0.15), ...overlap(run, 8, 150)],
  },
];
