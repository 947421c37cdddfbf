// The static walls of a scene.

import { at, distance, edgesOf, plus, polar, scaled, times } from './geometry.mjs';

const { ceil, cos, max, min, PI, sin } = Math;

export const RECTANGLE = [at(-500, -350), at(500, -350), at(500, 350), at(-500, 350)];
const convexOutline = (random) => {
  const [corners, turn] = [random.integer(5, 9), random.angle()];
  const corner = (angle) => at(600 * cos(angle), 420 * sin(angle));
  return random.pick([RECTANGLE, times(corners, (i) => corner(turn + (2 * PI * i) / corners))]);
};

/** Each adds closed, static walls around the origin, and returns the outline of the space within. */
export const ROOMS = {
  boxes(world, random) {
    const [outline, height] = [convexOutline(random), random.pick([4, 10, 20, 50])];
    for (const [a, b] of edgesOf(outline)) {
      const angle = Math.atan2(b.y - a.y, b.x - a.x);
      const pos = plus(scaled(plus(a, b), 0.5), polar(height / 2, angle - PI / 2));
      world.add({ type: 'static', pos, angle, width: distance(a, b) + 2 * height, height });
    }
    return outline;
  },
  polyline(world, random) {
    const outline = convexOutline(random);
    world.add({ type: 'static', shapes: [{ type: 'polyline', vertices: outline, loop: true }] });
    return outline;
  },
  tiles(world, random) {
    const tileSize = random.pick([16, 24, 32, 64]);
    const [columns, rows] = [ceil(1000 / tileSize) + 2, ceil(700 / tileSize) + 2];
    const pos = at((-columns * tileSize) / 2, (-rows * tileSize) / 2);
    const tiles = times(rows, (row) => times(columns, (column) => +(row === 0 || column % (columns - 1) === 0)));
    const path = [at(columns - 1, 1), at(1, 1)];
    for (let column = 1, level = rows - 2; column < columns - 1; column++) {
      level = max(ceil(0.7 * rows), min(rows - 1, level + random.pick([0, 0, 0, 0, -1, 1])));
      for (let row = level; row < rows; row++) tiles[row][column] = 1;
      path.push(at(column, level), at(column + 1, level));
    }
    world.addTileGrid({ pos, tileSize, tiles });
    return path.map((point) => plus(pos, scaled(point, tileSize)));
  },
};
