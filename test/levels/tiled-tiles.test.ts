import { describe, expect, test } from 'vitest';
import { addBall, addBox, polygon, radians, rotate, vec } from '../cases/support.js';
import {
  D,
  expectRegion,
  FORMATS,
  H,
  HEX,
  inRect,
  isSolid,
  loaderFor,
  map,
  objectLayer,
  props,
  shaped,
  solidSides,
  tileLayer,
  tileset,
  V,
} from './support.js';

/** Each flip, with the side that the tile's top ends on. */
const FLIPS = [
  ['none', 0, 'top'],
  ['H', H, 'top'],
  ['V', V, 'bottom'],
  ['HV', H + V, 'bottom'],
  ['D', D, 'left'],
  ['DH', D + H, 'right'],
  ['DV', D + V, 'left'],
  ['DHV', D + H + V, 'right'],
] as const;

/** The point of a tile's image that shows at x, y from the top-left of its flipped picture. */
function unflip(flags: number, x: number, y: number, width: number, height: number): [number, number] {
  const [across, down] = flags & D ? [height, width] : [width, height];
  const [u, v] = [flags & H ? across - x : x, flags & V ? down - y : y];
  return flags & D ? [v, u] : [u, v];
}

/** A slope, a turned bar, a circle and a turned capsule, in an image of 32 by 64, and what they cover. */
const DRAWING = [
  { x: 0, y: 64, polygon: polygon([0, 0], [32, -16], [32, 0]) },
  { x: 4, y: 2, width: 24, height: 6, rotation: 30 },
  { x: 2, y: 18, width: 12, height: 12, ellipse: true },
  { x: 8, y: 38, width: 22, height: 8, rotation: -20, capsule: true },
];
function inDrawing(x: number, y: number): boolean {
  const bar = rotate(vec(x - 4, y - 2), radians(-30));
  const pill = rotate(vec(x - 8, y - 38), radians(20));
  return (
    (x < 32 && y < 64 && y > 64 - x / 2) ||
    inRect(0, 0, 24, 6)(bar.x, bar.y) ||
    Math.hypot(x - 8, y - 24) < 6 ||
    Math.hypot(pill.x - Math.min(Math.max(pill.x, 4), 18), pill.y - 4) < 4
  );
}

