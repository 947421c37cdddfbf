// Jointed structures. These scenes are held out: the engine is measured on them, and never tuned on them.

/** @import { Check, Kit, SceneFile, SpeedCase } from '../lib/types.mjs' */
/** @import { Rig } from '../lib/rig.mjs' */

/**
 * The most by which any of these bodies has turned.
 * @type {(run: Rig, bodies: number[], max: number) => Check}
 */
function upright(run, bodies, max) {
  const turns = bodies.map((i) => Math.acos(Math.cos(run.pose(i).angle - run.scene.bodies[i].angle)));
  return { name: 'worst tilt rad', value: Math.max(...turns), max };
}

/** @type {(kit: Kit) => SpeedCase} */
const festoons = ({ add, capsule, circle, jointsIntact, overlap, random, revolute, stayedPut, world }) => ({
  kind: 'speed',
  name: 'festoons',
  about: '40 slack cables of 21 links, from each of which five chains branch to swinging lanterns',
  steps: 120,
  scene() {
    const scene = world();
    const rand = random(201);
    const poles = add(scene, 'static', 0, 0, []);
    for (let n = 0; n < 40; n++) {
      const [left, top, sag] = [((n % 8) - 4) * 13, -8 - 8 * Math.floor(n / 8), rand(1, 2)];
      /** @type {(i: number) => [number, number]} */
      const knot = (i) => [left + 0.55 * i, top + sag * (1 - (i / 10.5 - 1) ** 2)];
      let previous = poles;
      for (let i = 0; i < 21; i++) {
        const [[x0, y0], [x1, y1]] = [knot(i), knot(i + 1)];
        const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
        const shape = capsule(0.19, 0.07, { density: 10, angle: Math.PI / 2 });
        const link = add(scene, 'dynamic', x, y, shape, { angle: Math.atan2(y1 - y0, x1 - x0) });
        revolute(scene, previous, link, x0, y0);
        previous = link;
        if (i % 4 !== 2) continue;
        const [links, gust] = [Math.floor(rand(3, 7)), rand(-3, 3)];
        let above = link;
        for (let k = 0; k <= links; k++) {
          const part = k < links ? capsule(0.16, 0.06, { density: 8 }) : circle(0.25, { density: rand(2, 6) });
          const below = add(scene, 'dynamic', x, y + 0.5 * k + 0.25, part, { vx: (gust * k) / links });
          revolute(scene, above, below, x, y + 0.5 * k);
          above = below;
        }
      }
      revolute(scene, previous, poles, ...knot(21));
    }
    return scene;
  },
  // A lantern that starts at 3 m/s rises by about 0.45 m, which is under 2 m along the longest chain's arc.
  check: (run) => [stayedPut(run, 2.5), ...jointsIntact(run, 0.01, 0.1), ...overlap(run, 5, 100)],
});

/** @type {(kit: Kit) => SpeedCase} */
const hoops = (kit) => ({
  kind: 'speed',
  name: 'hoops',
  about: '120 closed chains of 12 links with limited hinges, rolling into a heap with a ball inside each',
  lead: 20,
  steps: 110,
  scene() {
    const { add, capsule, circle, random, revolute, room, world } = kit;
    const scene = world();
    const rand = random(202);
    room(scene, 106, 20);
    for (let n = 0; n < 120; n++) {
      const row = Math.floor(n / 40);
      const [x, y] = [((n % 40) - 19.75 + (row % 2) / 2) * 2.6, -1.4 - 2.5 * row];
      const [vx, give, first] = [rand(-2, 2), rand(0.1, 0.3), scene.bodies.length];
      /** @type {(r: number, i: number) => [number, number]} */
      const at = (r, i) => [x + r * Math.cos((Math.PI * i) / 6), y + r * Math.sin((Math.PI * i) / 6)];
      for (let i = 0; i < 12; i++) {
        // The shape is turned and the body is not, so that every hinge starts at an angle of zero.
        const shape = capsule(0.22, 0.13, { density: 3, angle: (Math.PI * (i + 0.5)) / 6 });
        add(scene, 'dynamic', ...at(0.966, i + 0.5), shape, { vx });
      }
      for (let i = 0; i < 12; i++) {
        revolute(scene, first + i, first + ((i + 1) % 12), ...at(1, i + 1), { limit: [-give, give] });
      }
      add(scene, 'dynamic', x, y, circle(0.35), { vx });
    }
    return scene;
  },
  check(run) {
    const balls = run.dynamic.filter((i) => run.scene.bodies[i].shapes[0].type === 'circle');
    const freed = balls.filter((i) => {
      const [ball, a, b] = [run.pose(i), run.pose(i - 1), run.pose(i - 7)];
      return Math.hypot(ball.x - (a.x + b.x) / 2, ball.y - (a.y + b.y) / 2) > 1.2;
    });
    return [
      kit.contained(run, 106, 20),
      { name: 'balls outside their hoop', value: freed.length, max: 0 },
      // Three layers of round hoops, one straight above another, would have a mean height of 3.4 m.
      kit.meanHeight(run, 1.8, 3.4),
      kit.limitsHeld(run, 0.03),
      ...kit.jointsIntact(run, 0.01, 0.1),
      ...kit.overlap(run, 8, 100),
    ];
  },
});

