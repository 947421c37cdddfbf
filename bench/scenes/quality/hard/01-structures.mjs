// Things that stand by friction and balance, and bodies with too little room.

/** @import { QualityCase, Scene } from '../../../lib/types.mjs' */

const { cos, sin, PI } = Math;

/** @type {import('../../../lib/types.mjs').SceneFile} */
export default ({ add, box, circle, furthestMove, ground, overlap, polygon, room, world }) => {
  /** @type {(name: string, what: string, build: (scene: Scene) => void) => QualityCase} */
  const standing = (name, what, build) => ({
    kind: 'quality',
    name,
    about: `furthest move in ${what} after 10 s, mm`,
    ideal: 0,
    scene() {
      const scene = world({ sleep: false });
      ground(scene, 100, { friction: 0.7 });
      build(scene);
      return scene;
    },
    measure: (run) => (run.step(600), 1000 * furthestMove(run)),
  });

  // A half circle stands if it is thicker than 0.107 of its radius.
  const arch = standing('arch', 'a round arch of 21 stones', (scene) => {
    const [stones, radius, half] = [21, 8, 0.7];
    const turn = PI / stones / 2;
    /** @type {[number, number][]} */
    const corners = [[half, -turn], [half, turn], [-half, turn], [-half, -turn]];
    const stone = polygon(corners.map(([out, a]) => [(radius + out) * cos(a) - radius, (radius + out) * sin(a)]), { friction: 0.7 });
    for (let i = 0; i < stones; i++) {
      const angle = -(2 * i + 1) * turn;
      add(scene, 'dynamic', radius * cos(angle), radius * sin(angle), stone, { angle });
    }
  });

  const cardHouse = standing('card_house', 'a house of cards five storeys high', (scene) => {
    const [storeys, half, thin, lean] = [5, 0.5, 0.01, 0.4];
    const [halfWidth, halfHeight] = [half * sin(lean) + thin * cos(lean), half * cos(lean) + thin * sin(lean)];
    for (let storey = 0; storey < storeys; storey++) {
      const floor = -storey * 2 * (halfHeight + thin);
      for (let i = 0; i < storeys - storey; i++) {
        const x = i + storey / 2;
        for (const side of [-1, 1]) {
          add(scene, 'dynamic', x + side * halfWidth, floor - halfHeight, box(thin, half, { friction: 0.7 }), { angle: -side * lean });
        }
        if (storey) add(scene, 'dynamic', x, floor + thin, box(half - 0.001, thin, { friction: 0.7 }));
      }
    }
  });

  const dominoTower = standing('domino_tower', 'twelve storeys of dominoes, as posts and lintels', (scene) => {
    for (let storey = 0; storey < 12; storey++) {
      const bays = 4 - Math.floor(storey / 4);
      for (let i = 0; i <= bays; i++) add(scene, 'dynamic', i, -1.2 * storey - 0.5, box(0.1, 0.5, { friction: 0.7 }));
      for (let i = 0; i < bays; i++) {
        // The outer lintels cover the whole of the outer posts.
        const [from, to] = [i === 0 ? -0.1 : 0.002, i === bays - 1 ? 1.1 : 0.998];
        add(scene, 'dynamic', i + (from + to) / 2, -1.2 * storey - 1.1, box((to - from) / 2, 0.1, { friction: 0.7 }));
      }
    }
  });

  // The nth plank from the top can reach out by its half length over n.
  const overhang = standing('overhang', 'ten planks that reach out by nine tenths of what can balance', (scene) => {
    for (let i = 0, x = 0; i < 10; i++) {
      if (i) x += 0.9 / (10 - i);
      add(scene, 'dynamic', x, -0.2 * i - 0.1, box(1, 0.1, { friction: 0.7 }));
    }
  });

  return [
    arch,
    cardHouse,
    dominoTower,
    overhang,
    {
      kind: 'quality',
      name: 'domino_run',
      about: 'dominoes of 40 that still stand 15 s after the first is pushed',
      ideal: 0,
      scene() {
        const scene = world();
        ground(scene, 100);
        for (let i = 0; i < 40; i++) add(scene, 'dynamic', 0.6 * i, -0.5, box(0.06, 0.5), i ? {} : { vx: 1, w: 2 });
        return scene;
      },
      measure: (run) => (run.step(900), run.dynamic.filter((i) => Math.abs(run.pose(i).angle) < 0.5).length),
    },
    {
      kind: 'quality',
      name: 'confined',
      about: 'greatest speed after 5 s among 225 circles in a room a tenth too small each way, mm/s',
      ideal: 0,
      scene() {
        const scene = world({ gravity: 0, sleep: false });
        room(scene, 13.5, 13.5);
        for (let i = 0; i < 225; i++) {
          const [column, row] = [i % 15, Math.floor(i / 15)];
          add(scene, 'dynamic', 0.88 * (column - 7) + (row % 2 ? 0.05 : -0.05), -6.75 + 0.88 * (row - 7), circle(0.5));
        }
        return scene;
      },
      measure: (run) => (run.step(300), 1000 * Math.max(...run.velocities().map(({ vx, vy }) => Math.hypot(vx, vy)))),
    },
    {
      kind: 'quality',
      name: 'overlap_recovery',
      about: 'worst overlap after 3 s in a pyramid of 21 boxes that start a quarter inside each other, % of a box',
      ideal: 0,
      scene() {
        const scene = world();
        ground(scene, 100);
        for (let row = 0; row < 6; row++) {
          for (let i = 0; i < 6 - row; i++) add(scene, 'dynamic', 0.75 * (i + row / 2), -0.5 - 0.75 * row, box(0.5, 0.5));
        }
        return scene;
      },
      measure: (run) => (run.step(180), overlap(run, 0, 0)[1].value),
    },
  ];
};
