// The scene of crates/carom/tests/determinism.rs, built through the JavaScript API. Both must reach the hash in
// test/api/determinism.hash. That Rust file says how to pin a new one.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Geometry, World } from 'carom';
import { expect, test } from 'vitest';
import { ROOT, run } from './support.js';

const points = (...pairs: [number, number][]) => pairs.map(([x, y]) => ({ x, y }));

/** Whole numbers from `min` to `max`, which are the same in any width of float. */
function generator(seed: number) {
  let state = seed;
  return (min: number, max: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return min + ((state >>> 16) % (max - min + 1));
  };
}

function outline(kind: number, s: number): Geometry[] {
  const outlines: Geometry[][] = [
    [{ type: 'circle', radius: s }],
    [{ type: 'box', width: 2 * s, height: s }],
    [{ type: 'box', width: 2 * s, height: 2 * s, round: 3 }],
    [{ type: 'capsule', from: { x: -s, y: 0 }, to: { x: s, y: 0 }, radius: 5 }],
    [{ type: 'polygon', vertices: points([-s, s], [0, -s], [s, s]), round: 1 }],
    [{ type: 'polygon', vertices: points([-s, -s], [0, -s], [0, 0], [s, 0], [s, s], [-s, s]) }],
    [
      { type: 'circle', radius: 6, offset: { x: s, y: 0 } },
      { type: 'box', width: 2 * s, height: 6, angle: 0.25 },
    ],
  ];
  return outlines[kind % outlines.length];
}

test('the WebAssembly reaches the same pinned hash as the native crate', () => {
  const random = generator(2024);
  const world = new World({ bounds: { x: 0, y: 0, width: 1000, height: 600 } });
  const hills = points([0, 500], [200, 560], [400, 540], [600, 580], [800, 480], [800, 0]);
  world.add({ type: 'static', shapes: [{ type: 'polyline', vertices: hills }] });
  world.add({ type: 'static', pos: { x: 400, y: 300 }, width: 300, height: 20, sensor: true });
  world.add({ type: 'kinematic', pos: { x: 400, y: 480 }, angularVel: 2, width: 160, height: 12 });
  const sleeper = world.add({ pos: { x: 900, y: 560 }, width: 40, height: 40 });
  const bodies = Array.from({ length: 140 }, (_, i) =>
    world.add({
      shapes: outline(i, random(8, 14)),
      pos: { x: 50 + 50 * (i % 14), y: 30 + 40 * Math.floor(i / 14) },
      angle: random(-24, 24) / 8,
      vel: { x: random(-200, 200), y: random(-200, 200) },
      angularVel: random(-8, 8),
      restitution: random(0, 7) / 8,
      friction: random(0, 8) / 8,
    }),
  );

  run(world, 200);
  for (let i = 0; i < bodies.length; i += 9) bodies[i].remove();
  bodies[1].applyImpulse({ x: 4, y: -16 }, { x: 400, y: 500 });
  world.add({ pos: { x: 30, y: 100 }, vel: { x: 4000, y: 5000 }, radius: 4, bullet: true });
  run(world, 400);

  expect(sleeper.sleeping).toBe(true);
  expect(world.hash()).toBe(readFileSync(join(ROOT, 'test/api/determinism.hash'), 'utf8').trim());
});
