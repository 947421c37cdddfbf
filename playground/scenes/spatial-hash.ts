import { circleOverlap, type Rect, SpatialHash, World } from 'carom';
import { polar, seededRandom } from '../maths.js';
import type { Scene } from '../scene.js';

const COUNT = 200;
const CELL = 50;

const pairsAmong = (count: number) => (count * (count - 1)) / 2;

export const spatialHash: Scene = {
  title: 'Spatial hash',
  description: 'Plain objects with no physics. Only those that share a cell, shown in blue, need a test for overlap.',
  create({ width, height }) {
    const random = seededRandom();
    const objects = Array.from({ length: COUNT }, () => ({
      x: random(20, width - 20),
      y: random(20, height - 20),
      r: random(5, 11),
      vel: polar(50, random(0, 2 * Math.PI)),
    }));
    const hash = new SpatialHash<(typeof objects)[number]>(CELL);
    const overlapping = new Set<object>();

    const cells: (Rect & { count: number })[] = [];
    for (let y = 0; y < height; y += CELL) {
      for (let x = 0; x < width; x += CELL) cells.push({ x, y, width: CELL, height: CELL, count: 0 });
    }

    function findOverlaps(): void {
      for (const object of objects) hash.insert(object);
      overlapping.clear();
      for (const [a, b] of hash.pairs()) if (circleOverlap(a, b)) overlapping.add(a).add(b);
      for (const cell of cells) cell.count = hash.query(cell).length;
    }
    findOverlaps();

    // The world stays empty: it is only the clock.
    const world = new World();
    world.on('afterStep', ({ dt }) => {
      for (const object of objects) {
        object.x += object.vel.x * dt;
        object.y += object.vel.y * dt;
        if (object.x < object.r || object.x > width - object.r) object.vel.x *= -1;
        if (object.y < object.r || object.y > height - object.r) object.vel.y *= -1;
      }
      findOverlaps();
    });

    return {
      world,
      destroy: () => hash.destroy(),
      readouts: () => ({
        Objects: COUNT,
        'Pair tests': cells.reduce((sum, cell) => sum + pairsAmong(cell.count), 0),
        'By brute force': pairsAmong(COUNT),
      }),
      draw(context) {
        for (const { x, y, count } of cells) {
          context.fillStyle = count > 1 ? `rgb(56 152 236 / ${0.12 * count})` : 'rgb(122 132 150 / 0.1)';
          context.fillRect(x + 1, y + 1, CELL - 2, CELL - 2);
        }
        for (const object of objects) {
          context.fillStyle = overlapping.has(object) ? '#f76c5e' : '#8f9ab0';
          context.beginPath();
          context.arc(object.x, object.y, object.r, 0, 2 * Math.PI);
          context.fill();
        }
      },
    };
  },
};
