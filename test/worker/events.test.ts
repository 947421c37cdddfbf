import { mirror, share } from 'carom/worker';
import { describe, expect, it, vi } from 'vitest';
import { addBall, addFloor, createWorld, ELASTIC, range, run, vec, weightlessWorld } from '../cases/support.js';
import { channel, connect, logOf } from './support.js';

describe('the events of a mirror', () => {
  it('name the same views as its list, also for a body that was removed a frame earlier', async () => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 100, height: 100 } });
    const ball = addBall(world, 50, 90, 10, { id: 'ball' });
    const { view, settle } = await connect(world);
    const pair = new Set([view.get('ball'), view.get('bounds')]);
    const known: boolean[] = [];
    for (const name of ['contactBegin', 'contactEnd'] as const) {
      view.on(name, ({ a, b }) => known.push(pair.has(a) && pair.has(b) && a !== b));
    }
    for (const act of [() => {}, () => run(world, 5), () => ball.remove(), () => {}, () => world.step()]) {
      act();
      await settle();
    }
    expect([known, view.bodies]).toEqual([[true, true], []]);
  });

  it('describe a body that came and went between two frames', async () => {
    const world = createWorld();
    addFloor(world);
    const { view, settle } = await connect(world);
    const visitors: unknown[] = [];
    view.on('contactBegin', ({ a, b }) => {
      const { id, data, shapes, pos } = a.id === 'floor' ? b : a;
      visitors.push([id, data, shapes, pos.x]);
    });
    await settle();
    world.on('afterStep', () => world.get('spark')?.touching().length && world.get('spark')?.remove());
    addBall(world, 7, 489, 10, { id: 'spark', data: 5 });
    run(world, 10);
    await settle();
    expect(visitors).toEqual([['spark', 5, [{ type: 'circle', radius: 10 }], 7]]);
    expect(view.get('spark')).toBeUndefined();
  });

  it('include those from before the two sides met, but none from before the mirror opened', async () => {
    const world = createWorld();
    addFloor(world);
    const { worker, page, settle } = channel();
    const now = vi.spyOn(Date, 'now').mockReturnValue(1000);
    share(world, worker);
    addBall(world, 0, 489, 10, { id: 'early' });
    run(world, 10);
    now.mockReturnValue(2000);
    const log = logOf(mirror(page), ['contactBegin']);
    addBall(world, 50, 489, 10, { id: 'late' });
    run(world, 10);
    now.mockRestore();
    await settle();
    expect(log).toEqual([expect.stringContaining('late')]);
  });

  it('all reach the other handlers when one throws, and frames keep coming', async () => {
    const world = createWorld();
    addFloor(world);
    for (const x of [0, 50]) addBall(world, x, 489, 10);
    const { worker, page, settle } = channel();
    const listen = vi.spyOn(page, 'addEventListener');
    share(world, worker);
    const view = mirror(page);
    view.on('contactBegin', () => {
      throw new Error('oops');
    });
    const log = logOf(view, ['contactBegin']);
    await settle();
    run(world, 10);
    await null;
    const receive = listen.mock.calls[0][1] as (event: unknown) => void;
    expect(() => receive(worker.outbox.shift())).toThrow('oops');
    expect(log).toHaveLength(2);
    addBall(world, 200, 0, 10);
    await settle();
    expect(view.bodies).toHaveLength(4);
  });

  it('are not sent while nobody listens', async () => {
    const world = createWorld();
    addFloor(world);
    for (const i of range(100)) addBall(world, 30 * i, 489, 10);
    const { view, worker, settle } = await connect(world);
    view.on('contactBegin', () => {})();
    await settle();
    worker.bytesSent = 0;
    run(world, 10);
    await settle();
    expect(worker.bytesSent).toBeLessThan(200);
  });

  it('are all delivered when a single step has very many', async () => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 40_000, height: 10 } });
    for (const i of range(6000)) addBall(world, 5 + 5 * i, 7, 2, { vel: vec(0, 200) });
    const { view, settle } = await connect(world);
    const log = logOf(view);
    await settle();
    world.step();
    await settle();
    expect(log).toHaveLength(12_000);
  });

  it('stay few and in pairs however long the page is stuck', async () => {
    const world = weightlessWorld({ bounds: { x: 0, y: 0, width: 4000, height: 30, ...ELASTIC } });
    const balls = range(100).map((i) => addBall(world, 20 + 30 * i, 15, 10, { vel: vec(0, 300), ...ELASTIC }));
    const { view, settle } = await connect(world);
    const [heard, happened] = [view, world].map((source) => logOf(source));
    await settle();
    for (let step = 0; step < 2000; step++) {
      world.step();
      await null;
    }
    for (const ball of balls) ball.remove();
    world.step();
    await settle();
    expect(happened.length).toBeGreaterThan(100_000);
    expect(heard.length).toBeLessThan(15_000);
    const open = new Set<string>();
    for (const [name, ...pair] of heard.map((line) => line.split(' '))) {
      const key = pair.sort().join();
      if (name === 'contactBegin') expect(open.size + 1).toBe(open.add(key).size);
      if (name === 'contactEnd') expect(open.delete(key)).toBe(true);
    }
    expect(open.size).toBe(0);
  });
});
