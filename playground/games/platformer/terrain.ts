import type { Rect, TileGrid, Vec2 } from 'carom';
import { at } from '../../maths.js';
import * as paint from '../paint.js';

const SQUARE = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
const SPIKES = [at(0, 1), at(0.25, 0.3), at(0.5, 1), at(0.75, 0.3), at(1, 1)];
const PLANK = [at(0, 0), at(1, 0), at(1, 0.3), at(0, 0.3)];

/** Draws a grid from what the engine knows of its tiles. The paths are built once. */
export function terrainOf(grid: TileGrid): (context: paint.Context, seconds: number) => void {
  const [rock, grass, planks, spikes] = Array.from({ length: 4 }, () => new Path2D());
  const belts: (Vec2 & { speed: number })[] = [];
  const size = grid.tileSize.width;
  const kindOf = (value: number) => ({ ...grid.kinds[value], ...grid.kinds[value]?.shapes?.[0] });
  const isOpen = (column: number, row: number) => {
    const value = grid.getTile(column, Math.max(row, 0));
    return value === 0 || kindOf(value).sensor;
  };

  for (let row = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) {
      const value = grid.getTile(column, row);
      if (value === 0) continue;
      const { sensor, oneWay, surfaceSpeed, shapes } = kindOf(value);
      const outline = shapes?.[0].type === 'polygon' ? shapes[0].vertices : SQUARE;
      const trace = (path: Path2D, points: readonly Vec2[]) => {
        for (const [i, { x, y }] of points.entries())
          path[i ? 'lineTo' : 'moveTo']((column + x) * size, (row + y) * size);
      };
      if (sensor) trace(spikes, SPIKES);
      else if (oneWay) trace(planks, PLANK);
      else if (surfaceSpeed) belts.push({ x: column * size, y: row * size, speed: surfaceSpeed });
      else {
        trace(rock, outline);
        if (isOpen(column, row - 1))
          trace(
            grass,
            [0, 1].map((x) => topAt(outline, x)),
          );
      }
    }
  }

  return (context, seconds) => {
    for (const [path, colour] of [
      [rock, '#232849'],
      [planks, '#e0a868'],
      [spikes, paint.RED],
    ] as const) {
      context.fillStyle = colour;
      context.fill(path);
    }
    Object.assign(context, { strokeStyle: paint.GREEN, lineWidth: 2.5, lineCap: 'round' });
    context.stroke(grass);
    for (const { x, y } of belts) paint.slab(context, { x, y, width: size + 0.5, height: size }, 0, paint.STEEL);
    for (const { x, y, speed } of belts) {
      const tip = x + ((((seconds * speed) % size) + size) % size);
      const tail = tip - 3 * Math.sign(speed);
      paint.line(context, [at(tail, y + 4), at(tip, y + 8), at(tail, y + 12)], 1.5, paint.YELLOW);
    }
  };
}

function topAt(outline: readonly Vec2[], x: number): Vec2 {
  return at(x, Math.min(...outline.filter((point) => Math.abs(point.x - x) < 0.01).map(({ y }) => y)));
}

/** A dusk sky, and two ranges of hills that pass more slowly than the level. */
export function drawSky(context: paint.Context, view: Rect): void {
  paint.backdrop(context, view, '#2b3a7a', '#c9788a');
  for (const [pace, depth, colour] of [
    [0.15, 0.5, '#6a5896'],
    [0.35, 0.68, '#4b447f'],
  ] as const) {
    context.fillStyle = colour;
    context.beginPath();
    context.moveTo(view.x, view.y + view.height);
    for (let x = 0; x <= view.width; x += 4) {
      const far = (x + pace * view.x) / 60 + 9 * depth;
      context.lineTo(view.x + x, view.y + depth * view.height + 22 * Math.sin(far) + 9 * Math.sin(2.3 * far));
    }
    context.lineTo(view.x + view.width, view.y + view.height);
    context.fill();
  }
}
