import { aabbOverlap, type Rect, SpatialHash } from 'carom';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorFrom } from '../cases/support.js';
import { bad } from './support.js';

// Whole numbers are exact in the engine's floats, and often land on cell borders and on each other's edges.
const size = fc.oneof({ weight: 8, arbitrary: fc.integer({ min: 1, max: 40 }) }, fc.integer({ min: 1, max: 3000 }));
const place = fc.integer({ min: -128, max: 128 });
const rect = fc.record({ x: place, y: place, width: size, height: size });
const item = fc.nat(40);
const edit = fc.oneof(
  { weight: 30, arbitrary: fc.record({ insert: item, area: rect }) },
  { weight: 6, arbitrary: fc.record({ remove: item }) },
  { weight: 3, arbitrary: fc.record({ check: rect }) },
  fc.constant({ clear: true }),
);

const ascending = (a: number, b: number) => a - b;

function expectBruteForce(hash: SpatialHash<number>, areas: Map<number, Rect>, probe: Rect): void {
  const entries = [...areas];
  const pairs = entries.flatMap(([a, first]) =>
    entries.filter(([b, second]) => a < b && aabbOverlap(first, second)).map(([b]) => `${a},${b}`),
  );
  const found = hash.pairs().map((pair) => String(pair.sort(ascending)));
  expect(found.sort()).toEqual(pairs.sort());
  const inside = entries.filter(([, area]) => aabbOverlap(area, probe)).map(([key]) => key);
  expect(hash.query(probe).sort(ascending)).toEqual(inside.sort(ascending));
}

test('finds exactly what brute force finds, through any edits and at any cell size', () => {
  const cellSize = fc.constantFrom(undefined, 1, 16, 32, 5000);
  const property = fc.property(cellSize, fc.array(edit, { size: 'large' }), rect, (cellSize, edits, probe) => {
    const hash = new SpatialHash<number>(cellSize);
    const areas = new Map<number, Rect>();
    for (const edit of edits) {
      if ('insert' in edit) {
        hash.insert(edit.insert, edit.area);
        areas.set(edit.insert, edit.area);
      } else if ('remove' in edit) {
        hash.remove(edit.remove);
        areas.delete(edit.remove);
      } else if ('check' in edit) {
        expectBruteForce(hash, areas, edit.check);
      } else {
        hash.clear();
        areas.clear();
      }
    }
    expectBruteForce(hash, areas, probe);
    hash.destroy();
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('takes plain game objects as they are', () => {
  const crate = { name: 'crate', x: 0, y: 0, w: 10, h: 10 };
  const ball = { name: 'ball', x: 14, y: 14, r: 5 };
  const spark = { name: 'spark', x: 2, y: 2 };
  const hash = new SpatialHash<{ name: string }>();
  for (const object of [crate, ball, spark]) hash.insert(object);
  const names = (area: typeof spark) => hash.query(area).map(({ name }) => name);
  expect(names(crate).sort()).toEqual(['ball', 'crate', 'spark']);
  expect(names(ball).sort()).toEqual(['ball', 'crate']);
  expect(names({ name: 'pointer', x: 18, y: 18 })).toEqual(['ball']);

  ball.x = 100;
  hash.insert(ball);
  expect(names(crate).sort()).toEqual(['crate', 'spark']);
});

test('a refused insert leaves the hash as it was', () => {
  const hash = new SpatialHash<string>();
  const area = { x: 0, y: 0, width: 10, height: 10 };
  hash.insert('a', area);
  const message = (action: () => void) => errorFrom(action).message;
  expect(message(() => hash.insert('a', bad({ x: 50, y: 0, w: 1 })))).toMatch(/^hash.insert: area.height .*undefined/);
  expect(message(() => hash.insert('b', { ...area, x: 1e300 }))).toMatch(/^hash.insert: area .*x: 1e\+300/);
  expect(message(() => hash.insert('b'))).toMatch(/^hash.insert: item must be an object, got "b"/);
  hash.insert('c', area);
  expect(hash.query(area).sort()).toEqual(['a', 'c']);
});

test('a destroyed hash refuses further use', () => {
  const hash = new SpatialHash();
  hash.destroy();
  hash.destroy();
  for (const use of [() => hash.pairs(), () => hash.insert({ x: 0, y: 0 }), () => hash.clear()]) {
    expect(errorFrom(use).code).toBe('destroyed');
  }
});
