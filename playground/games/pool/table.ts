import type { Body, Vec2, World } from 'carom';
import { at } from '../../maths.js';

/** The cloth between the cushions. The origin is in its middle. */
export const CLOTH = { x: -400, y: -200, width: 800, height: 400 };
export const BALL_RADIUS = 12;
export const HEAD_SPOT = { x: -200, y: 0 };

/** Copies of some points, mirrored into each quarter of the table. */
function mirrored(points: Vec2[], acrossX = [-1, 1], acrossY = [-1, 1]): Vec2[][] {
  return acrossX.flatMap((i) => acrossY.map((j) => points.map(({ x, y }) => at(i * x, j * y))));
}

/** Six cushions, whose ends slant into the pockets. */
export function addCushions(world: World): Body {
  const long = mirrored([at(27, 200), at(366, 200), at(394, 222), at(20, 222)]);
  const short = mirrored([at(400, -166), at(400, 166), at(422, 194), at(422, -194)], [-1, 1], [1]);
  const shapes = [...long, ...short].map((vertices) => ({ type: 'polygon', vertices }) as const);
  return world.add({ type: 'static', shapes, restitution: 0.8 });
}

/** Each is smaller than its hole looks, so that a ball is well over the edge when it touches. */
export function addPockets(world: World): Body[] {
  const places = [...mirrored([at(406, 206)]), ...mirrored([at(0, 220)], [1])].flat();
  return places.map((pos) => world.add({ type: 'static', sensor: true, pos, radius: 10 }));
}

/** The numbers and places of a triangle of balls, with the black in its middle. */
export function rack(): [number, Vec2][] {
  const rows = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];
  const pitch = 2 * BALL_RADIUS;
  return rows.flatMap((numbers, row) =>
    numbers.map((number, i): [number, Vec2] => [
      number,
      { x: 200 + (row * pitch * Math.sqrt(3)) / 2, y: (i - row / 2) * pitch },
    ]),
  );
}
