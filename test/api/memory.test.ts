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
      // A reading can be out by 250 kB, so a round is long.
      frames(200000);
      return (process.memoryUsage().heapUsed - before) / 200000;
    });
    print(Math.min(...rounds));
  `,
    // Room enough that garbage would show, and not be collected half-way.
    ['--min-semi-space-size=64'],
  );
  // The smallest object takes 12 bytes or more.
  expect(bytesPerFrame).toBeLessThan(8);
});

test('an hour of spawning and removal leaves memory flat', () => {
  const { early, late, events, uncollected } = fresh(`
    const world = new World({ bounds: { x: 0, y: 0, width: 320, height: 200 } });
    const grid = world.addTileGrid({ tileSize: 16, pos: { x: 0, y: 184 }, tiles: [new Array(20).fill(1)], kinds: { 2: { sensor: true } } });
    const ball = (pos, id) => world.add({ pos, id, radius: 4 + (pos.x % 3), vel: { x: 0, y: 300 }, data: [pos] });
    const makers = [
      (pos, n) => ball(pos, 'ball ' + n),
      (pos) => world.add({ pos, vertices: [[0, 0], [12, 0], [4, 4], [0, 12]].map(([x, y]) => ({ x, y })) }),
      (pos) => world.addJoint({ type: 'revolute', a: ball(pos), anchor: pos, breakForce: pos.x % 2 ? 1 : 1e9 }).a,
      (pos) => world.addSoftBody({ pos, radius: 8, points: 6 }),
      (pos) => Object.assign(world.addMover({ pos, radius: 6 }), { vel: { x: 50, y: 200 } }),
      (pos) => world.addRope({ from: pos, to: { x: pos.x + 20, y: pos.y }, links: 2 }),
      (pos) => world.addTileGrid({ pos, tileSize: 4, tiles: [[1, 1]] }),
      (pos) => {
        const hero = world.addPlatformer({ pos, width: 8, height: 12 });
        Object.assign(hero.input, { move: 1, jump: true });
        return hero;
      },
      (pos) => {
        const body = ball(pos);
        world.drag(body, pos).target.x += 20;
        return body;
      },
    ];
    let events = 0;
    let alive = [];
    let stop = () => {};
    let kept;
    let uncollected = 0;
    const registry = new FinalizationRegistry(() => uncollected--);
    function spawn(n) {
      const thing = makers[n % makers.length]({ x: 20 + ((n * 37) % 260), y: 170 }, n);
      thing.on?.('contactBegin', () => events++ % 5 === 0 && thing.remove());
      registry.register(thing, uncollected++);
      alive = [...alive, thing];
      if (alive.length > 2) alive.shift().remove();
      grid.setTile(n % 20, 0, n % 3);
      stop();
      stop = world.on(n % 2 ? 'sensorExit' : 'contactEnd', () => thing);
      if (n % 4 === 0) kept = world.snapshot(kept);
      if (n % 7 > 0) return;
      const snapshot = world.snapshot();
      ball({ x: 50, y: 170 }).on('hit', () => thing);
      world.step();
      world.restore(snapshot);
      snapshot.destroy();
    }
    async function playUntil(minute) {
      while (world.stepCount < 3600 * minute) {
        if (world.stepCount % 10 === 0) spawn(world.stepCount / 10);
        world.step();
      }
      await collect();
      return { wasm: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed };
    }
    print({ early: await playUntil(15), late: await playUntil(60), events, uncollected });
  `) as Record<'early' | 'late', { wasm: number; heap: number }> & { events: number; uncollected: number };
  expect(events).toBeGreaterThan(5000);
  expect(uncollected).toBeLessThan(20);
  // Over 16,000 things come and go between the two. The heap also holds compiled code, which grows by about 300 kB.
  expect(late.wasm - early.wasm).toBeLessThanOrEqual(64 * 1024);
  expect(late.heap - early.heap).toBeLessThan(768 * 1024);
});
