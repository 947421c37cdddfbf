// A component's whole life under StrictMode, on real animation frames. It runs in jsdom and in a browser.

import { type BodyDef, World } from 'carom';
import { usePhysics } from 'carom/react';
import { createElement, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const STEPS = 120;

const scene = (): BodyDef[] => [
  { id: 'floor', type: 'static', pos: { x: 0, y: 550 }, width: 10_000, height: 100 },
  ...[0, 50, 100].map((x) => ({ id: `ball-${x}`, pos: { x, y: 100 }, radius: 10 })),
];
const settings = () => ({ gravity: { x: 0, y: 980 }, bounds: { x: -900, y: -900, width: 1800, height: 1800 } });

function isAlive(world: World): boolean {
  try {
    return world.stepCount >= 0;
  } catch {
    return false;
  }
}

/** Counts live worlds, booked frames and the engine's memory. Call it before the engine loads. */
function instrument() {
  const worlds = new Set<World>();
  const { add } = World.prototype;
  World.prototype.add = function (def) {
    worlds.add(this);
    return add.call(this, def);
  };

  const frames = new Set<number>();
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = globalThis;
  globalThis.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      frames.delete(id);
      callback(time);
    });
    frames.add(id);
    return id;
  };
  globalThis.cancelAnimationFrame = (id) => {
    frames.delete(id);
    cancel(id);
  };

  let memory: WebAssembly.Memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(target, [module, imports]) {
      const instance = new target(module, imports);
      memory = instance.exports.memory as WebAssembly.Memory;
      return instance;
    },
  });
  return {
    census: () => ({ worlds: [...worlds].filter(isAlive).length, loops: frames.size }),
    memory: () => memory.buffer.byteLength,
  };
}

function plainRun(): string {
  const world = new World(settings());
  for (const def of scene()) world.add(def);
  for (let i = 0; i < STEPS; i++) world.step();
  const hash = world.hash();
  world.destroy();
  return hash;
}

export async function strictModeLifetime() {
  const { census, memory } = instrument();
  const begins: string[] = [];
  const results: ReturnType<typeof usePhysics>[] = [];
  const root = createRoot(document.createElement('div'));
  let renders = 0;
  let finish: (hash: string) => void;

  function Game() {
    results.push(
      usePhysics(scene(), {
        ...settings(),
        onContact: ({ a, b }) => begins.push(a.id === 'floor' ? b.id : a.id),
        onStep(world) {
          if (world.stepCount === STEPS) finish(world.hash());
          if (world.stepCount < 10 || renders === 100) return;
          renders++;
          render();
        },
      }),
    );
    return null;
  }
  const render = () => flushSync(() => root.render(createElement(StrictMode, null, createElement(Game))));
  const clear = () => flushSync(() => root.render(null));

  const hash = await new Promise<string>((resolve) => {
    finish = resolve;
    render();
  });
  // StrictMode may throw away the very first render.
  const [physics, ...later] = results.slice(1);
  const sameResult = later.length >= renders && later.every((result) => result === physics);
  const mounted = { ...census(), bodies: physics.bodiesRef.current.length, renders, sameResult };
  clear();
  const unmounted = census();

  let early = 0;
  for (let cycle = 1; cycle <= 1000; cycle++) {
    render();
    clear();
    if (cycle === 10) early = memory();
  }
  const remounted = { ...census(), memoryGrowth: memory() - early };
  return { mounted, begins: begins.sort(), matchesPlainRun: hash === plainRun(), unmounted, remounted };
}
