/** A visitor throws the playground's bodies about with the mouse. */

import type { Vec2, World } from 'carom';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { createRandom } from '../laws/random.mjs';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();

const VIEWPORT = { width: 1000, height: 600 };
const AREA = { x: 0, y: 0, ...VIEWPORT };
const SEEDS = [1, 2, 3];
/** In px/s. */
const DRAG_LIMIT = 2000;

interface Rig {
  /** Where each dynamic body is, from the heaviest down. */
  places(): Vec2[];
  run(steps: number): void;
  worst: { speed: number; gap: number };
}
type Host = typeof globalThis & { rig: Rig; stop?: () => void };

/** Puts a scene on a canvas that fills the page. It steps only when told to, so every machine plays the same game. */
function setUp(page: Page, file: string, name: string): Promise<void> {
  const start = async ({ file, name, area }: { file: string; name: string; area: typeof AREA }) => {
    const load = new Function('url', 'return import(url)');
    const [scenes, { enableDragging }] = await Promise.all([load(`/scenes/${file}.ts`), load('carom/canvas')]);
    const world: World = scenes[name].create(area).world;
    const canvas = Object.assign(document.createElement('canvas'), { width: area.width, height: area.height });
    document.body.style.margin = '0';
    document.body.replaceChildren(canvas);
    const host = globalThis as Host;
    host.stop?.();
    host.stop = enableDragging(canvas, world);

    const dynamic = () => world.bodies.filter((body) => body.type === 'dynamic');
    const worst = { speed: 0, gap: 0 };
    const run = (steps: number) => {
      for (let i = 0; i < steps; i++) {
        world.step();
        for (const { vel } of dynamic()) worst.speed = Math.max(worst.speed, Math.hypot(vel.x, vel.y));
        for (const { anchorA: a, anchorB: b } of world.joints)
          worst.gap = Math.max(worst.gap, Math.hypot(a.x - b.x, a.y - b.y));
      }
    };
    const places = () =>
      dynamic()
        .sort((a, b) => b.mass - a.mass)
        .map(({ centerOfMass: { x, y } }) => ({ x, y }));
    host.rig = { places, run, worst };
  };
  return page.evaluate(start, { file, name, area: AREA });
}

it.each([
  ['jelly', 'jelly'],
  ['wrecking-ball', 'wreckingBall'],
  ['bridge', 'bridge'],
  ['ragdolls', 'ragdolls'],
])('rough dragging in the %s scene throws nothing and opens no joint', { timeout: PATIENCE }, async (file, name) => {
  const page = await open('blank', { viewport: VIEWPORT });
  const run = (steps: number) => page.evaluate((count) => (globalThis as Host).rig.run(count), steps);
  for (const seed of SEEDS) {
    const random = createRandom(seed);
    await setUp(page, file, name);
    await run(120);
    for (let grab = 0; grab < 2; grab++) {
      const places = await page.evaluate(() => (globalThis as Host).rig.places());
      const inView = places.filter(({ y }) => y > 0);
      const { x, y } = grab === 0 ? inView[0] : random.pick(inView);
      await page.mouse.move(x, y);
      await page.mouse.down();
      // Up and over what is in the way, down into the middle, and then anywhere.
      const targets = [
        [x, 20],
        [random.range(350, 650), 20],
        [random.range(350, 650), AREA.height - 1],
        [random.range(0, AREA.width), random.range(0, AREA.height)],
      ];
      for (const [toX, toY] of targets) {
        await page.mouse.move(toX, toY);
        await run(random.integer(15, 35));
      }
      await page.mouse.up();
    }
    await run(30);
    const { speed, gap } = await page.evaluate(() => (globalThis as Host).rig.worst);
    expect.soft(speed, `top speed with seed ${seed}`).toBeLessThanOrEqual(1.5 * DRAG_LIMIT);
    expect.soft(gap, `widest gap with seed ${seed}`).toBeLessThanOrEqual(4);
    // Nothing falls this fast within the stage, so the pointer did take hold.
    expect.soft(speed, `top speed with seed ${seed}`).toBeGreaterThan(1300);
  }
});
