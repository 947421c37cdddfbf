import { deflateSync, gzipSync } from 'node:zlib';
import type { World } from 'carom';
import { loadTiled } from 'carom/levels';
import { describe, expect, test } from 'vitest';
import { bad } from '../api/support.js';
import { addBox, createWorld, polygon, range, run, STATIC } from '../cases/support.js';
import { bytesOf, PACKED, PATTERN, packedLayer, ZSTD_PIPE } from './packed.js';
import {
  expectError,
  fixtures,
  group,
  loaderFor,
  map,
  objectLayer,
  props,
  reader,
  refusal,
  refusalOf,
  shaped,
  summary,
  tileLayer,
  tileset,
} from './support.js';
import { toXml } from './to-xml.js';

const DISK = fixtures();
const BOW_TIE = { polygon: polygon([0, 0], [9, 9], [9, 0], [0, 9]) };
const ONE_TILE = tileLayer([[1]]);

describe('arguments', () => {
  const read = reader(DISK);

  test.each([
    [undefined, 'invalid-argument', 'options must be an object'],
    [{ read }, 'invalid-argument', 'solid must be an array'],
    [{ read, solid: 'Ground' }, 'invalid-argument', 'solid must be an array'],
    [{ read, solid: [1] }, 'invalid-argument', 'solid[0] must be a string'],
    [{ read, solid: ['ground'] }, 'invalid-argument', '"Ground", "Props", "Crates", "Things"; did you mean "Ground"?'],
    [{ read, solid: ['Sky'] }, 'invalid-argument', 'cave.tmx: solid names "Sky"'],
    [{ read, solid: [], pos: { x: 0, y: Number.NaN } }, 'invalid-argument', 'pos.y'],
    [{ read, solid: ['Ground'], pos: { x: 1e20, y: 0 } }, 'limit', 'pos'],
    [{ read, solid: [], position: {} }, 'unknown-option', 'did you mean "pos"?'],
    [{ read: 'fs', solid: [] }, 'invalid-argument', 'read must be a function'],
    [{ read: async () => {}, solid: [] }, 'invalid-argument', 'a string or a Uint8Array, got undefined'],
  ])('%j are refused', async (options, code, text) => {
    expectError(await refusal((world) => loadTiled(world, 'cave.tmx', bad(options))), code, 'loadTiled: ', text);
  });

  test('a wrong world or path is refused', async () => {
    expectError(await refusal(() => loadTiled(bad('a.tmx'), bad({}), bad(undefined))), 'invalid-argument', 'a World');
    for (const path of ['', 5, undefined, {}]) {
      expectError(await refusal((world) => loadTiled(world, bad(path), { solid: [] })), 'invalid-argument', 'path');
    }
  });

  test.each([[[]], [['Ground']]])('a world that is destroyed during the load is noticed (solid: %j)', async (solid) => {
    const world = createWorld();
    const loading = loadTiled(world, 'cave.tmx', { solid, read });
    world.destroy();
    await expect(loading).rejects.toMatchObject({ code: 'destroyed' });
  });

  test('what read throws is the cause', async () => {
    const cause = new Error('offline');
    const error = await refusal((world) => loadTiled(world, 'a.tmx', { solid: [], read: () => Promise.reject(cause) }));
    expectError(error, 'bad-file', 'a.tmx: could not be read: offline');
    expect(error.cause).toBe(cause);
  });
});

