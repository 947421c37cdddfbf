import type { World } from 'carom';
import type { Mirror } from 'carom/worker';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { withCanvas } from './canvas.js';
import { PATIENCE, usePlayground } from './support.js';

declare global {
  const worker: Worker;
}

const open = usePlayground();

/** Runs `main` in a worker, which the page knows as `worker`. Its imports take time, so early messages are lost. */
async function startWorker(page: Page, main: () => void): Promise<void> {
  const { origin } = new URL(page.url());
  const source = `
    globalThis.carom = { ...(await import('${origin}/@id/carom')), ...(await import('${origin}/@id/carom/worker')) };
    (${main})();`;
  await page.evaluate((source) => {
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    Object.assign(globalThis, { worker: new Worker(url, { type: 'module' }) });
  }, source);
}

describe('a mirror of a real worker', { timeout: PATIENCE }, () => {
  it('never shows a body at the place of the one whose slot it took, though messages are late', async () => {
    const page = await withCanvas(await open('blank'));
    await startWorker(page, () => {
      const post = postMessage.bind(globalThis);
      const held: { due: number; send(): void }[] = [];
      let frame = 0;
      globalThis.postMessage = (message, transfer) => {
        held.push({ due: frame + ((frame * frame) % 7) / 2, send: () => post(message, transfer) });
      };
      const world = new carom.World({ gravity: { x: 0, y: 0 } });
      const add = (k: number) => world.add({ pos: { x: 100 * k, y: 0 }, radius: 10, data: k });
      for (let k = 0; k < 50; k++) add(k);
      world.on('beforeStep', () => {
        world.bodies[0].remove();
        add(50 + world.stepCount);
      });
      carom.share(world);
      world.start(() => {
        while (held[0]?.due <= frame) held.shift()?.send();
        frame++;
      });
    });
    const { counts, error, seen, isolated } = await page.evaluate(async () => {
      const view = carom.mirror(worker);
      const [counts, seen] = [new Set<number>(), new Set<unknown>()];
      let [frames, error] = [0, 0];
      await new Promise<void>((resolve) =>
        view.start(() => {
          if (view.bodies.length === 0 && frames === 0) return;
          counts.add(view.bodies.length);
          for (const { data, pos, renderPos } of view.bodies) {
            seen.add(data);
            for (const { x, y } of [pos, renderPos]) error = Math.max(error, Math.hypot(x - 100 * Number(data), y));
          }
          if (++frames >= 300 && seen.size >= 300) resolve();
        }),
      );
      return { counts: [...counts], error, seen: seen.size, isolated: crossOriginIsolated };
    });
    expect([counts, isolated]).toEqual([[50], false]);
    expect(seen).toBeGreaterThanOrEqual(300);
    expect(error).toBeLessThanOrEqual(0.01);
  });

  it("loads no engine on the page, and keeps its messages from the game's handlers", async () => {
    const page = await open('blank');
    await startWorker(page, () => {
      const world = new carom.World();
      const ball = world.add({ id: 'ball', radius: 10 });
      self.onmessage = ({ data }) => {
        ball.data = [...((ball.data as unknown[]) ?? []), data];
      };
      carom.share(world);
      world.start();
      postMessage('ready');
    });
    const result = await page.evaluate(`(async () => {
      const { mirror } = await import('carom/worker');
      await import('carom/canvas');
      const heard = [];
      worker.onmessage = ({ data }) => heard.push(data);
      const view = mirror(worker);
      const until = async (holds) => { while (!holds()) await new Promise(requestAnimationFrame); };
      await until(() => view.get('ball')?.pos.y > 50);
      worker.postMessage('jump');
      await until(() => view.get('ball').data);
      const files = performance.getEntriesByType('resource').map(({ name }) => name);
      return {
        atPage: heard.filter((data) => data !== 'ready'),
        atWorker: view.get('ball').data,
        engine: files.filter((name) => /(engine|inlined)\\.js|\\.wasm/.test(name)),
        common: files.some((name) => name.includes('common.js')),
      };
    })()`);
    expect(result).toEqual({ atPage: [], atWorker: ['jump'], engine: [], common: true });
  });

  it('is drawn exactly as its world is', async () => {
    const page = await withCanvas(await open('blank'));
    const { pictures, refusals } = await page.evaluate(async () => {
      const world = new carom.World({ sleep: false, bounds: { x: 5, y: 5, width: 190, height: 190 } });
      const { port1, port2 } = new MessageChannel();
      carom.share(world, port1);
      const view = carom.mirror(port2);
      const arrived = async (id: string) => {
        while (!view.get(id)) await new Promise(requestAnimationFrame);
      };
      const kinds = { 2: { oneWay: true }, 3: { sensor: true } };
      const grid = world.addTileGrid({ id: 'map', pos: { x: 20, y: 150 }, tileSize: 30, tiles: [[1, 2, 3, 0]], kinds });
      const box = world.add({ pos: { x: 40, y: 40 }, width: 30, height: 20, angularVel: 2 });
      const hidden = world.add({ pos: { x: 90, y: 40 }, radius: 12 });
      world.addSoftBody({ pos: { x: 150, y: 40 }, radius: 25 });
      await arrived('map');
      for (let i = 0; i < 10; i++) world.step();
      grid.setTile(3, 0, 1);
      Object.assign(box, { sensor: true, scale: 1.5 });
      hidden.enabled = false;
      world.add({ id: 'last', type: 'kinematic', pos: { x: 100, y: 110 }, width: 50, height: 10, oneWay: true });
      await arrived('last');

      const picture = (source: World | Mirror) => {
        context.reset();
        carom.draw(context, source);
        return context.canvas.toDataURL();
      };
      const refusal = (action: () => void) => {
        try {
          action();
        } catch (error) {
          return `${error}`;
        }
      };
      return {
        pictures: [world, view, new carom.World()].map(picture),
        refusals: [() => carom.draw(context, view, { contacts: true }), () => carom.draw(context, {} as never)].map(
          refusal,
        ),
      };
    });
    expect(pictures[1]).toBe(pictures[0]);
    expect(pictures[1]).not.toBe(pictures[2]);
    expect(refusals).toEqual([
      expect.stringContaining('contacts cannot be true for a mirror'),
      expect.stringContaining('world must be a World or a Mirror'),
    ]);
  });
});

describe('the worker scene', { timeout: PATIENCE }, () => {
  it('shows 10,000 bodies and the frame time, pauses and steps, and ends its worker when it is left', async () => {
    const page = await open('#worker');
    const readout = (label: string) => page.locator(`dt:text-is("${label}") + dd`);
    const steps = async () => Number((await readout('Steps').textContent())?.replaceAll(',', ''));
    const picture = () => page.locator('#stage').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const poll = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE, interval: 300 });
    await poll(() => readout('Bodies').textContent()).toBe('10,000');
    await poll(() => page.locator('figcaption').textContent()).toMatch(/^Page frame time\d+\.\d\d ms$/);
    const first = await picture();
    await poll(async () => (await picture()) === first).toBe(false);

    await page.getByRole('button', { name: 'Pause' }).click();
    const counts: number[] = [];
    await poll(async () => counts.unshift(await steps()) > 2 && counts[0] === counts[2]).toBe(true);
    await page.getByRole('button', { name: 'Step' }).click();
    await poll(steps).toBe(counts[0] + 1);

    await page.evaluate(() => void location.assign('#cradle'));
    await poll(() => page.workers().length).toBe(0);
  });
});
