// Heavy bodies that strike light ones.

/** @import { QualityCase, Scene } from '../../../lib/types.mjs' */

const SEE_SAW = { arm: 2, weight: 200, speed: 2 };

/** @type {import('../../../lib/types.mjs').SceneFile} */
export default ({ add, box, circle, ground, inertiaOf, momentumX, revolute, weighing, world, worstOver }) => {
  /** @type {(name: string, what: string, scene: () => Scene) => QualityCase} */
  const keepingMomentum = (name, what, scene) => ({
    kind: 'quality',
    name,
    about: `momentum 2 s after ${what}, % of the start`,
    ideal: 100,
    scene,
    measure: (run) => (run.step(120), (100 * momentumX(run)) / momentumX(run, run.scene.bodies)),
  });

  return [
    keepingMomentum('block_through_wall', 'a block of 500 kg rams a floating wall of 120 boxes of 1 kg', () => {
      const scene = world({ gravity: 0, sleep: false });
      add(scene, 'dynamic', -3, 0.1, weighing(500, box(1, 1)), { vx: 20 });
      for (let i = 0; i < 120; i++) add(scene, 'dynamic', 0.4 * (i % 8), 0.4 * (Math.floor(i / 8) - 7), weighing(1, box(0.2, 0.2)));
      return scene;
    }),
    keepingMomentum('loaded_tray', 'a tray on ice is kicked under a crate 300 times as heavy', () => {
      const scene = world({ sleep: false });
      // Only the deck grips, so that no engine's rule for mixing friction matters.
      ground(scene, 100, { friction: 0 });
      add(scene, 'dynamic', 0, -0.1, [weighing(0.5, box(2, 0.05, { y: 0.05, friction: 0 })), weighing(0.5, box(2, 0.05, { y: -0.05 }))], { vx: 10 });
      add(scene, 'dynamic', 0, -0.6, weighing(300, box(0.4, 0.4)));
      return scene;
    }),
    {
      kind: 'quality',
      name: 'ram_and_wall',
      about: 'boxes of 24 that a block 200 times as heavy, at 30 m/s, drives into or through a 10 cm static wall',
      ideal: 0,
      scene() {
        const scene = world({ gravity: 0 });
        add(scene, 'static', 0.05, 0, box(0.05, 200));
        for (let i = 0; i < 24; i++) add(scene, 'dynamic', -0.15 - 0.3 * (i % 4), 0.3 * (Math.floor(i / 4) - 2.5), weighing(1, box(0.15, 0.15)));
        add(scene, 'dynamic', -5, 0.05, weighing(200, box(0.7, 0.7)), { vx: 30 });
        return scene;
      },
      measure: (run) => (run.step(120), run.dynamic.filter((i) => !(run.pose(i).x < 0)).length),
    },
    {
      kind: 'quality',
      name: 'catapult',
      about: 'speed of a shot from a see-saw struck by a weight 200 times as heavy, % of that of an inelastic blow',
      ideal: 100,
      scene() {
        const { arm, weight, speed } = SEE_SAW;
        const scene = world({ gravity: 0, sleep: false });
        const ice = { friction: 0 };
        add(scene, 'static', 0, 0, []);
        revolute(scene, 0, add(scene, 'dynamic', 0, 0, weighing(2, box(arm + 0.5, 0.05, ice))), 0, 0);
        add(scene, 'dynamic', -arm, -0.2, weighing(1, circle(0.15, ice)));
        add(scene, 'dynamic', arm, -0.4, weighing(weight, circle(0.3, ice)), { vy: speed });
        return scene;
      },
      measure(run) {
        const { arm, weight, speed } = SEE_SAW;
        // Angular momentum about the pivot is kept, and the see-saw has hardly turned.
        const spin = (weight * speed * arm) / ((weight + 1) * arm ** 2 + inertiaOf(run.scene.bodies[1]));
        run.step(4);
        return (-100 * run.velocities()[2].vy) / (spin * arm);
      },
    },
    {
      kind: 'quality',
      name: 'struck_hinge',
      about: 'worst gap in the hinge of a braked flipper that a ball 50 times as heavy strikes at 40 m/s, mm',
      ideal: 0,
      scene() {
        const scene = world({ gravity: 0, sleep: false });
        add(scene, 'static', 0, 0, []);
        const hinge = { limit: /** @type {[number, number]} */ ([-0.5, 0.5]), motor: { speed: 0, maxTorque: 1000 } };
        revolute(scene, 0, add(scene, 'dynamic', 0, 0, weighing(1, box(0.5, 0.08, { x: 0.5 }))), 0, 0, hinge);
        add(scene, 'dynamic', 0.6, -2.5, weighing(50, circle(0.12)), { vy: 40, bullet: true });
        return scene;
      },
      measure: (run) => 1000 * worstOver(run, 30, () => run.moved(1)),
    },
  ];
};
