import type { World } from 'carom';
import { expect, it, vi } from 'vitest';
import { addBall, at, run, STATIC, vec, weightlessWorld } from './support.js';

/** The engine's memory is private, but shows itself as the receiver when its buffer is read. */
function worldWithMemory(): { world: World; memory: WebAssembly.Memory } {
  const spy = vi.spyOn(WebAssembly.Memory.prototype, 'buffer', 'get');
  const world = weightlessWorld();
  const memory = at(spy.mock.contexts, -1) as WebAssembly.Memory;
  spy.mockRestore();
  return { world, memory };
}

it('handles, live vectors and bulk reads survive the growth of memory, also inside a handler', () => {
  const { world, memory } = worldWithMemory();
  const body = addBall(world, 12, 34, 5);
  const pos = body.pos;
  const poseIn = (poses: Float32Array) =>
    vec(poses[3 * body.index] ?? Number.NaN, poses[3 * body.index + 1] ?? Number.NaN);
  const keptPoses = world.readPoses();
  const expectIntact = () => {
    for (const read of [body.pos, pos, poseIn(world.readPoses()), poseIn(keptPoses)]) {
      expect({ ...read }).toEqual(vec(12, 34));
    }
  };
  let added = 0;
  const growMemory = vi.fn(() => {
    const before = memory.buffer.byteLength;
    for (; memory.buffer.byteLength === before; added++) {
      addBall(world, 100 + 30 * (added % 300), 30 * Math.floor(added / 300), 5);
    }
    expectIntact();
  });

  growMemory();
  addBall(world, -100, 0, 10, { vel: vec(-300, 0) });
  addBall(world, -130, 0, 10, STATIC);
  world.on('contactBegin', growMemory);
  run(world, 10);
  expect(growMemory.mock.calls.length).toBe(2);
  expectIntact();
});
