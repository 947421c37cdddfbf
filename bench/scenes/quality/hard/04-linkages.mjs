// Joints that should neither stretch nor change the energy.

/** @import { Scene } from '../../../lib/types.mjs' */

/** @type {import('../../../lib/types.mjs').SceneFile} */
export default ({ add, box, circle, distance, energy, ground, jointGaps, revolute, totalGap, weighing, weld, world, worstOver }) => {
  /**
   * Hinges links of 1 kg and half a metre to body 0 at (x, y), and to each other, heading along `angle`. Returns the last.
   * @type {(scene: Scene, count: number, x: number, y: number, angle: number) => number}
   */
  function chain(scene, count, x, y, angle) {
    /** @type {(links: number) => [number, number]} */
    const along = (links) => [x + 0.5 * links * Math.cos(angle), y + 0.5 * links * Math.sin(angle)];
    let last = 0;
    for (let i = 0; i < count; i++) {
      const link = add(scene, 'dynamic', ...along(i + 0.5), weighing(1, box(0.25, 0.06)), { angle });
      revolute(scene, last, link, ...along(i));
      last = link;
    }
    return last;
  }

  /** A scene whose body 0 is something to hang things from. */
  function hanging() {
    const scene = world({ sleep: false });
    add(scene, 'static', 0, 0, []);
    return scene;
  }

  return [
    {
      kind: 'quality',
      name: 'cantilever',
      about: 'worst droop of twelve welded blocks, of which the last is 50 times as heavy, mm',
      ideal: 0,
      scene() {
        const scene = hanging();
        for (let i = 0; i < 12; i++) weld(scene, i, add(scene, 'dynamic', 0.5 * i + 0.25, 0, box(0.25, 0.125, { density: i < 11 ? 1 : 50 })), 0.5 * i, 0);
        return scene;
      },
      measure: (run) => 1000 * worstOver(run, 300, () => run.moved(12)),
    },
    {
      kind: 'quality',
      name: 'ball_and_chain',
      about: 'worst stretch of 20 links that swing a ball 1,000 times a link, %',
      ideal: 0,
      scene() {
        const scene = hanging();
        revolute(scene, chain(scene, 20, 0, 0, 0), add(scene, 'dynamic', 11, 0, weighing(1000, circle(1))), 10, 0);
        return scene;
      },
      measure: (run) => (100 * worstOver(run, 600, () => totalGap(run))) / 10,
    },
    {
      kind: 'quality',
      name: 'wrecking_ball',
      about: 'worst stretch of 20 links that swing a ball of 300 kg into a wall of 300 bricks of 1 kg, %',
      ideal: 0,
      scene() {
        const scene = world();
        ground(scene, 100);
        revolute(scene, chain(scene, 20, 0, -13, Math.PI), add(scene, 'dynamic', -11, -13, weighing(300, circle(1))), -10, -13);
        for (let i = 0; i < 300; i++) {
          const row = Math.floor(i / 15);
          add(scene, 'dynamic', 1.5 + 0.6 * (i % 15) + 0.2 * (row % 2), -0.15 - 0.3 * row, weighing(1, box(0.3, 0.15)));
        }
        return scene;
      },
      measure: (run) => (100 * worstOver(run, 300, () => totalGap(run))) / 10,
    },
    {
      kind: 'quality',
      name: 'loaded_bridge',
      about: 'worst stretch of 40 planks on which five crates fall, each 100 times a plank, %',
      ideal: 0,
      scene() {
        const scene = hanging();
        // Two halves that slope down to the middle.
        const [x, y] = [10 * Math.cos(0.2), 10 * Math.sin(0.2)];
        revolute(scene, chain(scene, 20, -x, -y, 0.2), chain(scene, 20, x, -y, Math.PI - 0.2), 0, 0);
        for (let i = -2; i <= 2; i++) add(scene, 'dynamic', 2 * i, -2.5, weighing(100, box(0.5, 0.5)));
        return scene;
      },
      measure: (run) => (100 * worstOver(run, 360, () => totalGap(run))) / 20,
    },
    {
      kind: 'quality',
      name: 'loaded_net',
      about: 'worst stretch of a cord in a net of 11 by 8 knots, with a weight of 200 knots swinging from its hem, %',
      ideal: 0,
      scene() {
        const scene = hanging();
        for (let i = 0; i < 88; i++) {
          const [x, y] = [0.5 * ((i % 11) - 5), 0.5 * (Math.floor(i / 11) + 1)];
          const knot = add(scene, 'dynamic', x, y, weighing(1, circle(0.05)));
          distance(scene, i < 11 ? 0 : knot - 11, knot, [x, y - 0.5], [x, y]);
          if (i % 11) distance(scene, knot - 1, knot, [x - 0.5, y], [x, y]);
        }
        distance(scene, 83, add(scene, 'dynamic', 0, 4.5, weighing(200, circle(0.3)), { vx: 4 }), [0, 4], [0, 4.5]);
        return scene;
      },
      measure: (run) => (100 * worstOver(run, 300, () => Math.max(...jointGaps(run)))) / 0.5,
    },
    {
      kind: 'quality',
      name: 'spinning_weld',
      about: 'spin of a welded pair after 10 s at 30 rad/s, % of the start',
      ideal: 100,
      scene() {
        const scene = world({ gravity: 0 });
        for (const x of [-0.2, 0.2]) add(scene, 'dynamic', x, 0, box(0.2, 0.05), { vy: 30 * x, w: 30 });
        weld(scene, 0, 1, 0, 0);
        return scene;
      },
      measure: (run) => (run.step(600), (100 * run.velocities()[0].w) / 30),
    },
    {
      kind: 'quality',
      name: 'double_pendulum',
      about: 'energy of a double pendulum two minutes after it falls from level, % of the start',
      ideal: 100,
      scene() {
        const scene = hanging();
        for (const i of [0, 1]) revolute(scene, i, add(scene, 'dynamic', i + 0.5, 0, weighing(1, box(0.5, 0.1))), i, 0);
        return scene;
      },
      measure(run) {
        // Hanging at rest, its bars are 0.5 and 1.5 m lower.
        const fall = 10 * (0.5 + 1.5);
        run.step(7200);
        return (100 * (energy(run) + fall)) / fall;
      },
    },
  ];
};
