import { World } from 'carom';
import { seededRandom } from '../maths.js';
import type { Scene } from '../scene.js';
import { openTop, star } from './kit.js';

const COUNT = 24;
const COLUMNS = 4;
const SPACING = 104;
const JAR_HEIGHT = 440;
const GLASS = 7;
const KINDS = [
  { radius: 42, stiffness: 0.2 },
  { width: 70, height: 62, stiffness: 0.5 },
  { radius: 32, stiffness: 0.35 },
  { vertices: star(10, 48, 28), stiffness: 0.7 },
  { vertices: star(6, 42), stiffness: 0.4 },
];

export const jelly: Scene = {
  title: 'Jar of jelly',
  description: 'Soft bodies of several outlines and stiffnesses. Pull one out, or push the heavy ball into them.',
  create(area) {
    const world = new World({ bounds: openTop(area) });
    const random = seededRandom();
    const middle = area.width / 2;
    const half = (COLUMNS * SPACING) / 2 + GLASS;

    const side = [
      [0, -GLASS],
      [half - 40, -GLASS],
      [half, -40 - GLASS],
      [half, -JAR_HEIGHT],
      [half + 16, -JAR_HEIGHT - 20],
    ];
    const shapes = [-1, 1].flatMap((sign) => {
      const points = side.map(([x, y]) => ({ x: sign * x, y }));
      return points.slice(1).map((to, i) => ({ type: 'capsule', from: points[i], to, radius: GLASS }) as const);
    });
    world.add({ type: 'static', pos: { x: middle, y: area.height }, shapes, friction: 0.1 });

    for (let i = 0; i < COUNT; i++) {
      const x = middle + SPACING * ((i % COLUMNS) - (COLUMNS - 1) / 2) + random(-3, 3);
      const y = area.height - 200 - 1.2 * SPACING * Math.floor(i / COLUMNS) + random(-10, 10);
      world.addSoftBody({ ...KINDS[i % KINDS.length], pos: { x, y }, friction: 0.2 });
    }
    world.add({ pos: { x: middle + half + 70, y: area.height - 36 }, radius: 36, density: 5, rollingResistance: 0.1 });

    return { world };
  },
};
