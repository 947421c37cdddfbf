import { expect, onTestFinished, test, vi } from 'vitest';
import { polygon, range } from '../cases/support.js';
import { D, loaderFor, map, objectLayer, props, shaped, tileLayer, tileset } from './support.js';

const load = loaderFor('JSON');

/** The functions whose last bits the language leaves to each browser. */
const INEXACT =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';

test('a level is placed without any function that browsers round differently', async () => {
  const shapes = [
    {},
    { ellipse: true },
    { capsule: true, properties: props({ oneWay: true }) },
    { polygon: polygon([0, 0], [9, 0], [9, 9], [18, 9], [18, 18], [9, 18], [9, 9], [0, 9]) },
  ].map((shape) => ({ width: 20, height: 8, rotation: 33, ...shape }));
  const layers = [tileLayer([[1, 1 + D]]), objectLayer([...shapes, { gid: 1, width: 50, height: 9, rotation: -70 }])];
  const spies = INEXACT.split(' ').map((name) => [name, vi.spyOn(Math, name as 'sin')] as const);
  onTestFinished(() => void vi.restoreAllMocks());
  const { level } = await load(map(layers, { tileheight: 16, tilesets: [tileset([shaped(shapes)])] }));
  expect(spies.filter(([, spy]) => spy.mock.calls.length > 0).map(([name]) => name)).toEqual([]);
  expect(level.bodies).toHaveLength(6);
});

test('turns are right to the last few bits, all the way round', async () => {
  const degrees = range(1030).map((i) => i * 0.7 - 360);
  const objects = degrees.map((rotation) => ({ rotation, width: 2, height: 0 }));
  const tiles = [shaped(degrees.map((rotation) => ({ rotation, width: 2, height: 1 })))];
  const { level } = await load(map([objectLayer([...objects, { gid: 1 }])], { tilesets: [tileset(tiles)] }));
  const turned = level.bodies[0].shapes;
  for (const [i, rotation] of degrees.entries()) {
    const [radians, { pos }] = [(rotation * Math.PI) / 180, level.objects[i]];
    expect(Math.hypot(pos.x - Math.cos(radians), pos.y - Math.sin(radians))).toBeLessThan(1e-14);
    // A box takes a quarter turn by swapping its sides.
    if (i % 900 !== 0) expect(Math.sin(((turned[i].angle ?? 0) - radians) / 2)).toBeCloseTo(0, 6);
  }
});
