// Motors under load.

const { cos, sin, PI } = Math;

/** More than any of these machines needs. */
const STRONG = 1e8;

const LIFT = { stages: 3, bar: 3, from: 0.3, speed: 0.15, axle: 0.2 };
const CRANK = 0.3;

/** @type {import('../../../lib/types.mjs').SceneFile} */
export default ({ add, box, circle, ground, revolute, room, weighing, world, worstOver }) => [
  {
    kind: 'quality',
    name: 'scissor_lift',
    about: 'worst error in the height of a deck 100 times as heavy as a bar, as three scissors raise it, mm',
    ideal: 0,
    scene() {
      const { stages, bar, from, speed, axle } = LIFT;
      const scene = world({ sleep: false });
      const base = ground(scene, 100);
      const [width, rise] = [bar * cos(from), bar * sin(from)];
      const top = -axle - stages * rise;
      const deck = add(scene, 'dynamic', 1, top - axle - 0.1, weighing(100, box(2.2, 0.1)));
      /** @type {(end: number, y: number) => void} */
      const roller = (end, y) => revolute(scene, end, add(scene, 'dynamic', width, y, weighing(1, circle(axle))), width, y);
      // The bars whose upper ends are on the left and on the right.
      let [left, right] = [base, base];
      for (let stage = 0; stage < stages; stage++) {
        const y = -axle - stage * rise;
        const [up, down] = [-from, from].map((angle) => add(scene, 'dynamic', width / 2, y - rise / 2, weighing(1, box(bar / 2, 0.04)), { angle }));
        revolute(scene, up, down, width / 2, y - rise / 2, stage ? {} : { motor: { speed: 2 * speed, maxTorque: STRONG } });
        revolute(scene, left, up, 0, y);
        if (stage) revolute(scene, right, down, width, y);
        else roller(down, y);
        [left, right] = [down, up];
      }
      revolute(scene, left, deck, 0, top);
      roller(right, top);
      return scene;
    },
    measure(run) {
      const { stages, bar, from, speed, axle } = LIFT;
      let angle = from;
      const error = () => Math.abs(run.pose(1).y + 2 * axle + 0.1 + stages * bar * sin((angle += speed * run.scene.dt)));
      return 1000 * worstOver(run, 240, error);
    },
  },
  {
    kind: 'quality',
    name: 'walker',
    about: 'travel in four turns of a frame that walks on a cranked foot 50 times lighter, % of four crank diameters',
    ideal: 100,
    scene() {
      const scene = world({ sleep: false });
      const grip = { friction: 1 };
      ground(scene, 100, grip);
      const legs = [-2.5, 2.5].map((x) => weighing(10, box(0.15, 0.75, { x, y: 0.85, ...grip })));
      const frame = add(scene, 'dynamic', 0, -1.6, [weighing(30, box(2.65, 0.1)), ...legs]);
      const foot = add(scene, 'dynamic', CRANK, -0.1, weighing(1, box(1.5, 0.1, grip)));
      for (const x of [-1, 1]) {
        const crank = add(scene, 'dynamic', x + CRANK / 2, -1, weighing(1, box(CRANK / 2, 0.05)));
        revolute(scene, frame, crank, x, -1, { motor: { speed: PI / 2, maxTorque: STRONG } });
        revolute(scene, crank, foot, x + CRANK, -1);
      }
      return scene;
    },
    measure: (run) => (run.step(960), (100 * run.pose(1).x) / (4 * 2 * CRANK)),
  },
  {
    kind: 'quality',
    name: 'windmill',
    about: 'worst error in the speed of a strong motor whose sails stir 200 balls, %',
    ideal: 0,
    scene() {
      const scene = world({ sleep: false });
      const slippery = { friction: 0.1 };
      room(scene, 10, 20, slippery);
      const sails = add(scene, 'dynamic', 0, -4, [box(2.8, 0.1, slippery), box(0.1, 2.8, slippery)]);
      revolute(scene, 0, sails, 0, -4, { motor: { speed: 2, maxTorque: STRONG } });
      for (let i = 0; i < 200; i++) {
        const row = Math.floor(i / 16);
        add(scene, 'dynamic', 0.58 * ((i % 16) - 7.5) + 0.1 * (row % 2), -7.5 - 0.58 * row, circle(0.25, slippery));
      }
      return scene;
    },
    measure: (run) => (run.step(10), 100 * worstOver(run, 600, () => Math.abs(run.velocities()[4].w / 2 - 1))),
  },
  {
    kind: 'quality',
    name: 'motor_drum',
    about: 'boxes of 100 that a drum with 5 cm walls loses in 5 s at 8 rad/s',
    ideal: 0,
    scene() {
      const scene = world({ sleep: false });
      add(scene, 'static', 0, 0, []);
      const walls = [-2, 2].flatMap((at) => [box(2.025, 0.025, { y: at, density: 5 }), box(0.025, 1.975, { x: at, density: 5 })]);
      revolute(scene, 0, add(scene, 'dynamic', 0, 0, walls), 0, 0, { motor: { speed: 8, maxTorque: STRONG } });
      for (let i = 0; i < 100; i++) add(scene, 'dynamic', 0.25 * ((i % 10) - 4.5), 0.25 * (Math.floor(i / 10) - 4.5), box(0.1, 0.1));
      return scene;
    },
    measure: (run) => (run.step(300), run.dynamic.filter((i) => !(Math.hypot(run.pose(i).x, run.pose(i).y) < 2.9)).length),
  },
  {
    kind: 'quality',
    name: 'crane',
    about: 'worst error in the angle of a 1 kg jib that a strong motor raises with 500 kg hanging from it, mrad',
    ideal: 0,
    scene() {
      const scene = world({ sleep: false });
      add(scene, 'static', 0, 0, []);
      revolute(scene, 0, add(scene, 'dynamic', 2, 0, weighing(1, box(2, 0.1))), 0, 0, { motor: { speed: -0.2, maxTorque: STRONG } });
      revolute(scene, 1, add(scene, 'dynamic', 4, 1.5, weighing(500, box(0.5, 0.5))), 4, 0);
      return scene;
    },
    measure(run) {
      let angle = 0;
      return 1000 * worstOver(run, 240, () => Math.abs(run.pose(1).angle - (angle -= 0.2 * run.scene.dt)));
    },
  },
];
