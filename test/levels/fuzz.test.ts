/**
 * Damages the fixtures at random. A load must then succeed, or throw a CaromError and add nothing.
 *
 *   CAROM_FUZZ_RUNS=300000 CAROM_FUZZ_SEED=7 npx vitest run test/levels/fuzz.test.ts
 *
 * Run n has the seed CAROM_FUZZ_SEED + n, which a failure names. With that seed, one run repeats it.
 */

import { CaromError, World } from 'carom';
import { loadLdtk, loadTiled } from 'carom/levels';
import { expect, onTestFinished, test, vi } from 'vitest';
import { polygon, seededRandom } from '../cases/support.js';
import { PACKED, packedLayer } from './packed.js';
import { D, type Disk, fixtures, H, map, objectLayer, props, reader, shaped, tileset } from './support.js';
import { toXml } from './to-xml.js';

const RUNS = Number(process.env.CAROM_FUZZ_RUNS ?? 3000);
const FIRST_SEED = Number(process.env.CAROM_FUZZ_SEED ?? 1);

/** What the fixtures on the disk lack. */
const SHAPES = [
  { x: 1, y: 2, width: 20, height: 8, rotation: 30, capsule: true, properties: props({ oneWay: true }) },
  { x: 3, y: 4, width: 20, height: 8, ellipse: true },
  { x: 0, y: 9, polyline: polygon([0, 0], [9, 3], [20, 0]) },
];
const LIST = { name: 'list', type: 'list', value: [{ type: 'class', value: { a: { b: 1 } } }] };
const RICH = map(
  [
    ...Object.entries(PACKED).map(([name, bytes]) => packedLayer(name, bytes)),
    { type: 'tilelayer', name: 'L', chunks: [-2, 2].map((x) => ({ x, y: x, width: 2, height: 1, data: [1 + D, 2] })) },
    objectLayer([...SHAPES, { gid: 1 + H, x: 5, y: 5, width: 64, height: 9, rotation: 10, properties: [LIST] }]),
  ],
  {
    infinite: true,
    tileheight: 16,
    tilesets: [
      tileset([shaped(SHAPES)], { tileoffset: { x: 1, y: 2 }, objectalignment: 'top', tilerendersize: 'grid' }),
    ],
  },
);
const DISK: Record<string, string> = { ...fixtures(), 'rich.tmx': toXml(RICH), 'rich.tmj': JSON.stringify(RICH) };

const KINDS = { ladder: { sensor: true }, Slope: { vertices: polygon([0, 1], [1, 0], [1, 1]) } };

/** The files of each level, its own first, and the options that load it. */
const LEVELS = [
  { paths: ['cave.tmx', 'parts/tiles.tsx', 'parts/crate.tx'], solid: ['Ground', 'Props', 'Things'] },
  { paths: ['cave.tmj', 'parts/tiles.tsj', 'parts/crate.tj'], solid: ['Ground', 'Props', 'Things'] },
  { paths: ['rich.tmx'], solid: ['L'] },
  { paths: ['rich.tmj'], solid: ['L'] },
  { paths: ['game.ldtk'], solid: ['Entities', 'Collisions', 'Decor'], kinds: KINDS },
  { paths: ['game.ldtk', 'game/Cellar.ldtkl'], solid: ['Collisions'], level: 'Cellar' },
];

const NUMBERS = [
  0,
  -1,
  1,
  2,
  0.5,
  1e-5,
  1e-30,
  90,
  255,
  65_537,
  1e7,
  2 ** 28,
  2 ** 31,
  2 ** 32 - 1,
  -1e12,
  1e39,
  1e308,
];
const WORDS = ['', ' ', '__proto__', 'toString', 'NaN', '1e999', '..', '\ud800', 'http://[', ...Object.keys(DISK)];
const VALUES = [...NUMBERS, ...WORDS, null, true, [], [null], [[]], {}, { toString: 1, length: 1e9 }];

type Pick = <T>(items: ArrayLike<T>) => T;

function replaceOne(
  text: string,
  pattern: RegExp,
  pick: Pick,
  replace: (match: string, all: string[]) => string,
): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: match, index } = pick(matches);
  const all = matches.map(([other]) => other);
  return text.slice(0, index) + replace(match, all) + text.slice(index + match.length);
}

