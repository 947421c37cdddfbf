import type { QueryFilter } from 'carom';
import { expect, it } from 'vitest';
import { addMap } from '../tiles/support.js';
import { addBall, addBox, createWorld, range, run, STATIC, seededRandom, vec } from './support.js';

function scene() {
  const world = createWorld({ bounds: { x: 0, y: 0, width: 600, height: 400 }, layers: ['glass'] });
  const random = seededRandom(3);
  const map = addMap(world, ['#..u#d', '.-..o.'], { pos: vec(200, 200) });
  world.addSoftBody({ pos: vec(100, 100), radius: 30 });
  for (const i of range(30)) {
    addBall(world, random(20, 580), random(20, 380), 8, i % 3 ? {} : { layer: 'glass' });
    addBox(world, random(20, 580), random(20, 380), 20, 10, { ...STATIC, sensor: i % 4 === 0 });
  }
  run(world, 5);
  const rays = Float32Array.from(range(4 * 3000), () => random(-50, 650));
  return { world, map, rays };
}

it('gives what raycast gives for each ray, under any filter', () => {
  const { world, map, rays } = scene();
  const filters: (QueryFilter | undefined)[] = [undefined, { layers: ['default'] }, { exclude: map, sensors: true }];
  for (const filter of filters) {
    const hits = range(rays.length / 4).map((i) => {
      const [x, y, toX, toY] = rays.subarray(4 * i);
      return world.raycast(vec(x, y), vec(toX, toY), filter);
    });
    const expected = hits.flatMap((hit) =>
      hit ? [hit.distance, hit.normal.x, hit.normal.y, hit.body.index] : [-1, 0, 0, -1],
    );
    expect([...world.raycastMany(rays, undefined, filter)]).toEqual(expected);
    expect(hits).toContain(null);
    expect(hits.map((hit) => hit?.body.id)).toContain('bounds');
  }
});

it('writes to `out`, which may be longer or the rays themselves, or else to an array of its own', () => {
  const { world, rays } = scene();
  const own = world.raycastMany(rays);
  expect(world.raycastMany(rays)).toBe(own);
  const out = new Float32Array(rays.length + 2);
  expect(world.raycastMany(rays, out)).toBe(out);
  expect([...out]).toEqual([...own, Number.NaN, Number.NaN]);
  expect(world.raycastMany(rays, rays)).toEqual(own);
  expect(world.raycastMany(new Float32Array(0))).toHaveLength(0);
  expect([...world.raycastMany(Float32Array.of(5, 5, 5, 5))]).toEqual([-1, 0, 0, -1]);
});

it.each([
  [[0, 0, 9, 9, 0, 0], 8, 'rays must hold four numbers for each ray, got 6'],
  [[0, 0, 9, 9, 0, 0, 9, 9], 7, 'out must hold at least 8 numbers, got 7'],
  [[0, 0, 9, 9, 0, Number.NaN, 9, 9], 8, /the point at rays\[4\] must be .*, got { x: 0, y: NaN }/],
  [[0, 0, 9, 9, 0, 0, Number.POSITIVE_INFINITY, 9], 8, /the point at rays\[6\] must be/],
  [[1e20, 0, 9, 9], 4, /the point at rays\[0\] is past the limit/],
])('refuses the rays %j with room for %d numbers, and writes nothing', (rays, length, message) => {
  const out = new Float32Array(length).fill(7);
  expect(() => createWorld().raycastMany(Float32Array.from(rays), out)).toThrow(message);
  expect([...out]).toEqual(Array(length).fill(7));
});
