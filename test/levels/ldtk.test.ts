import { loadLdtk } from 'carom/levels';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bad } from '../api/support.js';
import { createWorld, polygon, range, vec } from '../cases/support.js';
import {
  expectError,
  expectRegion,
  fixtures,
  inRect,
  isSolid,
  reader,
  refusal,
  solidSides,
  summary,
} from './support.js';

type Options = Partial<Parameters<typeof loadLdtk>[2]>;
const DISK = fixtures();
const project = () => JSON.parse(DISK['game.ldtk']);

function start(world: ReturnType<typeof createWorld>, options: Options, file = project()) {
  const read = reader({ ...DISK, 'game.ldtk': JSON.stringify(file) });
  return loadLdtk(world, 'game.ldtk', { solid: ['Collisions'], read, ...options });
}

async function load(options: Options = {}, file?: object) {
  const world = createWorld();
  return { world, level: await start(world, options, file) };
}

describe('an IntGrid', () => {
  /** Ladder, dirt, water and the value without a name. */
  const CELLS = [vec(24, 24), vec(8, 40), vec(40, 40), vec(56, 40)];

  test('keeps its values, and all are solid by default', async () => {
    const { world, level } = await load();
    expect(summary(level).cells).toEqual([['Collisions', 4, [0, 0, 0, 0, 0, 2, 0, 0, 1, 1, 3, 4]]]);
    expect(level.bounds).toEqual({ x: 0, y: 0, width: 64, height: 48 });
    expectRegion(world, [-4, -4, 70, 52], (x, y) => inRect(0, 32, 64, 48)(x, y) || inRect(16, 16, 32, 32)(x, y));
  });

  test.each([
    [{ ladder: null }, [false, true, true, true]],
    [{ water: null, 4: null }, [true, true, false, false]],
    [{ walls: null }, [true, false, true, false]],
    [{ walls: null, 1: {} }, [true, true, true, false]],
    [{ 2: {}, ladder: null, water: undefined }, [false, true, true, true]],
  ])('takes the kinds %j', async (kinds, solid) => {
    const { world } = await load({ kinds: bad(kinds) });
    expect(CELLS.map(({ x, y }) => isSolid(world, x, y))).toEqual(solid);
  });

  test('has sensors that tell their value', async () => {
    const { world } = await load({ kinds: { ladder: { sensor: true } } });
    expect(world.raycast(vec(24, 0), vec(24, 48), { sensors: true })?.tile).toEqual({ column: 1, row: 1, value: 2 });
    expect(world.raycast(vec(24, 0), vec(24, 48))?.tile).toEqual({ column: 1, row: 2, value: 1 });
  });
});

describe('a layer of tiles', () => {
  test('flips the kind of an enum tag', async () => {
    const Slope = { vertices: polygon([0, 1], [1, 0.5], [1, 1]) };
    const { world } = await load({ solid: ['Decor'], kinds: { Slope } });
    expectRegion(world, [0, 0, 64, 16], (x, y) => {
      const flips = Math.floor(x / 16);
      const [u, v] = [flips & 1 ? 16 - (x % 16) : x % 16, flips & 2 ? 16 - y : y];
      return v > 16 - u / 2;
    });
  });

  test('flips the top of a one-way kind', async () => {
    const { world } = await load({ solid: ['Decor'], kinds: { Slope: { oneWay: true } } });
    const sides = range(4).map((i) => solidSides(world, vec(8 + 16 * i, 8), 12));
    expect(sides).toEqual([['top'], ['top'], ['bottom'], ['bottom']]);
  });

  test('has the id plus 1 of the top tile that is something', async () => {
    const { world, level } = await load({ solid: ['Decor'], kinds: { grass: null } });
    const values = [1, 0x4000_0001, 0x2000_0001, 0x6000_0001, 0, 0, 0, 0, 6, 0x4000_0008, 0, 0];
    expect(summary(level).cells[0][2]).toEqual(values);
    expect([isSolid(world, 8, 40), isSolid(world, 24, 40)]).toEqual([true, false]);
  });
});

