import type { Snapshot, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { bad, inFreshProcess } from '../api/support.js';
import { addBall, addFloor, createWorld, errorFrom, range, run, vec } from '../cases/support.js';

function falling(): World {
  const world = createWorld();
  addFloor(world);
  addBall(world, 0, 400, 10, { restitution: 0.5 });
  run(world, 5);
  return world;
}

describe('a snapshot', () => {
  it('that is passed back holds the new state, however the world has grown or shrunk', () => {
    const world = falling();
    let snapshot = world.snapshot();
    for (const count of [200, 0, 30]) {
      for (const body of world.bodies.slice(2)) body.remove();
      for (const i of range(count)) addBall(world, 30 * i, 0, 10);
      run(world, 3);
      const hash = world.hash();
      snapshot = world.snapshot(snapshot);
      run(world, 3);
      world.restore(snapshot);
      expect([world.hash(), world.bodies.length]).toEqual([hash, count + 2]);
    }
  });

  it('tells its size, which grows with the bodies and not with a grid that nobody edits', () => {
    const world = falling();
    const small = world.snapshot().byteLength;
    expect(small).toBeGreaterThan(0);
    world.addTileGrid({ pos: vec(0, 1000), tileSize: 8, tiles: Array(1000).fill(new Uint8Array(1000).fill(1)) });
    expect(world.snapshot().byteLength).toBeLessThan(small + 50_000);
    for (const i of range(1000)) addBall(world, 30 * i, 0, 10);
    expect(world.snapshot().byteLength).toBeGreaterThan(small + 1000 * 24);
  });

  it('can be destroyed twice, before or after its world, and leaves other snapshots alone', () => {
    const world = falling();
    const [first, second, hash] = [world.snapshot(), world.snapshot(), world.hash()];
    first.destroy();
    const third = world.snapshot();
    first.destroy();
    for (const snapshot of [second, third]) {
      world.step();
      world.restore(snapshot);
      expect(world.hash()).toBe(hash);
    }
    world.destroy();
    second.destroy();
    expect(errorFrom(() => world.restore(third)).code).toBe('destroyed');
    expect(errorFrom(() => world.snapshot()).code).toBe('destroyed');
  });
});

describe.each(['restore', 'snapshot'] as const)('world.%s', (call) => {
  const destroyed = (world: World) => {
    const snapshot = world.snapshot();
    snapshot.destroy();
    return snapshot;
  };
  const orphan = () => {
    const other = falling();
    const snapshot = other.snapshot();
    other.destroy();
    return snapshot;
  };

  it.each<[string, RegExp, (world: World) => Snapshot]>([
    ['a snapshot of another world', /^invalid-argument$/, () => falling().snapshot()],
    ['a destroyed snapshot', /^destroyed$/, destroyed],
    ['a snapshot of a destroyed world', /^(invalid-argument|destroyed)$/, orphan],
    ['a lookalike', /^invalid-argument$/, () => ({ byteLength: 8, destroy() {} })],
    ['null', /^invalid-argument$/, () => bad(null)],
  ])('refuses %s and changes nothing', (_, code, make) => {
    const world = falling();
    const snapshot = make(world);
    world.step();
    const hash = world.hash();
    const error = errorFrom(() => world[call](snapshot));
    expect(error.code).toMatch(code);
    expect(error.message).toContain(`world.${call}`);
    expect([world.hash(), world.stepCount, world.bodies.length]).toEqual([hash, 6, 2]);
  });
});

describe.each(['beforeStep', 'afterStep', 'contactBegin', 'hit'] as const)('in a handler of %s', (type) => {
  it('a restore throws "reentrant", and the run goes on as if it had not been tried', () => {
    const [world, plain] = [falling(), falling()];
    const snapshot = world.snapshot();
    const codes = new Set<string>();
    world.on(type, () => codes.add(errorFrom(() => world.restore(snapshot)).code));
    for (const each of [world, plain]) run(each, 60);
    expect([[...codes], world.hash()]).toEqual([['reentrant'], plain.hash()]);
  });

  it('a snapshot can be taken, and replays', () => {
    const world = falling();
    let snapshot: Snapshot | undefined;
    world.on(type, () => {
      snapshot ??= world.snapshot();
    });
    run(world, 60);
    const hash = world.hash();
    world.restore(snapshot as Snapshot);
    expect(world.stepCount).toBeLessThan(40);
    run(world, 65 - world.stepCount);
    expect(world.hash()).toBe(hash);
  });
});

describe('memory', () => {
  /** Bytes of WebAssembly memory and of JavaScript heap that are gained from cycle 100 to the last. */
  function growth(cycle: string, cycles: number, collectEvery = cycles) {
    const source = `
      import { World } from 'carom';
      let memory;
      WebAssembly.Instance = class extends WebAssembly.Instance {
        constructor(...args) {
          super(...args);
          memory = this.exports.memory;
        }
      };
      const world = new World({ sleep: false });
      world.add({ type: 'static', pos: { x: 0, y: 550 }, width: 10000, height: 100 });
      const map = world.addTileGrid({ tileSize: 8, tiles: Array(64).fill(Array(64).fill(0)) });
      const add = (x, y) => world.add({ pos: { x, y }, width: 32, height: 32 });
      const boxes = Array.from({ length: 40 }, (_, i) => add(40 * i, 484));
      const sizes = [];
      let kept;
      for (let i = 1; i <= ${cycles}; i++) {
        ${cycle}
        if (i !== 100 && i % ${collectEvery} !== 0) continue;
        for (let round = 0; round < 3; round++) {
          await new Promise((resolve) => setTimeout(resolve));
          gc();
        }
        if (i === 100 || i === ${cycles}) sizes.push([memory.buffer.byteLength, process.memoryUsage().heapUsed]);
      }
      console.log(JSON.stringify({ wasm: sizes[1][0] - sizes[0][0], heap: sizes[1][1] - sizes[0][1] }));
    `;
    return inFreshProcess(source, ['--expose-gc']) as { wasm: number; heap: number };
  }

  const SPAWN = `const shot = add(0, 0); world.addJoint({ type: 'weld', a: shot, b: boxes[0], anchor: shot.pos });`;

  it.each(
    Object.entries({
      'snapshot, step, restore and destroy':
        'kept = world.snapshot(); world.step(); world.restore(kept); kept.destroy();',
      'a reused snapshot that undoes a new body, a joint and a tile edit': `
        kept = world.snapshot(kept); ${SPAWN} map.setTile(5, 5, 1); world.step(); world.restore(kept);`,
      'adding and removing a body with a joint': `${SPAWN} shot.remove();`,
    }),
  )('stays flat over 10,000 cycles of %s', (_, cycle) => {
    const { wasm, heap } = growth(cycle, 10_000);
    expect(wasm).toBeLessThanOrEqual(65_536);
    // Compiled code takes some. One handle that was kept in each cycle would take more.
    expect(heap).toBeLessThan(600_000);
  });

  it('of snapshots that nothing refers to is freed', () => {
    expect(growth('world.snapshot();', 1000, 100).wasm).toBeLessThan(2_000_000);
  });
});
