// Jointed and stacked structures.

/** @import { Check, SceneFile } from '../../lib/types.mjs' */
/** @import { Rig } from '../../lib/rig.mjs' */

/**
 * The largest angle by which a weld has given way.
 * @type {(run: Rig, max: number) => Check}
 */
function weldsStraight(run, max) {
  /** @type {(body: number) => number} */
  const turn = (body) => run.pose(body).angle - run.scene.bodies[body].angle;
  const bends = run.scene.joints.filter(({ type }) => type === 'weld').map(({ a, b }) => Math.acos(Math.cos(turn(b) - turn(a))));
  return { name: 'worst weld bend rad', value: Math.max(...bends), max };
}

/** @type {SceneFile} */
export default ({ add, box, capsule, circle, contained, jointsIntact, limitsHeld, meanHeight, median, overlap, pebble, random, revolute, room, stayedPut, weld, world }) => [
  {
    kind: 'speed',
    name: 'mobiles',
    about: '36 hanging mobiles, whose chains fork three times, swinging with uneven weights',
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(101);
      const anchor = add(scene, 'static', 0, 0, []);
      /** @type {(from: number, x: number, top: number, forks: number, vx: number) => void} */
      function hang(from, x, top, forks, vx) {
        let previous = from;
        for (let i = 0; i < 3; i++) {
          const link = add(scene, 'dynamic', x, top + 0.5 * i + 0.25, capsule(0.17, 0.08, { density: 8 }), { vx });
          revolute(scene, previous, link, x, top + 0.5 * i);
          previous = link;
        }
        const [y, half] = [top + 1.5, 0.22 * 2 ** forks];
        const end = forks
          ? add(scene, 'dynamic', x, y + 0.1, box(half, 0.1, { density: 3 }), { vx })
          : add(scene, 'dynamic', x, y + 0.3, pebble(6, rand(0.22, 0.34), rand, { density: 2 }), { vx: vx + rand(-3, 3) });
        revolute(scene, previous, end, x, y);
        if (forks) for (const side of [-1, 1]) hang(end, x + side * half, y + 0.2, forks - 1, vx + rand(-1, 1));
      }
      for (let n = 0; n < 36; n++) hang(anchor, ((n % 12) - 5.5) * 7.5, -10 - 10 * Math.floor(n / 12), 3, rand(-2, 2));
      return scene;
    },
    check: (run) => [contained(run, 100, 30), meanHeight(run, 14.3, 15.6), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 5, 150)],
  },
  {
    kind: 'speed',
    name: 'snakes',
    about: '110 chains of 12 links with limited hinges, draping over logs and each other',
    lead: 20,
    steps: 110,
    scene() {
      const scene = world();
      const rand = random(102);
      room(scene, 92, 20);
      for (let i = 0; i < 21; i++) add(scene, 'static', (i - 10) * 4.2, -0.4, circle(rand(0.6, 1.2)));
      for (let n = 0; n < 110; n++) {
        const [left, y] = [(n % 11) * 8.2 - 45 + rand(0, 1.8), -2.2 - 0.7 * Math.floor(n / 11)];
        const bend = rand(0.15, 0.45);
        for (let i = 0; i < 12; i++) {
          const link = add(scene, 'dynamic', left + 0.5 * i + 0.25, y, capsule(0.2, 0.16, { angle: Math.PI / 2 }));
          if (i) revolute(scene, link - 1, link, left + 0.5 * i, y, { limit: [-bend, bend] });
        }
      }
      return scene;
    },
    check: (run) => [contained(run, 92, 20), meanHeight(run, 1.5, 3.5), limitsHeld(run, 0.03), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 8, 100)],
  },
  {
    kind: 'speed',
    name: 'arches',
    about: '40 arches of 18 welded blocks, under a fall of 1,200 stones',
    lead: 10,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(103);
      room(scene, 280, 20);
      const anchor = add(scene, 'static', 0, 0, []);
      for (let n = 0; n < 40; n++) {
        const middle = (n - 19.5) * 7;
        /** @type {(i: number) => [number, number]} */
        const along = (i) => [middle - 3 * Math.cos((Math.PI * i) / 18), -0.05 - 3 * Math.sin((Math.PI * i) / 18)];
        let previous = anchor;
        for (let i = 0; i < 18; i++) {
          const block = add(scene, 'dynamic', ...along(i + 0.5), box(0.3, 0.25, { density: 4 }), { angle: (Math.PI * (i + 0.5)) / 18 });
          weld(scene, previous, block, ...along(i));
          previous = block;
        }
        weld(scene, previous, anchor, ...along(18));
        for (let i = 0; i < 30; i++) {
          add(scene, 'dynamic', middle + ((i % 6) - 2.5) * 0.8 + rand(-0.08, 0.08), -4 - 0.8 * Math.floor(i / 6), pebble(5 + (i % 3), rand(0.22, 0.32), rand));
        }
      }
      return scene;
    },
    check(run) {
      const blocks = run.dynamic.filter((i) => run.scene.bodies[i].shapes[0].type === 'box');
      return [contained(run, 280, 20), stayedPut(run, 0.3, blocks), weldsStraight(run, 0.1), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 5, 60)];
    },
  },
  {
    kind: 'speed',
    name: 'trains',
    about: '45 trains of an engine and nine coupled wagons with loads, on humped tracks',
    lead: 10,
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(104);
      const grip = { friction: 0.9 };
      const rolling = { vx: 3 };
      for (let n = 0; n < 45; n++) {
        const track = -4 * n;
        const humps = Array.from({ length: 12 }, (_, i) => circle(1, { ...grip, x: 4 * i - 22 + rand(-1, 1), y: 0.45 }));
        add(scene, 'static', 0, track + 0.5, [box(30, 0.5, grip), ...humps]);
        let ahead = -1;
        for (let i = 0; i < 10; i++) {
          const [x, y] = [6 - 2.8 * i, track - 0.72];
          const tub = [box(1.1, 0.12, { density: 4 }), ...[-1, 1].map((side) => box(0.08, 0.25, { x: side * 1.02, y: -0.37 }))];
          const wagon = add(scene, 'dynamic', x, y, i ? tub : box(1.1, 0.25, { y: -0.13, density: 8 }), rolling);
          for (const dx of [-0.7, 0.7]) {
            const wheel = add(scene, 'dynamic', x + dx, y + 0.3, circle(0.36, { ...grip, density: 2 }), { ...rolling, w: 3 / 0.36 });
            revolute(scene, wagon, wheel, x + dx, y + 0.3, i ? {} : { motor: { speed: 12, maxTorque: 8 } });
          }
          if (i) {
            const drawbar = add(scene, 'dynamic', x + 1.4, y, box(0.3, 0.06, { density: 8 }), rolling);
            revolute(scene, ahead, drawbar, x + 1.7, y);
            revolute(scene, drawbar, wagon, x + 1.1, y);
            add(scene, 'dynamic', x + rand(-0.4, 0.4), y - 0.42, i % 2 ? box(0.45, 0.3) : circle(0.3), rolling);
          }
          ahead = wagon;
        }
      }
      return scene;
    },
    check(run) {
      const drops = run.dynamic.map((i) => Math.abs(run.pose(i).y - run.scene.bodies[i].y));
      return [
        // The engines' wheels can drive a train at no more than 4.3 m/s.
        { name: 'median run m', value: median(run.dynamic.map((i) => run.moved(i))), min: 5, max: 9.4 },
        { name: 'off the track', value: drops.filter((drop) => drop > 1).length, max: 0 },
        ...jointsIntact(run, 0.01, 0.1),
        ...overlap(run, 5, 60),
      ];
    },
  },
  {
    kind: 'speed',
    name: 'siege',
    about: '48 towers of posts and beams, ten storeys high, hit by 96 fast shots',
    steps: 120,
    scene() {
      const scene = world();
      const rand = random(105);
      room(scene, 340, 40);
      for (let n = 0; n < 48; n++) {
        const x = (n - 23.5) * 7;
        for (let storey = 0; storey < 10; storey++) {
          for (const dx of [-0.8, 0.8]) add(scene, 'dynamic', x + dx, -0.5 - 1.25 * storey, box(0.15, 0.5));
          add(scene, 'dynamic', x, -1.125 - 1.25 * storey, box(1.1, 0.125));
        }
        for (const y of [rand(-3, -1), rand(-11, -5)]) {
          add(scene, 'dynamic', x - 3, y, circle(0.25, { density: 3 }), { vx: rand(20, 35), vy: rand(-2, 2), bullet: true });
        }
      }
      return scene;
    },
    // The towers' mean height starts at 6.3 m.
    check: (run) => [contained(run, 340, 40), meanHeight(run, 0.5, 5), ...overlap(run, 8, 120)],
  },
];