describe('entities', () => {
  test('are centred whatever their pivot, with points in world pixels and references as ids', async () => {
    const { level } = await load({ pos: vec(100, 200) });
    const common = { layer: 'Entities', angle: 0 };
    expect(level.objects).toEqual([
      {
        ...{ ...common, id: 'player', name: 'Player', type: 'Player', pos: vec(108, 222) },
        shape: { type: 'box', width: 12, height: 20 },
        properties: { items: ['Rope', 'Lamp'], patrol: [vec(140, 224)], target: 'bumper', friction: null },
      },
      {
        ...{ ...common, id: 'bumper', name: 'Bumper', type: 'Bumper', pos: vec(156, 208) },
        shape: { type: 'circle', radius: 8 },
        properties: { restitution: 1.5 },
      },
    ]);
  });

  test("have bodies on a solid layer, moved by the layer's offset", async () => {
    const file = project();
    file.levels[0].layerInstances[0].__pxTotalOffsetX = 100;
    const { world, level } = await load({ solid: ['Entities'] }, file);
    expectRegion(world, [90, 0, 130, 40], inRect(102, 12, 114, 32));
    expect(level.objects[1].body?.shapes[0].restitution).toBe(1.5);
  });
});

describe('a level', () => {
  test.each(['Cellar', 'cellar'])('named %s loads from its own file, at its place on the world map', async (name) => {
    const { world, level } = await load({ level: name });
    expect(level.bounds).toEqual({ x: -32, y: 48, width: 16, height: 8 });
    expectRegion(world, [-40, 30, 10, 60], inRect(-21, 43, -13, 51));
  });

  test('goes to pos instead, if there is one', async () => {
    const { world } = await load({ level: 'Cellar', pos: vec(0, 0) });
    expectRegion(world, [0, -10, 30, 10], inRect(11, -5, 19, 3));
  });

  test('of a linear world, among several worlds, is at the origin', async () => {
    const file = project();
    const [yard, cellar] = file.levels;
    const worlds = [
      { worldLayout: 'Free', levels: [yard] },
      { worldLayout: 'LinearHorizontal', levels: [{ ...cellar, worldX: -1, worldY: -1 }] },
    ];
    const several = { ...file, worldLayout: null, levels: [], worlds };
    expect((await load({}, several)).level.bounds.width).toBe(64);
    expect((await load({ level: 'Cellar' }, several)).level.bounds).toEqual({ x: 0, y: 0, width: 16, height: 8 });
  });

  test('warns of parallax on a solid layer', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const file = project();
    file.defs.layers[1].parallaxFactorY = 0.2;
    await load({}, file);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/layer "Collisions".*parallax/)]]);
  });
});

describe('a refusal', () => {
  test.each([
    [{ solid: ['Colisions'] }, 'invalid-argument', '"Entities", "Collisions", "Decor"'],
    [{ level: 'Attic' }, 'invalid-argument', '"Yard", "Cellar"'],
    [{ level: 1 }, 'invalid-argument', 'level must be a string'],
    [{ kinds: { lader: null } }, 'invalid-argument', 'did you mean "ladder"'],
    [{ kinds: { ladder: 'sensor' } }, 'invalid-argument', 'kinds.ladder must be an object'],
    [{ kinds: { ladder: { friction: -1 } }, solid: ['Entities', 'Collisions'] }, 'invalid-argument', 'friction'],
    [{ kinds: { ladder: { sensr: true } } }, 'unknown-option', 'sensr'],
    [{ kinds: { Slope: { shapes: [null] } }, solid: ['Decor'] }, 'invalid-argument', 'must be an object'],
    [{ read: reader({ 'game.ldtk': DISK['game.ldtk'] }), level: 'Cellar' }, 'bad-file', 'game/Cellar.ldtkl'],
    [{ read: async () => DISK['game/Cellar.ldtkl'] }, 'bad-file', 'load its project'],
    [{ read: async () => DISK['cave.tmx'] }, 'bad-file', 'use loadTiled'],
    [{ read: async () => DISK['game.ldtk'].slice(0, 900) }, 'bad-file', 'game.ldtk: is not valid JSON'],
  ])('of %j says why', async (options, code, text) => {
    expectError(await refusal((world) => start(world, bad(options))), code, 'loadLdtk', text);
  });

  test.each([
    [{ intGridCsv: [1, 2] }, 'bad-file', 'has 2 cells, but its size calls for 12'],
    [{ intGridCsv: [...Array(11).fill(0), 1.5] }, 'bad-file', 'cell 11'],
    [{ __gridSize: 0 }, 'bad-file', '__gridSize must be above 0'],
    [{ __type: 'Voxels' }, 'unsupported', '"Voxels"'],
    [{ __type: 'Tiles', __cWid: 60_000, __cHei: 60_000 }, 'limit', '64,000,000 cells'],
  ])('of a layer with %j names it', async (fields, code, text) => {
    const file = project();
    Object.assign(file.levels[0].layerInstances[1], fields);
    expectError(await refusal((world) => start(world, {}, file)), code, 'level "Yard", layer "Collisions"', text);
  });
});
