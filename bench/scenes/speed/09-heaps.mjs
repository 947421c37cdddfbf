// Loose things, stirred, bounced and poured.

/** @import { SceneFile, Shape } from '../../lib/types.mjs' */

/** @type {SceneFile} */
export default ({ add, box, capsule, circle, contained, jointsIntact, meanHeight, median, overlap, pebble, random, revolute, room, world }) => [
  {
    kind: 'speed',
    name: 'paddles',
    about: '14 motor-driven paddles stirring a trough of gravel',
    lead: 30,
    steps: 110,
    scene() {
      const scene = world();
      const rand = random(111);
      room(scene, 70, 20);
      const anchor = add(scene, 'static', 0, 0, []);
      for (let n = 0; n < 14; n++) {
        const x = (n - 6.5) * 5;
        const paddle = add(scene, 'dynamic', x, -2.4, [box(1.5, 0.14, { density: 10 }), box(0.14, 1.5, { density: 10 })]);
        revolute(scene, anchor, paddle, x, -2.4, { motor: { speed: n % 2 ? 1.2 : -1.2, maxTorque: 1500 } });
        for (let i = 0; i < 120; i++) {
          const [dx, dy] = [((i % 10) - 4.5) * 0.5, 2.1 - 0.5 * Math.floor(i / 10)];
          const [near, far] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
          if (near > 0.39 || far > 1.75) add(scene, 'dynamic', x + dx, dy - 2.4, pebble(4 + (i % 4), rand(0.2, 0.25), rand));
        }
      }
      return scene;
    },
    check(run) {
      // A paddle that keeps its speed turns by 2.8 rad.
      const turns = run.scene.joints.map(({ b }) => Math.acos(Math.cos(run.pose(b).angle)));
      return [
        contained(run, 70, 20),
        { name: 'median turn rad', value: median(turns), min: 2.4, max: 2.9 },
        meanHeight(run, 1.2, 2.6),
        ...jointsIntact(run, 0.02, 0.1),
        ...overlap(run, 8, 100),
      ];
    },
  },
  {
    kind: 'speed',
    name: 'dice',
    about: '2,000 bouncy boxes thrown spinning into a wide room',
    lead: 20,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(112);
      const bouncy = { restitution: 0.6, friction: 0.25 };
      room(scene, 132, 50, bouncy);
      for (let i = 0; i < 2000; i++) {
        const half = rand(0.22, 0.36);
        const thrown = { angle: rand(0, Math.PI), vx: rand(-4, 4), vy: rand(0, 6), w: rand(-6, 6) };
        add(scene, 'dynamic', ((i % 100) - 49.5) * 1.3, -1 - 1.1 * Math.floor(i / 100), box(half, i % 5 ? half : 0.6 * half, bouncy), thrown);
      }
      return scene;
    },
    check: (run) => [contained(run, 132, 50), meanHeight(run, 2.3, 7), ...overlap(run, 10, 150)],
  },
  {
    kind: 'speed',
    name: 'junk',
    about: '800 tables, hammers, dumbbells, crosses and brackets of two or three shapes, piling up',
    lead: 40,
    steps: 110,
    scene() {
      const scene = world();
      const rand = random(113);
      room(scene, 114, 30);
      /** @type {Shape[][]} */
      const kinds = [
        [box(0.5, 0.1, { y: -0.25 }), box(0.1, 0.25, { x: -0.4, y: 0.1 }), box(0.1, 0.25, { x: 0.4, y: 0.1 })],
        [capsule(0.4, 0.1), box(0.3, 0.14, { y: -0.42, density: 3 })],
        [box(0.3, 0.09), circle(0.22, { x: -0.42 }), circle(0.22, { x: 0.42 })],
        [capsule(0.45, 0.11), capsule(0.45, 0.11, { angle: Math.PI / 2 })],
        [box(0.45, 0.12, { y: 0.3 }), box(0.12, 0.3, { x: -0.33, y: -0.12 })],
      ];
      for (let i = 0; i < 800; i++) {
        const row = Math.floor(i / 80);
        add(scene, 'dynamic', ((i % 80) - 39.75 + (row % 2) / 2) * 1.4, -0.8 - 1.35 * row, kinds[Math.floor(rand(0, 5))], { angle: rand(-3, 3) });
      }
      return scene;
    },
    check: (run) => [contained(run, 114, 30), meanHeight(run, 1.6, 3.6), ...overlap(run, 12, 120)],
  },
  {
    kind: 'speed',
    name: 'mill',
    about: 'a motor-driven wheel of 600 shapes, with 1,200 loose things between its studs',
    lead: 20,
    steps: 110,
    scene() {
      const scene = world();
      const rand = random(114);
      /** @type {(r: number, angle: number) => { x: number, y: number, angle: number, density: number }} */
      const at = (r, angle) => ({ x: r * Math.cos(angle), y: r * Math.sin(angle), angle, density: 5 });
      /** @type {(count: number, shape: (angle: number) => Shape) => Shape[]} */
      const ring = (count, shape) => Array.from({ length: count }, (_, i) => shape((2 * Math.PI * i) / count));
      const rim = ring(360, (angle) => box(0.4, 0.2, at(20.4, angle)));
      const lifters = ring(40, (angle) => capsule(0.5, 0.15, { ...at(19.5, angle), angle: angle + Math.PI / 2 }));
      const studs = [4, 7, 10, 13, 16].flatMap((r) => ring(4 * r, (angle) => circle(0.18, at(r, angle))));
      const anchor = add(scene, 'static', 0, -21, []);
      const wheel = add(scene, 'dynamic', 0, -21, [...rim, ...lifters, ...studs], { w: 0.3 });
      revolute(scene, anchor, wheel, 0, -21, { motor: { speed: 0.3, maxTorque: 1e6 } });
      for (let i = 0, placed = 0; placed < 1200; i++) {
        const [x, y] = [((i % 63) - 31) * 0.6 + rand(-0.04, 0.04), 18.4 - 0.6 * Math.floor(i / 63)];
        if (Math.hypot(x, y) > 18.5 || studs.some((stud) => Math.hypot(stud.x - x, stud.y - y) < 0.45)) continue;
        add(scene, 'dynamic', x, y - 21, [circle(0.24), box(0.18, 0.18), pebble(5, 0.26, rand)][placed++ % 3]);
      }
      return scene;
    },
    check(run) {
      const [wheel, ...loose] = run.dynamic.map((i) => run.pose(i));
      return [
        { name: 'escaped', value: loose.filter(({ x, y }) => Math.hypot(x - wheel.x, y - wheel.y) > 20).length, max: 0 },
        // A wheel that keeps its speed turns by 0.65 rad.
        { name: 'turn rad', value: wheel.angle, min: 0.6, max: 0.7 },
        meanHeight(run, 5, 11),
        ...jointsIntact(run, 0.05, 0.05),
        ...overlap(run, 8, 120),
      ];
    },
  },
];
