// Heavy bodies on light ones.

/** @import { QualityCase, Scene } from '../../../lib/types.mjs' */

/** @type {import('../../../lib/types.mjs').SceneFile} */
export default ({ add, box, circle, ground, pyramid, revolute, weighing, world, worstOver }) => {
  /**
   * `build` adds the load last, `drop` above where it should come to rest.
   * @type {(name: string, what: string, build: (scene: Scene) => void, drop?: number) => QualityCase}
   */
  const bearing = (name, what, build, drop = 0) => ({
    kind: 'quality',
    name,
    about: `deepest sinking in 5 s of ${what}, mm`,
    ideal: 0,
    scene() {
      const scene = world({ sleep: false });
      ground(scene, 100);
      build(scene);
      return scene;
    },
    measure(run) {
      const load = run.scene.bodies.length - 1;
      return 1000 * worstOver(run, 300, () => Math.max(0, run.pose(load).y - run.scene.bodies[load].y - drop));
    },
  });

  /** @type {(base: number, ratio: number, drop: number) => (scene: Scene) => void} */
  const toppedPyramid = (base, ratio, drop) => (scene) => {
    pyramid(scene, base, 0, 0);
    scene.bodies.pop();
    add(scene, 'dynamic', 0, 0.5 - base - drop, box(0.5, 0.5, { density: ratio }));
  };

  /**
   * Adds a chassis of 1,000 kg on two wheels of 1 kg, `height` above a line through the origin, and returns it.
   * @type {(scene: Scene, slope: number, height: number) => number}
   */
  function cart(scene, slope, height) {
    /** @type {(x: number, y: number) => [number, number]} */
    const place = (x, y) => [x * Math.cos(slope) - y * Math.sin(slope), x * Math.sin(slope) + y * Math.cos(slope)];
    const chassis = add(scene, 'dynamic', ...place(0, -height - 0.7), weighing(1000, box(1.2, 0.25)), { angle: slope });
    for (const x of [-1, 1]) {
      const axle = place(x, -height - 0.3);
      revolute(scene, chassis, add(scene, 'dynamic', ...axle, weighing(1, circle(0.3))), ...axle);
    }
    return chassis;
  }

  return [
    bearing('graded_stack', 'the top of ten boxes, each twice as heavy as the one below', (scene) => {
      for (let i = 0; i < 10; i++) add(scene, 'dynamic', 0, -0.5 - i, box(0.5, 0.5, { density: 2 ** i }));
    }),
    bearing('block_on_feet', 'a block on two boxes 400 times lighter', (scene) => {
      for (const x of [-4, 4]) add(scene, 'dynamic', x, -0.25, box(0.25, 0.25));
      add(scene, 'dynamic', 0, -5.5, box(5, 5));
    }),
    bearing('heavy_top_21', 'the top of a pyramid of 21 boxes, 1,000 times as heavy as the rest', toppedPyramid(6, 1000, 0)),
    bearing('heavy_top_325', 'the top of a pyramid of 325 boxes, 300 times as heavy as the rest', toppedPyramid(25, 300, 0)),
    bearing('heavy_drop', 'a box that falls 1 m on a pyramid of 54 that are 100 times lighter', toppedPyramid(10, 100, 1), 1),
    {
      kind: 'quality',
      name: 'rollers',
      about: 'travel in 4 s of a slab that coasts on rollers 1,000 times lighter, % of its speed times that time',
      ideal: 100,
      scene() {
        const scene = world({ sleep: false });
        ground(scene, 100);
        add(scene, 'dynamic', 0, -0.75, weighing(1000, box(5, 0.25)), { vx: 1 });
        for (let x = -2; x <= 4; x++) add(scene, 'dynamic', x, -0.25, weighing(1, circle(0.25)), { vx: 0.5, w: 2 });
        return scene;
      },
      measure: (run) => (run.step(240), (100 * run.pose(1).x) / 4),
    },
    {
      kind: 'quality',
      name: 'cart_slope',
      about: 'speed after 3 s downhill of a cart on wheels 1,000 times lighter, % of that of pure rolling',
      ideal: 100,
      scene() {
        const scene = world({ sleep: false });
        add(scene, 'static', 0, 0, box(50, 1, { y: 1 }), { angle: 0.2 });
        cart(scene, 0.2, 0);
        return scene;
      },
      measure(run) {
        run.step(180);
        const { vx, vy } = run.velocities()[1];
        // Turning a disc takes as much as moving half its mass again.
        return (100 * (vx * Math.cos(0.2) + vy * Math.sin(0.2))) / (3 * 10 * Math.sin(0.2) * (1002 / 1003));
      },
    },
    {
      kind: 'quality',
      name: 'cart_landing',
      about: 'furthest that the same cart is from its resting height once it has fallen 1 m, mm',
      ideal: 0,
      scene() {
        const scene = world({ sleep: false });
        ground(scene, 100);
        cart(scene, 0, 1);
        return scene;
      },
      measure: (run) => (run.step(27), 1000 * worstOver(run, 180, () => Math.abs(run.pose(1).y + 0.7))),
    },
  ];
};