/** @type {(kit: Kit) => SpeedCase} */
const scaffolds = (kit) => ({
  kind: 'speed',
  name: 'scaffolds',
  about: '36 free-standing welded frames of two bays and four floors, with barrels and crates thrown about in them',
  steps: 120,
  scene() {
    const { add, box, circle, random, room, weld, world } = kit;
    const scene = world();
    const rand = random(203);
    room(scene, 220, 20);
    for (let n = 0; n < 36; n++) {
      const middle = (n - 17.5) * 6;
      /** @type {number[]} */
      let below = [];
      for (let floor = 0; floor < 4; floor++) {
        const y = -1.6 * floor;
        const xs = [middle - 2.4, middle, middle + 2.4];
        const posts = xs.map((x) => add(scene, 'dynamic', x, y - 0.8, box(0.2, 0.8, { density: 4 })));
        for (const [i, post] of below.entries()) weld(scene, post, posts[i], xs[i], y);
        for (const bay of [0, 1]) {
          const x = xs[bay] + 1.2;
          const beam = add(scene, 'dynamic', x, y - 1.4, box(1, 0.15, { density: 4 }));
          weld(scene, posts[bay], beam, x - 1, y - 1.4);
          weld(scene, beam, posts[bay + 1], x + 1, y - 1.4);
          for (const dx of [-0.45, 0.45]) {
            const load = dx < 0 ? circle(rand(0.22, 0.34)) : box(rand(0.2, 0.3), 0.25);
            add(scene, 'dynamic', x + dx, y - 2.2, load, { vx: rand(-4, 4), vy: rand(-4, 1) });
          }
        }
        below = posts;
      }
    }
    return scene;
  },
  check(run) {
    const frames = [...new Set(run.scene.joints.flatMap(({ a, b }) => [a, b]))];
    return [
      kit.contained(run, 220, 20),
      kit.stayedPut(run, 0.2, frames),
      upright(run, frames, 0.05),
      ...kit.jointsIntact(run, 0.01, 0.05),
      ...kit.overlap(run, 5, 60),
    ];
  },
});

/** @type {(kit: Kit) => SpeedCase} */
const convoys = (kit) => ({
  kind: 'speed',
  name: 'convoys',
  about: '90 tractors, each snatching a trailer on rocking bogies and a loaded sledge along by ropes',
  lead: 10,
  steps: 120,
  scene() {
    const { add, box, capsule, circle, distance, random, revolute, world } = kit;
    const scene = world();
    const rand = random(204);
    const grip = { friction: 0.9, density: 3 };
    /** @type {(a: number, b: number, from: number, to: number, y: number) => void} */
    function tow(a, b, from, to, y) {
      distance(scene, a, b, [from, y], [to, y], true);
      const rope = scene.joints[scene.joints.length - 1];
      if (rope.type === 'distance') rope.length += rand(0.1, 0.5);
    }
    for (let n = 0; n < 90; n++) {
      const [x, road] = [((n % 3) - 1) * 30, -5 * Math.floor(n / 3)];
      const ribs = Array.from({ length: 8 }, (_, i) => circle(0.5, { ...grip, x: 1.3 * i + rand(1, 1.5), y: -0.05 }));
      add(scene, 'static', x, road + 0.5, [box(15, 0.5, grip), ...ribs]);

      const tractor = add(scene, 'dynamic', x + 3, road - 1, box(1.4, 0.3, { density: 14 }));
      for (const dx of [1.9, 4.1]) {
        const wheel = add(scene, 'dynamic', x + dx, road - 0.66, circle(0.6, grip));
        revolute(scene, tractor, wheel, x + dx, road - 0.66, { motor: { speed: 4, maxTorque: 60 } });
      }

      const stakes = [-1.9, 1.9].map((dx) => box(0.1, 0.4, { x: dx, y: -0.52 }));
      const trailer = add(scene, 'dynamic', x - 2, road - 1.05, [box(2, 0.12, { density: 4 }), ...stakes]);
      for (const pivot of [x - 3.2, x - 0.8]) {
        const bogie = add(scene, 'dynamic', pivot, road - 0.45, box(0.45, 0.1, { density: 6 }));
        revolute(scene, trailer, bogie, pivot, road - 0.45, { limit: [-0.3, 0.3] });
        for (const axle of [pivot - 0.42, pivot + 0.42]) {
          revolute(scene, bogie, add(scene, 'dynamic', axle, road - 0.38, circle(0.32, grip)), axle, road - 0.38);
        }
      }
      for (let i = 0; i < 5; i++) add(scene, 'dynamic', x - 3.4 + 0.7 * i, road - 1.5, circle(rand(0.24, 0.32)));
      tow(tractor, trailer, x + 1.6, x, road - 1);

      const sledge = add(scene, 'dynamic', x - 6.5, road - 0.2, capsule(1, 0.2, { ...grip, angle: Math.PI / 2 }));
      for (const dx of [-6.7, -6]) add(scene, 'dynamic', x + dx, road - 0.6, box(0.3, 0.2, { friction: 0.9 }));
      tow(trailer, sledge, x - 4, x - 5.4, road - 0.3);
    }
    return scene;
  },
  check(run) {
    const { bodies, joints } = run.scene;
    const towed = joints.filter(({ type }) => type === 'distance').map(({ b }) => b);
    const fallen = run.dynamic.filter((i) => run.pose(i).y - bodies[i].y > 1.5);
    return [
      // The tractors' wheels cover no more than 5.2 m in the time.
      { name: 'median tow m', value: kit.median(towed.map((i) => run.moved(i))), min: 3, max: 5.2 },
      { name: 'through the road', value: fallen.length, max: 0 },
      upright(run, towed, 0.5),
      ...kit.jointsIntact(run, 0.01, 0.1),
      ...kit.overlap(run, 5, 60),
    ];
  },
});

/** @type {SceneFile} */
export default (kit) => [festoons, hoops, scaffolds, convoys].map((make) => make(kit));