describe('files', () => {
  test.each(['isometric', 'staggered', 'hexagonal', 'oblique'])(
    'a map that is %s is refused by name',
    async (orientation) => {
      expectError(await refusalOf(toXml(map([ONE_TILE], { orientation }))), 'unsupported', 'a.tmx', `"${orientation}"`);
    },
  );

  test.each([
    ['nothing', '', 'is empty'],
    ['a picture', Uint8Array.of(0x89, 0x50, 0x4e, 0x47), 'is not text'],
    ['a web page', '<!doctype html><html>', 'missing file'],
    ['prose', 'Not found', 'neither XML nor JSON'],
    ['a tileset', DISK['parts/tiles.tsx'], 'is a "tileset" file, not a Tiled map'],
    ['an LDtk project', DISK['game.ldtk'], 'use loadLdtk'],
    ['other JSON', '{}', 'is not a Tiled map'],
    ['an entity', '<!DOCTYPE map [<!ENTITY a "aaaa">]><map class="&a;"/>', 'is not valid XML'],
    ['no tile size', map([ONE_TILE], { tilewidth: 0 }), 'tilewidth must be above 0, got 0'],
    ['too few cells', map([{ ...ONE_TILE, width: 2 }]), 'layer "L": has 1 cells, but its size calls for 2'],
    ['a bad layer that is not solid', map([ONE_TILE, { ...ONE_TILE, name: 'B', width: 2 }]), 'layer "B"'],
    ['a negative GID', map([tileLayer([[1, -1]])]), 'cell 1 must be a GID, got -1'],
    ['a gap in CSV', toXml(map([{ ...ONE_TILE, width: 3, data: '1,,1' }])), 'cell 1 must be a GID, got ""'],
    ['too much CSV', toXml(map([{ ...ONE_TILE, data: '1,1' }])), 'has 2 cells'],
    [
      'a GID before every tileset',
      map([ONE_TILE], { tilesets: [tileset([], { firstgid: 2 })] }),
      'no tileset has the GID 1',
    ],
    ['bad base64', map([{ ...packedLayer('', PACKED['']), data: '%%%' }]), 'base64 data is corrupt'],
    ['a decimal comma', toXml(map([objectLayer([{ x: '1,5' }])])), 'object 1: x must be a number, got "1,5"'],
    [
      'a word for a number',
      map([objectLayer([{ width: 1, height: 1, properties: props({ friction: 'icy' }) }])]),
      '"icy"',
    ],
    ['a crossed outline', map([ONE_TILE, objectLayer([{ width: 1, height: 1 }, BOW_TIE])]), 'layer "L", object 2: '],
    ['a crossed tile shape', map([ONE_TILE], { tilesets: [tileset([shaped([BOW_TIE])])] }), 'cross'],
  ])('%s is a bad file', async (_, file, text) => {
    expectError(await refusalOf(file), 'bad-file', 'loadTiled: a.tmx', text);
  });

  test.each([
    [map([packedLayer('lz4', PACKED.zlib)]), '"lz4"'],
    [map([{ ...packedLayer('', PACKED.zlib), encoding: 'hex' }]), '"hex"'],
    [map([ONE_TILE], { tilesets: [{ firstgid: 1, source: 'file:///tiles.tsx' }] }), 'must be a path'],
  ])('what Tiled does not write is unsupported (%#)', async (file, text) => {
    expectError(await refusalOf(file), 'unsupported', text);
  });

  test.each(['parts/tiles.tsx', 'parts/crate.tx'])(
    'a missing %s is named, with the file that needs it',
    async (path) => {
      const { [path]: _, ...rest } = DISK;
      expectError(await refusalOf(DISK['cave.tmx'], rest, ['Ground']), 'bad-file', `${path}: is needed by a.tmx`);
    },
  );

  test.each([
    ['cave.tmx', 'cave.tmx'],
    ['cave.tmx', 'parts/tiles.tsx'],
    ['cave.tmj', 'cave.tmj'],
    ['cave.tmj', 'parts/crate.tj'],
  ])('%s is refused wherever %s is cut short', async (main, path) => {
    for (let length = 0; length < DISK[path].trimEnd().length; length += 7) {
      const read = reader({ ...DISK, [path]: DISK[path].slice(0, length) });
      expectError(
        await refusal((world) => loadTiled(world, main, { solid: ['Ground'], read })),
        'bad-file',
        `${path}: `,
      );
    }
  });
});

