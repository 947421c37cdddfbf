import { deflateSync, gzipSync } from 'node:zlib';
import { loadTiled } from 'carom/levels';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addBox, createWorld, range, seededRandom } from '../cases/support.js';
import { bytesOf, PACKED, PATTERN, packedLayer, ZSTD_PIPE } from './packed.js';
import {
  D,
  expectRegion,
  FORMATS,
  group,
  H,
  HEX,
  inRect,
  isSolid,
  loaderFor,
  map,
  objectLayer,
  props,
  reader,
  summary,
  tileLayer,
  V,
} from './support.js';

const PATTERN_CELLS = [['L', 16, PATTERN.map((gid) => (gid === H + 2 ? 0x4000_0002 : gid))]];

test('an element for each cell is read', async () => {
  const cells = PATTERN.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n');
  const text = `<map orientation="orthogonal" width="16" height="16" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"/><layer name="L"><data>${cells}</data></layer></map>`;
  const level = await loadTiled(createWorld(), 'a', { solid: ['L'], read: reader({ a: text }) });
  expect(summary(level).cells).toEqual(PATTERN_CELLS);
});

describe.each(Object.keys(FORMATS))('in %s', (format) => {
  const load = loaderFor(format);

  test.each([
    ['plain numbers', tileLayer([PATTERN], { width: 16, height: 16 })],
    ...Object.entries(PACKED).map(([name, bytes]) => [name || 'base64', packedLayer(name, bytes)] as const),
    ['zstd with a checksum and no length', packedLayer('zstd', ZSTD_PIPE)],
  ])('cells are read from %s', async (_, layer) => {
    expect(summary((await load(map([layer]))).level).cells).toEqual(PATTERN_CELLS);
  });

  test.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
    ['zlib', (bytes: Buffer) => deflateSync(bytes, { level: 0 })],
  ])('a large layer is read from %s', async (name, pack) => {
    const random = seededRandom(1);
    const gids = range(400 * 400).map(() => Math.floor(random(0, 50)));
    const { level } = await load(map([packedLayer(name, pack(bytesOf(gids)), { width: 400, height: 400 })]));
    expect(String(summary(level).cells[0][2])).toBe(String(gids));
  });

  test('a value is the GID with its flips a bit lower, and never the hexagonal flag', async () => {
    const { world, level } = await load(
      map([tileLayer([[7 + HEX, 7 + H, 7 + V, 7 + D, 7 + H + V + D + HEX, H + HEX]])]),
    );
    expect(summary(level).cells[0][2]).toEqual([7, 0x4000_0007, 0x2000_0007, 0x1000_0007, 0x7000_0007, 0]);
    expectRegion(world, [-8, -8, 200, 40], inRect(0, 0, 160, 32));
  });

  test('the offsets of nested groups add up, after pos', async () => {
    const inner = group([tileLayer([[1]], { offsetx: 1, offsety: 2, visible: false })], { offsetx: 10, offsety: 20 });
    const layers = [group([inner, objectLayer([{ x: 5, y: 6 }], { name: 'O' })], { offsetx: 100, offsety: -200 })];
    const { world, level } = await load(map(layers), { pos: { x: 1000, y: 2000 } });
    expectRegion(world, [1100, 1810, 1160, 1870], inRect(1111, 1822, 1143, 1854));
    expect(level.objects[0].pos).toEqual({ x: 1105, y: 1806 });
    expect(level.bounds).toEqual({ x: 1000, y: 2000, width: 128, height: 128 });
  });

  test('a name makes every layer that has it solid, and all that a group holds', async () => {
    const layers = [
      tileLayer([[1, 0, 0, 0]]),
      tileLayer([[0, 2, 0, 0]]),
      group([group([tileLayer([[0, 0, 3, 0]], { name: '__proto__' })], { name: 'inner' })]),
      tileLayer([[0, 0, 0, 4]], { name: 'decor' }),
    ];
    const { world, level } = await load(map(layers), { solid: ['L', 'G'] });
    expect(range(4).map((i) => isSolid(world, 32 * i + 16, 16))).toEqual([true, true, true, false]);
    expect([...level.grids.keys()]).toEqual(['L', '__proto__']);
    expect(level.grids.get('L')).toBe(level.bodies[0]);
    expect(level.bodies).toHaveLength(3);
  });

  test("a layer's properties, and its group's, are the defaults of its tiles", async () => {
    const layer = tileLayer([[1]], { properties: props({ friction: 0.125 }) });
    const { level } = await load(map([group([layer], { properties: props({ friction: 1, restitution: 0.5 }) })]));
    expect([level.bodies[0].friction, level.bodies[0].restitution]).toEqual([0.125, 0.5]);
  });

  test('parallax is ignored, with a warning only where it is solid', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const layers = [group([tileLayer([[1]])], { parallaxx: 0.5 }), tileLayer([[1]], { name: 'far', parallaxy: 2 })];
    expect(isSolid((await load(map(layers))).world, 16, 16)).toBe(true);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/layer "L".*parallax/)]]);
  });

  describe('an infinite map', () => {
    const chunk = (x: number, y: number) => ({ x, y, width: 4, height: 2, data: [0, 0, 0, 0, 1, 1, 1, 1] });
    const infinite = (chunks: object[], more = {}) =>
      map([{ type: 'tilelayer', name: 'L', width: 1, height: 1, chunks, ...more }], {
        infinite: true,
        width: 1,
        height: 1,
      });

    test('has its chunks where they say, whatever its size', async () => {
      const { world, level } = await load(infinite([chunk(4, 2), chunk(-4, -2)]));
      expect(level.bounds).toEqual({ x: -128, y: -64, width: 384, height: 192 });
      const floors = [inRect(-128, -32, 0, 0), inRect(128, 96, 256, 128)];
      expectRegion(world, [-140, -70, 270, 140], (x, y) => floors.some((floor) => floor(x, y)));
    });

    test('has compressed chunks', async () => {
      const { data } = packedLayer('zstd', PACKED.zstd);
      const chunks = [{ x: -16, y: 32, width: 16, height: 16, data }];
      const { level } = await load(infinite(chunks, { encoding: 'base64', compression: 'zstd' }));
      expect(summary(level).cells).toEqual(PATTERN_CELLS);
      expect({ ...level.bodies[0].pos }).toEqual({ x: -512, y: 1024 });
    });

    test('has no seam between chunks', async () => {
      const { world } = await load(infinite([-8, -4, 0, 4].map((x) => chunk(x, 0))));
      const box = addBox(world, -230, 17, 30, 30, { vel: { x: 300, y: 0 }, friction: 0, fixedRotation: true });
      for (let i = 0; i < 90; i++) world.step();
      expect(box.pos.x).toBeCloseTo(220, 0);
    });

    test('may have an empty layer', async () => {
      const { world, level } = await load(infinite([]));
      expect(level.grids.get('L')?.getTile(0, 0)).toBe(0);
      expect(isSolid(world, 16, 16)).toBe(false);
    });
  });

  test('two rooms share a world, and each removes its own bodies', async () => {
    const room = map([tileLayer([[1]]), objectLayer([{ x: 40, y: 0, width: 8, height: 8 }])]);
    const [world, read] = [createWorld(), reader({ a: FORMATS[format as 'XML'](room) })];
    const [first, second] = await Promise.all(
      [0, 128].map((x) => loadTiled(world, 'a', { solid: ['L'], pos: { x, y: 0 }, read })),
    );
    first.bodies[1].remove();
    first.remove();
    first.remove();
    expect([16, 44, 144, 172].map((x) => isSolid(world, x, 4))).toEqual([false, false, true, true]);
    world.destroy();
    expect(() => second.remove()).not.toThrow();
  });
});