describe.each(Object.keys(FORMATS))('in %s', (format) => {
  const load = loaderFor(format);
  const lone = (gid: number, set: object, more = {}) => load(map([tileLayer([[gid]])], { tilesets: [set], ...more }));

  describe.each(FLIPS)('the flip %s', (_, flags, top) => {
    test.each([
      [32, 32],
      [32, 64],
      [48, 16],
    ])('takes shapes along, from the bottom-left of a cell of %i by %i', async (tilewidth, tileheight) => {
      const set = tileset([shaped(DRAWING)], { tileheight: 64, tileoffset: { x: 3, y: -5 } });
      const { world } = await lone(1 + flags + HEX, set, { tilewidth, tileheight });
      const imageTop = tileheight - 5 - (flags & D ? 32 : 64);
      expectRegion(world, [-8, -60, 72, 72], (x, y) => inDrawing(...unflip(flags, x - 3, y - imageTop, 32, 64)));
    });

    test('takes the shapes of a tile object along', async () => {
      const layer = objectLayer([{ gid: 1 + flags, x: 0, y: 128, width: 64, height: 128 }]);
      const { world } = await load(map([layer], { tilesets: [tileset([shaped(DRAWING)], { tileheight: 64 })] }));
      const imageTop = flags & D ? 64 : 0;
      expectRegion(world, [-8, -8, 136, 136], (x, y) => inDrawing(...unflip(flags, x / 2, (y - imageTop) / 2, 32, 64)));
    });

    test.each([
      ['a full cell', { id: 0 }],
      ['a box', shaped([{ x: 4, y: 8, width: 24, height: 16 }])],
      ['a polygon', shaped([{ x: 0, y: 0, polygon: polygon([2, 4], [30, 4], [30, 28], [2, 28]) }])],
    ])(`leaves %s that is one-way solid from the ${top}`, async (_, tile) => {
      const tilesets = [tileset([{ ...tile, properties: props({ oneWay: true }) }])];
      const layers = [
        tileLayer([[1 + flags]]),
        objectLayer([{ gid: 1 + flags, x: 200, y: 32, width: 32, height: 32 }]),
      ];
      const { world } = await load(map(layers, { tilesets }));
      expect([16, 216].map((x) => solidSides(world, vec(x, 16), 50))).toEqual([[top], [top]]);
    });

    test('leaves a one-way cell that is not square filling its cell', async () => {
      const set = tileset([{ id: 0, properties: props({ oneWay: true }) }], { tileheight: 16 });
      const { world } = await lone(1 + flags, set, { tileheight: 16 });
      expect(solidSides(world, vec(16, 8), 50)).toEqual([top]);
      expectRegion(world, [-20, -20, 50, 40], inRect(0, 0, 32, 16));
    });
  });

  test('a concave outline, a line and an oval are kept', async () => {
    const objects = [
      { x: 0, y: 0, polygon: polygon([0, 0], [0, 16], [16, 16], [16, 8], [8, 8], [8, 0]) },
      { x: 20, y: 4, polyline: polygon([0, 0], [10, 0]) },
      { x: 0, y: 20, width: 32, height: 12, ellipse: true },
    ];
    const { world } = await lone(1, tileset([shaped(objects)]));
    expectRegion(world, [-2, -2, 18, 18], (x, y) => inRect(0, 0, 16, 16)(x, y) && (x < 8 || y > 8));
    expect(world.raycast(vec(25, -10), vec(25, 10))?.point.y).toBeCloseTo(4);
    expect(world.raycast(vec(24, 10), vec(24, 40))?.point.y).toBeCloseTo(26 - 6 * Math.sqrt(0.75), 1);
  });

  test.each([
    [{}, inRect(0, -96, 32, -32)],
    [{ tilerendersize: 'grid' }, inRect(0, 0, 16, 16)],
    [{ tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' }, inRect(8, 0, 16, 16)],
    [{ tilerendersize: 'grid', tileoffset: { x: 8, y: 8 } }, inRect(4, 2, 20, 18)],
  ])('the top-left quarter of a large tile is drawn as %j says', async (options, inside) => {
    const set = tileset([shaped([{ x: 0, y: 0, width: 32, height: 64 }])], {
      tilewidth: 64,
      tileheight: 128,
      ...options,
    });
    expectRegion((await lone(1, set)).world, [-4, -100, 70, 40], inside);
  });

  test('a tile of a collection has the size of its own image, or of its part of one', async () => {
    const corner = [{ x: 0, y: 0, width: 8, height: 8 }];
    const tiles = [
      shaped(corner, { id: 90, imagewidth: 16, imageheight: 48 }),
      shaped(corner, { id: 95, imagewidth: 500, imageheight: 500, width: 16, height: 16 }),
    ];
    const tilesets = [tileset(tiles, { firstgid: 10, tilecount: 2, tileheight: 500 }), tileset()];
    const { world } = await load(map([tileLayer([[100, 105, 9]])], { tilesets }));
    const parts = [inRect(0, -16, 8, -8), inRect(32, 16, 40, 24), inRect(64, 0, 96, 32)];
    expectRegion(world, [-4, -30, 100, 40], (x, y) => parts.some((part) => part(x, y)));
  });

  test('a tile with only markers fills its cell', async () => {
    const { world } = await lone(1, tileset([shaped([{ x: 4, y: 4, point: true }])]));
    expectRegion(world, [-4, -4, 40, 40], inRect(0, 0, 32, 32));
  });

  test("a shape's properties win over its tile's", async () => {
    const halves = [
      { x: 0, y: 0, width: 16, height: 32, properties: props({ sensor: false }) },
      { x: 16, y: 0, width: 16, height: 32 },
    ];
    const { world } = await lone(1, tileset([shaped(halves, { properties: props({ sensor: true }) })]));
    expectRegion(world, [-4, -4, 40, 40], inRect(0, 0, 16, 32));
    expect(world.raycast(vec(24, -9), vec(24, 9), { sensors: true })?.tile).toEqual({ column: 0, row: 0, value: 1 });
  });

  test('a bouncy tile bounces, also when its property was typed as text', async () => {
    const { world } = await lone(1, tileset([{ id: 0, properties: props({ restitution: '0.5' }) }]));
    const ball = addBall(world, 16, -20, 4, { vel: vec(0, 200), gravityScale: 0 });
    for (let i = 0; i < 20; i++) world.step();
    expect(ball.vel.y).toBeCloseTo(-100, 0);
  });

  test.each([
    [0, 20],
    [H, -20],
  ])('a conveyor with the flags %i carries at %i', async (flags, speed) => {
    const { world } = await lone(1 + flags, tileset([{ id: 0, properties: props({ surfaceSpeed: 20 }) }]));
    const box = addBox(world, 16, -2, 4, 4);
    for (let i = 0; i < 20; i++) world.step();
    expect(box.vel.x).toBeCloseTo(speed, 0);
  });

  test('a tile that is set later has its shapes, though the map never used it', async () => {
    const { world, level } = await lone(1, tileset([shaped([{ x: 0, y: 16, width: 32, height: 16 }], { id: 6 })]));
    level.grids.get('L')?.setTile(0, 0, 7);
    expect([isSolid(world, 16, 8), isSolid(world, 16, 24)]).toEqual([false, true]);
  });

  test("a tile's shapes may come from templates, which are found from the tileset's folder", async () => {
    const { firstgid, ...set } = tileset([shaped([{ template: 'half.tx', x: 0, y: 16, rotation: 270 }])]);
    const others = {
      'art/set.tsx': { type: 'tileset', ...set },
      'art/half.tx': { type: 'template', object: { width: 16, height: 32 } },
    };
    const tilesets = [{ firstgid, source: 'art/set.tsx' }];
    const { world } = await load(map([tileLayer([[1]])], { tilesets }), {}, others);
    expectRegion(world, [-4, -4, 40, 40], inRect(0, 0, 32, 16));
  });
});

test('the JSON of Tiled 1.0, which keeps tiles and properties by key, is read', async () => {
  const tiles = { 1: { objectgroup: objectLayer([{ x: 0, y: 0, width: 8, height: 8 }]) } };
  const tilesets = [{ ...tileset(), tiles, tileproperties: { 0: { sensor: true } } }];
  const layers = [tileLayer([[1, 2]]), objectLayer([{ properties: { lives: 3 } }])];
  const { world, level } = await loaderFor('JSON')(map(layers, { tilesets }));
  expectRegion(world, [-4, -4, 70, 40], inRect(32, 0, 40, 8));
  expect(level.objects[0].properties).toEqual({ lives: 3 });
});