describe('packed data', () => {
  test.each(Object.entries(PACKED))('in the form "%s" is refused at any wrong length', async (name, bytes) => {
    const layers = [
      ...[15, 17].map((height) => packedLayer(name, bytes, { height })),
      ...[0, 1, 9, bytes.length >> 1, bytes.length - 1].map((length) => packedLayer(name, bytes.subarray(0, length))),
    ];
    for (const layer of layers) expectError(await refusalOf(map([layer])), 'bad-file', 'layer "L"');
  });

  test.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
  ])('in %s is refused if a cell has changed', async (name, pack) => {
    const bytes = pack(bytesOf(PATTERN), { level: 0 });
    bytes[500] ^= 1;
    expectError(await refusalOf(map([packedLayer(name, bytes)])), 'bad-file', 'checksum');
  });

  test.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
  ])('in %s is dropped as soon as it passes its size', async (name, pack) => {
    const layer = packedLayer(name, pack(Buffer.alloc(30_000_000)));
    expectError(await refusalOf(map([layer])), 'bad-file', 'more than 1024 bytes');
  });

  test.each([
    ['zlib', deflateSync(bytesOf(PATTERN))],
    ['gzip', Buffer.from([0x1f, 0x8b, 8, 8])],
  ])('in %s is dropped when it goes on without giving anything', async (name, start) => {
    const layer = packedLayer(name, Buffer.concat([start, Buffer.alloc(1_000_000, 1)]));
    expectError(await refusalOf(map([layer])), 'bad-file', 'unpacks to nothing');
  });

  /** The level, or the message that refuses it, with each bit of a zstd frame flipped in turn. */
  async function damagedZstd(frame: Uint8Array) {
    const outcomes: unknown[] = [];
    for (const bit of range(8 * frame.length)) {
      const bytes = Uint8Array.from(frame);
      bytes[bit >> 3] ^= 1 << (bit & 7);
      outcomes.push(await loadZstd(bytes).catch((error) => error.message));
    }
    return outcomes;
  }
  const loadZstd = async (frame: Uint8Array) =>
    summary((await loaderFor('JSON')(map([packedLayer('zstd', frame)]))).level);

  test('in zstd with a checksum never gives other tiles, whichever bit is damaged', async () => {
    const [sound, outcomes] = [await loadZstd(ZSTD_PIPE), await damagedZstd(ZSTD_PIPE)];
    for (const outcome of outcomes)
      expect(outcome).toEqual(typeof outcome === 'string' ? expect.stringContaining('zstd data is corrupt') : sound);
    expect(outcomes).toContainEqual(expect.stringContaining('its checksum is wrong'));
  });

  test('in zstd is refused if a damaged bit leaves its Huffman table without an end', async () => {
    expect(await damagedZstd(ZSTD_PIPE)).toContainEqual(expect.stringContaining('Huffman table has no end'));
  });

  const block = (type: number, size: number, ...bytes: number[]) => [
    (size << 3) | (type << 1),
    size >> 5,
    size >> 13,
    ...bytes,
  ];
  // Repeats one byte, so every match has the longest length code, and reads its extra bits from before the stream.
  const LONGEST_MATCHES = block(2, 9, 0, 255, 255, 255, 0x54, 0, 0, 52, 1);

  test.each([
    ['runs of 13 GB', range(100_000).flatMap(() => block(1, 131_072, 0))],
    ['matches of 600 GB', [...block(1, 8, 0), ...range(100).flatMap(() => LONGEST_MATCHES)]],
  ])('in zstd is refused, with a window of 1 GB and %s', async (_, blocks) => {
    const frame = Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, ...blocks, 1, 0, 0]);
    expectError(await refusalOf(map([packedLayer('zstd', frame)])), 'bad-file', 'does not unpack to 1024 bytes');
  });
});

