// Scenes of the kind that games have: mixed, jointed and in motion.

/** @type {(name: string, bodies: number[], test: (body: number) => boolean, min: number, max: number) => import('../../lib/types.mjs').Check} */
const share = (name, bodies, test, min, max) => ({ name, value: (100 * bodies.filter(test).length) / bodies.length, min, max });

/** @type {import('../../lib/types.mjs').SceneFile} */
export default ({ add, box, capsule, circle, contained, distance, jointsIntact, meanHeight, overlap, pebble, random, revolute, room, world }) => [
  {
    kind: 'speed',
    name: 'dominoes',
    about: '60 rows of 40 dominoes, toppling as a wave that wakes them',
    steps: 240,
    scene() {
      const scene = world();
      for (let row = 0; row < 60; row++) {
        add(scene, 'static', 0, 0.25 - 2 * row, box(15, 0.25));
        for (let i = 0; i < 40; i++) {
          add(scene, 'dynamic', (i - 20) * (0.5 + row / 400), -0.5 - 2 * row, box(0.08, 0.5), i ? {} : { vx: 1.5, w: 3 });
        }
      }
      return scene;
    },
    check: (run) => [contained(run, 30, 120), share('fallen %', run.dynamic, (i) => run.pose(i).angle > 0.5, 25, 90), ...overlap(run, 5, 50)],
  },
  {
    kind: 'speed',
    name: 'bridges',
    about: '24 hinged bridges of 30 planks, each catching 48 pieces of cargo',
    lead: 10,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(21);
      const anchor = add(scene, 'static', 0, 0, []);
      for (let n = 0; n < 24; n++) {
        const [left, top] = [((n % 6) - 3) * 20, -8 - Math.floor(n / 6) * 12];
        /** @type {(i: number) => [number, number]} */
        const hinge = (i) => [left + 0.5 * i, top + 2 * (1 - (i / 15 - 1) ** 2)];
        let previous = anchor;
        for (let i = 0; i < 30; i++) {
          const [[x0, y0], [x1, y1]] = [hinge(i), hinge(i + 1)];
          const plank = box(Math.hypot(x1 - x0, y1 - y0) / 2, 0.12, { density: 10 });
          const body = add(scene, 'dynamic', (x0 + x1) / 2, (y0 + y1) / 2, plank, { angle: Math.atan2(y1 - y0, x1 - x0) });
          revolute(scene, previous, body, x0, y0);
          previous = body;
        }
        revolute(scene, previous, anchor, ...hinge(30));
        for (let i = 0; i < 48; i++) {
          const shape = [box(0.22, 0.22), circle(0.25), pebble(5, 0.28, rand)][Math.floor(rand(0, 3))];
          add(scene, 'dynamic', left + 4.2 + (i % 12) * 0.6, top + 1.1 - Math.floor(i / 12) * 0.6, shape);
        }
      }
      return scene;
    },
    check: (run) => [share('fell through %', run.dynamic, (i) => run.moved(i) > 5, 0, 0), ...jointsIntact(run, 0.02, 0.1), ...overlap(run, 5, 60)],
  },
  {
    kind: 'speed',
    name: 'pachinko',
    about: '3,000 lively balls falling through 3,000 pegs',
    lead: 10,
    steps: 90,
    scene() {
      const scene = world();
      const rand = random(22);
      const lively = { friction: 0.1, restitution: 0.5 };
      room(scene, 102, 40, lively);
      for (let i = 0; i < 3000; i++) {
        const row = Math.floor(i / 100);
        const [x, y] = [(i % 100) - 49.75 + (row % 2) / 2, -7 - row];
        add(scene, 'static', x, y, circle(0.12, lively));
        add(scene, 'dynamic', x + rand(-0.3, 0.3), y - 0.5, circle(0.18, lively), { vx: rand(-2, 2) });
      }
      return scene;
    },
    check: (run) => [contained(run, 102, 40), meanHeight(run, 17, 20.5), ...overlap(run, 3, 120)],
  },
  {
    kind: 'speed',
    name: 'demolition',
    about: 'a wall of 1,580 bricks hit by a heavy ball on a rope',
    steps: 100,
    scene() {
      const scene = world();
      room(scene, 120, 60);
      for (let row = 0; row < 40; row++) {
        for (let i = 0; i < 40 - (row % 2); i++) add(scene, 'dynamic', (i + (row % 2) / 2) * 1.02, -0.25 - 0.5 * row, box(0.5, 0.25));
      }
      const anchor = add(scene, 'static', -6, -40, []);
      const ball = add(scene, 'dynamic', -6, -13, circle(2.5, { density: 20 }), { vx: 18 });
      distance(scene, anchor, ball, [-6, -40], [-6, -13], true);
      return scene;
    },
    check: (run) => [
      contained(run, 120, 60),
      share('dislodged %', run.dynamic, (i) => run.moved(i) > 1, 20, 70),
      ...jointsIntact(run, 0.1, 0.1),
      ...overlap(run, 8, 120),
    ],
  },
  {
    kind: 'speed',
    name: 'funnel',
    about: '1,200 thin planks and rods sliding down a funnel',
    lead: 20,
    steps: 100,
    scene() {
      const scene = world();
      const rand = random(23);
      room(scene, 60, 50);
      for (const side of [-1, 1]) add(scene, 'static', side * 15, -14, box(13.4, 0.4, { friction: 0.2 }), { angle: -side * 0.46 });
      for (let i = 0; i < 1200; i++) {
        const x = ((i % 30) - 14.5) * 1.6;
        const y = -8.3 - 0.5 * Math.max(3, Math.abs(x)) + 0.6 - Math.floor(i / 30) * 0.36;
        const half = rand(0.45, 0.7);
        const shape = i % 4 ? box(half, 0.07, { friction: 0.2 }) : capsule(half - 0.07, 0.07, { friction: 0.2, angle: Math.PI / 2 });
        add(scene, 'dynamic', x, y, shape, { angle: rand(-0.1, 0.1), vy: 2 });
      }
      return scene;
    },
    check: (run) => [contained(run, 60, 50), meanHeight(run, 10, 17), ...overlap(run, 30, 200)],
  },
];