/** Puts another value, or none, anywhere in a JSON file. */
function graft(text: string, pick: Pick): string {
  const places: [Record<string, unknown>, string][] = [];
  try {
    const root = JSON.parse(text, function (key, value) {
      places.push([this, key]);
      return value;
    });
    const [[holder, key], [donor, donorKey]] = [pick(places), pick(places)];
    holder[pick([key, key, key, donorKey])] = structuredClone(pick([pick(VALUES), donor[donorKey], undefined]));
    return JSON.stringify(root);
  } catch {
    // In XML, a whole element takes the place of another.
    return replaceOne(text, /<\w[^<>]*\/>|<(\w+)[^<>]*>[^<]*<\/\1>/g, pick, (old, all) => pick(['', old]) + pick(all));
  }
}

function damagePacked(base64: string, pick: Pick): string {
  const bytes = Buffer.from(base64, 'base64');
  bytes[pick([...bytes.keys()])] ^= pick([1, 2, 4, 8, 16, 32, 64, 128, 255]);
  return bytes.toString('base64');
}

const MUTATIONS: ((text: string, pick: Pick) => string)[] = [
  graft,
  graft,
  (text, pick) => replaceOne(text, /(?<=[\s",:[])-?\d[\d.]*(?=[\s",\]}])/g, pick, () => String(pick(NUMBERS))),
  (text, pick) =>
    replaceOne(text, /(?<==)"[^"]*"|(?<=: ?)"[^"]*"/g, pick, (_, all) => pick([`"${pick(WORDS)}"`, pick(all)])),
  (text, pick) =>
    replaceOne(text, /[a-z_]\w*(?==|":)/gi, pick, (_, all) => pick([...all, '__proto__', 'layers', 'value'])),
  (text, pick) => replaceOne(text, /[\w+/]{60,}=*/g, pick, (base64) => damagePacked(base64, pick)),
  (text, pick) => replaceOne(text, /.{1,9}/gs, pick, (old, all) => pick(['', old + old, pick(all)])),
];

/** Tells whether the level loaded. */
async function attempt(seed: number): Promise<boolean> {
  // Neighbouring seeds would start alike.
  const random = seededRandom(Math.imul(seed ^ (seed >>> 7), 0x9e37_79b1));
  const pick: Pick = (items) => items[Math.floor(random(0, items.length))];
  const { paths, ...options } = pick(LEVELS);
  const disk: Disk = { ...DISK };
  for (let count = pick([1, 1, 2, 3, 6]); count > 0; count--) {
    const path = pick(paths);
    disk[path] = pick(MUTATIONS)(disk[path] as string, pick);
  }

  const world = new World();
  try {
    world.add({ pos: { x: 20, y: 20 }, radius: 8 });
    const hash = world.hash();
    const load = paths[0].endsWith('.ldtk') ? loadLdtk : loadTiled;
    const level = await load(world, paths[0], { ...options, read: reader(disk) }).catch((error) => {
      if (!(error instanceof CaromError)) throw error;
      expect(error.code).toMatch(/^(bad-file|unsupported|limit|invalid-argument)$/);
      expect([world.bodies.length, world.hash()]).toEqual([1, hash]);
    });
    if (!level) return false;
    const numbers = [level.bounds, ...level.objects.map(({ pos }) => pos)].flatMap(Object.values);
    expect(numbers.every(Number.isFinite)).toBe(true);
    world.step();
    level.remove();
    expect(world.bodies).toHaveLength(1);
    return true;
  } finally {
    world.destroy();
  }
}

test('a damaged level loads, or is refused and adds nothing', { timeout: 60_000 + 20 * RUNS }, async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  let loaded = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const outcome = attempt(seed).catch((cause) => Promise.reject(new Error(`seed ${seed} failed`, { cause })));
    loaded += Number(await outcome);
  }
  // Both outcomes must be common, or the damage is too light or too heavy to find anything.
  if (RUNS >= 100) expect(Math.min(loaded, RUNS - loaded)).toBeGreaterThan(RUNS / 5);
});