describe('limits', () => {
  const nest = <T>(depth: number, inner: T, wrap: (inner: T) => T) => range(depth).reduce(wrap, inner);
  const tall = packedLayer('zlib', deflateSync(Buffer.alloc(4 * 65_536)), { width: 1, height: 65_536 });
  const chunkAt = (x: number) => ({ x, y: x, width: 1, height: 1, data: [1] });
  const deepList = nest<object>(100, { type: 'int', value: 1 }, (item) => ({ name: 'a', type: 'list', value: [item] }));

  test.each(
    [
      ['a vast layer', map([{ ...ONE_TILE, width: 60_000, height: 60_000 }]), '64,000,000 cells'],
      ['many large layers', map(Array(5).fill({ ...ONE_TILE, width: 4000, height: 4000 })), '64,000,000 cells'],
      ['a long layer', map([{ ...ONE_TILE, width: 70_000 }]), '65,536 columns or rows'],
      ['chunks far apart', map([{ ...ONE_TILE, chunks: [chunkAt(0), chunkAt(9000)] }]), '64,000,000 cells'],
      ['deep groups', map([nest<object>(100, ONE_TILE, (layer) => group([layer]))]), '64 levels of nesting'],
      ['deep properties', map([objectLayer([{ properties: [deepList] }])]), '64 levels of nesting'],
      ['deep XML', `<map>${'<group>'.repeat(100)}${'</group>'.repeat(100)}</map>`, '64 levels of nesting'],
      ['XML deeper than the stack', '<a>'.repeat(100_000), '64 levels of nesting'],
      ['endless tags', '<a/>'.repeat(2_000_001), '2,000,000 XML tags'],
      ['endless arrays', `{"a":${'['.repeat(8_000_001)}`, '8,000,000 JSON objects'],
      ['a vast file', new Uint8Array(128_000_001), '128,000,000 bytes'],
      ['many tall layers', map(Array(16).fill(tall)), '1,000,000 rows'],
      ['many layers', map(Array(5000).fill(ONE_TILE)), '4,096 layers'],
      ['many objects', map([{ ...objectLayer([]), objects: Array(200_001).fill({}) }]), '200,000 objects'],
    ].map(([name, file, text]) => ({ name, file, text })),
  )('$name is refused', async ({ file, text }) => {
    expectError(await refusalOf(file), 'limit', text as string);
  });

  test('a template that refers to a template is refused', async () => {
    const others = { t: JSON.stringify({ type: 'template', object: { template: 't' } }) };
    expectError(await refusalOf(map([objectLayer([{ template: 't' }])]), others), 'limit', 't, object', 'template');
  });

  test('thousands of templates are refused', async () => {
    const names = range(5000).map(String);
    const others = Object.fromEntries(names.map((name) => [name, '{"object":{}}']));
    expectError(
      await refusalOf(map([objectLayer(names.map((template) => ({ template })))]), others),
      'limit',
      '4,096 files',
    );
  });

  test("a template's points count for each instance", async () => {
    const polyline = range(50_000).map((x) => ({ x, y: 0 }));
    const file = map([objectLayer(Array(50_000).fill({ template: 't' }))]);
    expectError(
      await refusalOf(file, { t: JSON.stringify({ object: { polyline } }) }, []),
      'limit',
      '2,000,000 points',
    );
  });
});

test('after a load that fails late, a world goes on as if it had never been tried', async () => {
  const corner = polygon([0, 0], [0, 16], [16, 16], [16, 8], [8, 8], [8, 0]);
  const objects = range(40).map((i) => ({ x: 9 * i, y: 330 + i, polygon: corner }));
  const read = async () => JSON.stringify(map([tileLayer([[1, 1]]), objectLayer([...objects, BOW_TIE])]));
  const worlds = range(2).map(() => createWorld({ bounds: { x: 0, y: 0, width: 400, height: 400 } }));
  const pour = (world: World) => {
    const boxes = range(40).map((i) => addBox(world, 20 + 9 * i, 30 + 7 * i, 14, 12));
    run(world, 200);
    return [world.hash(), boxes.map(({ id }) => id)];
  };
  for (const world of worlds) {
    for (const i of range(20)) addBox(world, 20 * i, 380 + (i % 3), 20, 10, STATIC);
    pour(world);
  }
  await expect(loadTiled(worlds[0], 'a', { solid: ['L'], read })).rejects.toThrow('object 41');
  expect(worlds[0].hash()).toBe(worlds[1].hash());
  expect(pour(worlds[0])).toEqual(pour(worlds[1]));
});
