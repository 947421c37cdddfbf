import { expect, test } from 'vitest';
import { inFreshProcess } from './support.js';

const PRELUDE = `
  import { SpatialHash, World } from 'carom';
  let memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(target, args) {
      const instance = new target(...args);
      memory = instance.exports.memory;
      return instance;
    },
  });
  const print = (value) => console.log(JSON.stringify(value));
  const collect = async () => {
    for (let i = 0; i < 3; i++) {
      await new Promise((resolve) => setTimeout(resolve));
      gc();
    }
  };
  const fill = (world, count) => {
    for (let i = 0; i < count; i++) world.add({ radius: 10, pos: { x: 25 * (i % 100), y: 25 * Math.floor(i / 100) } });
    return world;
  };
`;
const fresh = (source: string, flags: string[] = []) => inFreshProcess(PRELUDE + source, ['--expose-gc', ...flags]);

test.each([
  ['worlds', `const world = fill(new World(), 2000); world.on('hit', () => world); world.step();`],
  ['spatial hashes', 'const hash = new SpatialHash(); for (let x = 0; x < 20000; x++) hash.insert({ x, y: 0 });'],
])('%s that nothing refers to are freed', (_, make) => {
  const [early, late] = fresh(`
    const make = () => { ${make} };
    const sizes = [];
    for (let round = 1; round <= 24; round++) {
      make();
      await collect();
      if (round === 4 || round === 24) sizes.push(memory.buffer.byteLength);
    }
    print(sizes);
  `) as number[];
  expect(late).toBeLessThan(1.25 * early);
});

test('a kept vector keeps its world alive, and a destroyed world is not freed twice', () => {
  const result = fresh(`
    const { vel } = new World().add({ radius: 1, vel: { x: 12, y: 34 } });
    (() => fill(new World(), 10).destroy())();
    const heir = fill(new World(), 10);
    await collect();
    fill(new World(), 1000).step();
    print([vel, heir.queryPoint({ x: 50, y: 0 }).map((body) => body.index)]);
  `);
  expect(result).toEqual([{ x: 12, y: 34 }, [2]]);
});

test('removed bodies are let go of, whether or not the world steps or anybody listens', () => {
  const alive = fresh(`
    const world = new World();
    world.add({ type: 'static', radius: 50 });
    const cycle = (steps) => {
      const body = world.add({ radius: 5 });
      body.on('contactEnd', () => body);
      for (let i = 0; i < steps; i++) world.step();
      body.remove();
      for (let i = 0; i < steps; i++) world.step();
      return new WeakRef(body);
    };
    const references = [1, 0].flatMap((steps) => Array.from({ length: 100 }, () => cycle(steps)));
    await collect();
    print(references.filter((reference) => reference.deref()).length + world.bodies.length - 1);
  `);
  expect(alive).toBeLessThanOrEqual(2);
});

test('a steady frame allocates nothing in JavaScript', () => {
  const bytesPerFrame = fresh(
    `
    const world = fill(new World({ sleep: false, bounds: { x: -50, y: -50, width: 500, height: 100 } }), 5);
    const out = new Float32Array(15);
    world.on('beforeStep', () => {});
    const frames = (count) => {
      for (let i = 0; i < count; i++) {
        world.step();
        world.readPoses(out);
      }
    };
    frames(20000);
    const rounds = Array.from({ length: 3 }, () => {
      gc();
      const before = process.memoryUsage().heapUsed;
      frames(20000);
      return (process.memoryUsage().heapUsed - before) / 20000;
    });
    print(Math.min(...rounds));
  `,
    // Room enough that garbage would show, and not be collected half-way.
    ['--min-semi-space-size=64'],
  );
  // The smallest object takes 12 bytes or more.
  expect(bytesPerFrame).toBeLessThan(8);
});
