import { describe, expect, test } from 'vitest';
import { createWorld, polygon, radians, rotate, vec } from '../cases/support.js';
import {
  expectRegion,
  FORMATS,
  H,
  inRect,
  loaderFor,
  map,
  objectLayer,
  props,
  shaped,
  solidSides,
  tileset,
} from './support.js';

describe.each(Object.keys(FORMATS))('in %s', (format) => {
  const load = loaderFor(format);
  async function lone(object: object, more = {}, others = {}) {
    const { world, level } = await load(map([objectLayer([object])], more), {}, others);
    return { world, object: level.objects[0] };
  }

  test('a rectangle turns clockwise about its top-left corner', async () => {
    const { world, object } = await lone({
      name: 'a',
      type: 'wall',
      x: 100,
      y: 50,
      width: 40,
      height: 10,
      rotation: 90,
    });
    const { body, ...rest } = object;
    const shape = { type: 'box', width: 40, height: 10 };
    const facts = { id: '1', name: 'a', type: 'wall', layer: 'L', properties: {} };
    expect(rest).toEqual({ ...facts, pos: vec(95, 70), angle: Math.PI / 2, shape });
    expect([body?.type, body?.data]).toEqual(['static', rest]);
    expectRegion(world, [80, 40, 150, 100], inRect(90, 50, 100, 90));
  });

  test.each([
    [{ ellipse: true, width: 20, height: 20 }, vec(10, 10), { type: 'circle', radius: 10 }],
    [{ capsule: true, width: 20, height: 20 }, vec(10, 10), { type: 'circle', radius: 10 }],
    [
      { capsule: true, width: 16, height: 48 },
      vec(8, 24),
      { type: 'capsule', from: vec(0, -16), to: vec(0, 16), radius: 8 },
    ],
    [
      { polyline: polygon([0, 0], [40, -10]) },
      vec(20, -5),
      { type: 'polyline', vertices: polygon([-20, 5], [20, -5]) },
    ],
  ])('%j has its centre and shape', async (drawn, pos, shape) => {
    expect((await lone(drawn)).object).toMatchObject({ pos, shape });
  });

  test('an oval is a polygon whose points lie on it', async () => {
    const { object } = await lone({ ellipse: true, width: 80, height: 20 });
    const { vertices } = object.shape as { vertices: { x: number; y: number }[] };
    expect(vertices.length).toBeGreaterThanOrEqual(16);
    for (const { x, y } of vertices) expect(Math.hypot(x / 40, y / 10)).toBeCloseTo(1, 9);
  });

  test.each([false, true])(
    'a turned polygon is where it was drawn (reversed: %s), and so is a copy',
    async (reversed) => {
      const points = polygon([0, 0], [40, 0], [0, 20]);
      const { world, object } = await lone({
        x: 10,
        y: 20,
        rotation: 40,
        polygon: reversed ? points.reverse() : points,
      });
      const copy = createWorld();
      copy.add({ pos: object.pos, angle: object.angle, shapes: object.shape ? [object.shape] : [] });
      for (const each of [world, copy]) {
        expectRegion(each, [-20, 0, 60, 60], (x, y) => {
          const local = rotate(vec(x - 10, y - 20), radians(-40));
          return local.x > 0 && local.y > 0 && local.x / 40 + local.y / 20 < 1;
        });
      }
    },
  );

  test.each([
    [{ point: true }, vec(5, 6)],
    [{}, vec(5, 6)],
    [{ width: 10, height: 0 }, vec(10, 6)],
    [{ text: { text: 'Hello' }, width: 10, height: 20 }, vec(10, 16)],
    [{ polygon: polygon([0, 0], [2, 2], [4, 4]) }, vec(7, 8)],
    [{ polyline: polygon([1, 1], [1, 1]) }, vec(6, 7)],
  ])('%j is a marker', async (drawn, pos) => {
    const { world, object } = await lone({ x: 5, y: 6, ...drawn });
    expect([object.pos, object.shape, object.body, world.bodies]).toEqual([pos, undefined, undefined, []]);
  });

  test('an object on a layer that is not solid has no body, and its properties mean nothing', async () => {
    const layer = objectLayer([{ width: 8, height: 8, properties: props({ friction: 'high' }) }]);
    const { world, level } = await load(map([layer]), { solid: [] });
    expect([level.objects[0].shape?.type, level.objects[0].body, world.bodies]).toEqual(['box', undefined, []]);
  });

  test('a one-way object is solid from its turned top', async () => {
    const { world, object } = await lone({ width: 20, height: 20, rotation: 90, properties: props({ oneWay: true }) });
    expect(solidSides(world, object.pos, 50)).toEqual(['right']);
  });

  test.each([
    [undefined, 120, 90],
    ['unspecified', 120, 90],
    ['topleft', 120, 110],
    ['top', 100, 110],
    ['topright', 80, 110],
    ['left', 120, 100],
    ['center', 100, 100],
    ['right', 80, 100],
    ['bottom', 100, 90],
    ['bottomright', 80, 90],
  ])('a tile object aligned %s has its centre at %i, %i', async (objectalignment, x, y) => {
    const tilesets = [tileset([], { objectalignment })];
    const { world, object } = await lone({ gid: 1, x: 100, y: 100, width: 40, height: 20 }, { tilesets });
    expect([object.pos, object.shape]).toEqual([vec(x, y), { type: 'box', width: 40, height: 20 }]);
    expectRegion(world, [50, 70, 150, 130], inRect(x - 20, y - 10, x + 20, y + 10));
  });

  test("a tile object without a size has its tile's, and turns about its bottom-left corner", async () => {
    const { object } = await lone(
      { gid: 1, x: 100, y: 100, rotation: 90 },
      { tilesets: [tileset([], { tileheight: 8 })] },
    );
    expect([object.pos, object.shape]).toEqual([vec(104, 116), { type: 'box', width: 32, height: 8 }]);
  });

  test('a stretched, flipped and turned tile object shears a turned shape', async () => {
    const tilesets = [tileset([shaped([{ x: 12, y: 0, width: 20, height: 10, rotation: 45 }])])];
    const { world } = await lone({ gid: 1 + H, x: 0, y: 0, width: 96, height: 32, rotation: 15 }, { tilesets });
    expectRegion(world, [-10, -50, 110, 40], (x, y) => {
      const drawn = rotate(vec(x, y), radians(-15));
      const local = rotate(vec(32 - drawn.x / 3 - 12, drawn.y + 32), radians(-45));
      return inRect(0, 0, 20, 10)(local.x, local.y);
    });
  });

  test('a stretched capsule has oval ends', async () => {
    const tilesets = [tileset([shaped([{ x: 0, y: 0, width: 32, height: 16, capsule: true }])])];
    const { world } = await lone({ gid: 1, x: 0, y: 32, width: 64, height: 32 }, { tilesets });
    const depths = [8, 32, 56].map((x) => world.raycast(vec(x, -10), vec(x, 8))?.point.y);
    const atEnds = expect.closeTo(8 - 8 * Math.sqrt(0.75), 1);
    expect(depths).toEqual([atEnds, expect.closeTo(0), atEnds]);
  });

  test.each(['type', 'class'])('a tile object inherits its %s and properties', async (key) => {
    const tilesets = [tileset([{ id: 0, [key]: 'crate', properties: props({ friction: 0.25, gold: 1 }) }])];
    const layer = objectLayer([
      { gid: 1, properties: props({ gold: 5 }) },
      { gid: 1, [key]: 'chest' },
    ]);
    const { objects } = (await load(map([layer], { tilesets }))).level;
    expect(objects.map(({ type, properties, body }) => [type, properties, body?.shapes[0].friction])).toEqual([
      ['crate', { friction: 0.25, gold: 5 }, 0.25],
      ['chest', { friction: 0.25, gold: 1 }, 0.25],
    ]);
  });

  describe('an instance of a template', () => {
    const others = {
      'parts/sets/own': {
        type: 'tileset',
        tilewidth: 32,
        tileheight: 32,
        tiles: [{ id: 1, type: 'from the template' }],
      },
      'parts/tile': { type: 'template', tileset: { firstgid: 1, source: 'sets/own' }, object: { gid: 2 } },
      'parts/ball': {
        type: 'template',
        object: {
          name: 'ball',
          type: 'toy',
          ellipse: true,
          width: 8,
          height: 8,
          rotation: 180,
          properties: props({ a: 1, b: 2 }),
        },
      },
    };

    test('takes what it does not state', async () => {
      const { object } = await lone({ template: 'parts/ball', x: 10, y: 10, properties: props({ b: 3 }) }, {}, others);
      const shape = { type: 'circle', radius: 4 };
      expect(object).toMatchObject({ name: 'ball', type: 'toy', pos: vec(6, 6), shape, properties: { a: 1, b: 3 } });
    });

    test('keeps what it states, 0 included', async () => {
      const { object } = await lone(
        { template: 'parts/ball', name: 'big', width: 20, height: 20, rotation: 0 },
        {},
        others,
      );
      expect(object).toMatchObject({ name: 'big', pos: vec(10, 10), angle: 0, shape: { radius: 10 } });
    });

    test("counts a GID in the template's tileset, and its own GID in the map's", async () => {
      const tilesets = [tileset([{ id: 1, type: 'from the map' }])];
      const layer = objectLayer([{ template: 'parts/tile' }, { template: 'parts/tile', gid: 2 }]);
      const { objects } = (await load(map([layer], { tilesets }), {}, others)).level;
      expect(objects.map(({ type }) => type)).toEqual(['from the template', 'from the map']);
    });
  });

  test('properties of every type become plain values', async () => {
    const item = (type: string, value: unknown) => ({ type, value });
    const typed = {
      text: item('string', '12 <&> "é"'),
      blank: item('string', ''),
      whole: item('int', -3),
      real: item('float', 1e21),
      flag: item('bool', false),
      colour: item('color', '#ff102030'),
      file: item('file', '../a b.ogg'),
      other: item('object', 7),
      none: item('object', 0),
      stats: item('class', { speed: 2, inner: { on: true } }),
      defaults: item('class', {}),
      list: item('list', [item('object', 4), item('list', [item('bool', true)]), item('class', { name: 'x' })]),
      empty: item('list', []),
      ['__proto__']: item('class', { polluted: true }),
    };
    const { object } = await lone({ properties: Object.entries(typed).map(([name, rest]) => ({ name, ...rest })) });
    const asSaved = Object.entries(typed).map(([name, { value }]) => [name, value]);
    const changed = { other: '7', none: null, list: ['4', [true], { name: 'x' }] };
    expect(Object.entries(object.properties)).toEqual(Object.entries({ ...Object.fromEntries(asSaved), ...changed }));
    expect(object.properties.polluted).toBeUndefined();
  });
});
