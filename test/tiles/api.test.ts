import type { CaromError, TileGrid, TileGridDef, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { bad } from '../api/support.js';
import { addBall, createWorld, errorFrom, polygon, run, vec } from '../cases/support.js';
import { addMap, addRow, SECOND, tile } from './support.js';

describe('a tile grid', () => {
  it('is one static body that tells its size', () => {
    const world = createWorld();
    const map = addMap(world, ['#.#', '###'], { pos: vec(10, 20), tileSize: { width: 16, height: 8 } });
    run(world, 5);
    expect([map.kind, map.type, map.isStatic, map.columns, map.rows]).toEqual(['tiles', 'static', true, 3, 2]);
    expect([map.tileSize, { ...map.pos }]).toEqual([{ width: 16, height: 8 }, vec(10, 20)]);
    expect(map.aabb).toEqual({ x: 10, y: 20, width: 48, height: 16 });
    expect(world.bodies.length).toBe(1);
    expect(world.get('map')).toBe(map);
    expect([...world.readPoses().subarray(3 * map.index, 3 * map.index + 3)]).toEqual([10, 20, 0]);
  });

  it('finds the cell of a point, empty or not, and null outside', () => {
    const map = addMap(createWorld(), ['#.', '.2'], { pos: vec(-32, -32) });
    expect(map.tileAt(vec(-32, -32))).toEqual(tile(0, 0));
    expect(map.tileAt(vec(0, -0.5))).toEqual(tile(1, 0, 0));
    expect(map.tileAt(vec(31.9, 31.9))).toEqual(tile(1, 1, SECOND));
    for (const outside of polygon([-32.5, 0], [0, -32.5], [32, 0], [0, 32], [1e6, -1e6])) {
      expect(map.tileAt(outside)).toBeNull();
    }
  });

  it('takes typed arrays as rows, and keeps its own copy', () => {
    const tiles = [Uint8Array.of(1, 0), Int16Array.of(0, 300), Float64Array.of(2, 3), [4, 5]];
    const map = createWorld().addTileGrid({ tileSize: 8, tiles });
    tiles[0][0] = 9;
    map.setTile(1, 3, 7);
    expect([map.getTile(0, 0), map.getTile(1, 1), map.getTile(1, 2), tiles[3][1]]).toEqual([1, 300, 3, 5]);
  });

  it('works in metres', () => {
    const world = createWorld({ pixelsPerMeter: 1 });
    addRow(world, '####', { pos: vec(0, 5), tileSize: 0.32 });
    const ball = addBall(world, 0.64, 3, 0.1);
    run(world, 90);
    expect(ball.pos.y).toBeCloseTo(4.9, 2);
  });
});

type Scene = { world: World; map: TileGrid };
type Case = [message: RegExp, action: (scene: Scene) => unknown];

const add =
  (def: { [K in keyof TileGridDef | (string & {})]?: unknown }) =>
  ({ world }: Scene) =>
    world.addTileGrid(bad({ tileSize: 16, tiles: [[1]], ...def }));
const write =
  (key: string, value: unknown) =>
  ({ map }: Scene) =>
    Reflect.set(map, key, value);

const CASES: Partial<Record<CaromError['code'], Case[]>> = {
  'invalid-argument': [
    [/^world.addTileGrid: def .*undefined/, ({ world }) => world.addTileGrid(bad(undefined))],
    [/^world.addTileGrid: tileSize.*undefined/, add({ tileSize: undefined })],
    [/^world.addTileGrid: tileSize.*0/, add({ tileSize: 0 })],
    [/tileSize.*-4/, add({ tileSize: { width: 8, height: -4 } })],
    [/tileSize.*NaN/, add({ tileSize: Number.NaN })],
    [/tiles.*undefined/, add({ tiles: undefined })],
    [/tiles\[0\].*1/, add({ tiles: [1, 1] })],
    [/tiles\[1\].*NaN/, add({ tiles: [[1], [Number.NaN]] })],
    [/tiles\[1\]/, add({ tiles: [[1, 1], [1]] })],
    [/tiles\[0\].*1\.5/, add({ tiles: [[1.5]] })],
    [/tiles\[0\].*"1"/, add({ tiles: [['1']] })],
    [/pos.y.*Infinity/, add({ pos: vec(0, Number.POSITIVE_INFINITY) })],
    [/friction.*-1/, add({ friction: -1 })],
    [/kinds.*2.*friction.*-1/, add({ kinds: { 2: { friction: -1 } } })],
    [/kinds.*2.*"solid"/, add({ kinds: { 2: 'solid' } })],
    [/kinds.*2.*layer.*"water"/, add({ kinds: { 2: { layer: 'water' } } })],
    [/kinds.*2.*vertices/, add({ kinds: { 2: { vertices: polygon([0, 0], [1, 1]) } } })],
    [/kinds.*2.*radius.*0/, add({ kinds: { 2: { shapes: [{ type: 'circle', radius: 0 }] } } })],
    [/setTile: column.*3/, ({ map }) => map.setTile(3, 0, 1)],
    [/setTile: row.*-1/, ({ map }) => map.setTile(0, -1, 1)],
    [/setTile: column.*0\.5/, ({ map }) => map.setTile(0.5, 0, 0)],
    [/setTile: value.*NaN/, ({ map }) => map.setTile(0, 0, Number.NaN)],
    [/setTile: value.*undefined/, ({ map }) => map.setTile(0, 0, bad(undefined))],
    [/getTile: row.*"0"/, ({ map }) => map.getTile(0, bad('0'))],
    [/getTile: column.*3/, ({ map }) => map.getTile(3, 0)],
    [/tileAt: point.x.*NaN/, ({ map }) => map.tileAt(vec(Number.NaN, 0))],
  ],
  'unknown-option': [
    [/tilesize.*tileSize/, add({ tilesize: 8 })],
    [/oneway.*oneWay/, add({ kinds: { 2: { oneway: true } } })],
  ],
  'duplicate-id': [[/"map"/, add({ id: 'map' })]],
  unsupported: [
    [/shapes/, write('shapes', [{ type: 'circle', radius: 5 }])],
    [/type/, write('type', 'dynamic')],
    [/vel/, write('vel', vec(10, 0))],
  ],
};

describe.each(Object.entries(CASES))('a call that is refused as %s', (code, cases) => {
  it.each(cases)('says %s and changes nothing', (message, action) => {
    const world = createWorld();
    const map = addRow(world, '###');
    const before = world.hash();
    const error = errorFrom(() => action({ world, map }));
    expect(error.message).toMatch(message);
    expect(error.code).toBe(code);
    expect([world.hash(), world.bodies.length, map.getTile(0, 0)]).toEqual([before, 1, 1]);
  });
});

it.each([
  ['angle', Math.PI],
  ['scale', 2],
])('a write to the %s of a grid takes effect or is refused, and is never ignored', (key, value) => {
  const world = createWorld();
  const map = addRow(world, '#');
  const solid = () => polygon([16, 516], [48, 548]).map((point) => world.queryPoint(point).length);
  try {
    Reflect.set(map, key, value);
  } catch (error) {
    expect([(error as CaromError).code, solid()]).toEqual(['unsupported', [1, 0]]);
    return;
  }
  expect(solid()).not.toEqual([1, 0]);
});
