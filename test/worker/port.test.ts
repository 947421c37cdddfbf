import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { mirror, share } from 'carom/worker';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bad, ROOT } from '../api/support.js';
import { addBall, createWorld, errorFrom, range, run, vec, weightlessWorld } from '../cases/support.js';
import { animate, channel, connect, describeAll } from './support.js';

function worldWith(id: string) {
  const world = createWorld();
  addBall(world, 1, 2, 10, { id });
  return world;
}

describe('the link between share and mirror', () => {
  it.each(['share', 'mirror'])('forms when %s starts first and its messages are lost', async (first) => {
    const world = worldWith('ball');
    const { worker, page, settle } = channel();
    const early = first === 'mirror' ? mirror(page) : void share(world, worker);
    run(world, 3);
    await settle();
    const view = early ?? mirror(page);
    if (early) share(world, worker);
    await settle();
    expect(describeAll(view)).toEqual(describeAll(world));
  });

  it('passes to a new mirror while frames for the old one are under way', async () => {
    const world = worldWith('ball');
    const { view: old, page, settle } = await connect(world);
    addBall(world, 50, 0, 10);
    await null;
    old.close();
    const view = mirror(page);
    world.step();
    await settle();
    expect(describeAll(view)).toEqual(describeAll(world));
    expect(old.bodies.map(({ pos }) => pos.y)).toEqual([2]);
  });

  it('passes to a new world, whether the old one is unshared or destroyed', async () => {
    const [first, second] = [worldWith('first'), worldWith('second')];
    const { view, worker, stop, settle } = await connect(first);
    first.step();
    stop();
    const last = describeAll(first);
    first.step();
    await settle();
    expect(describeAll(view)).toEqual(last);
    share(second, worker);
    stop();
    await settle();
    expect(describeAll(view)).toEqual(describeAll(second));
    second.on('afterStep', () => second.destroy());
    second.step();
    await settle();
    expect([view.bodies, view.get('second')]).toEqual([[], undefined]);
    share(first, worker);
    await settle();
    expect(describeAll(view)).toEqual(describeAll(first));
  });

  it('can be one of several from the same world', async () => {
    const world = worldWith('ball');
    const links = [await connect(world), await connect(world)];
    addBall(world, 50, 0, 10);
    world.step();
    for (const { view, settle } of links) {
      await settle();
      expect(describeAll(view)).toEqual(describeAll(world));
    }
  });

  it('falls silent once the mirror closes', async () => {
    const world = worldWith('ball');
    const { view, worker, settle } = await connect(world);
    view.close();
    await settle();
    worker.sent = 0;
    world.step();
    await settle();
    expect(worker.sent).toBe(0);
  });

  it('queues a handful of frames for a page that is stuck, and then sends only the net change', async () => {
    const world = worldWith('ball');
    const { view, worker, settle } = await connect(world);
    for (const i of range(2000)) {
      world.get('spark')?.remove();
      addBall(world, 100, 0, 5, { id: 'spark', data: i });
      world.step();
      await null;
    }
    expect(worker.outbox.length).toBeLessThanOrEqual(8);
    await settle();
    expect(worker.bytesSent).toBeLessThan(5000);
    expect(describeAll(view)).toEqual(describeAll(world));
  });

  it.each(['shown', 'hidden'])('transfers the same few buffers to and fro while the page is %s', async (state) => {
    const world = weightlessWorld();
    addBall(world, 0, 0, 10, { vel: vec(60, 0) });
    const { view, worker, page } = await connect(world);
    const fire = animate(view);
    fire(0);
    const post = vi.spyOn(worker, 'postMessage');
    const returned = new Set<ArrayBuffer>();
    for (const frame of range(500)) {
      world.step();
      await null;
      worker.deliver();
      for (const { data } of page.outbox) for (const buffer of data.buffers) returned.add(buffer);
      page.deliver();
      if (state === 'shown') fire(frame / 60);
    }
    const transferred = post.mock.calls.flatMap(([, transfer]) => transfer as ArrayBuffer[]);
    expect(transferred).toHaveLength(500);
    expect(transferred.filter((buffer) => !returned.has(buffer)).length).toBeLessThan(20);
  });

  it("leaves a real port to the game's own messages", async () => {
    const world = worldWith('ball');
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port1.close());
    const [atWorker, atPage]: unknown[][] = [[], []];
    share(world, port1);
    port1.onmessage = ({ data }) => atWorker.push(data);
    const view = mirror(port2);
    port2.addEventListener('message', ({ data }) => atPage.push(data));
    const messages = [null, 'jump', { carom: 'billiards' }, [1]];
    for (const message of messages) for (const port of [port1, port2]) port.postMessage(message);
    await vi.waitFor(() => expect(view.bodies).toHaveLength(1));
    expect([atWorker, atPage]).toEqual([messages, messages]);
  });

  it('reaches a Node worker, in which one long frame does not upset a stack', async () => {
    const worker = new Worker(join(ROOT, 'test/worker/long-frame.mjs'));
    onTestFinished(() => void worker.terminate());
    const view = mirror(bad(worker));
    const reports: number[][] = [];
    worker.on('message', (data) => Array.isArray(data) && reports.push(data));
    await vi.waitFor(() => expect(view.bodies).toHaveLength(6), 30_000);
    const before = view.bodies.map(({ pos }) => ({ ...pos }));
    const moves: number[] = [];
    const measure = () =>
      moves.push(...view.bodies.map(({ renderPos: { x, y } }, i) => Math.hypot(x - before[i].x, y - before[i].y)));
    view.start(measure);
    worker.postMessage([30, 0, ...range(60).map(() => 1 / 60)]);
    await vi.waitFor(() => expect(view.get('floor')?.data).toBe('done'), 30_000);
    measure();
    view.close();
    const [[long, zero, ...rest]] = reports;
    expect(long).toBeLessThanOrEqual(6);
    expect(zero).toBe(0);
    expect(Math.abs(rest.reduce((sum, steps) => sum + steps) - 60)).toBeLessThanOrEqual(1);
    expect(Math.max(...moves)).toBeLessThanOrEqual(0.5);
  });

  it('refuses bad arguments', async () => {
    const world = worldWith('ball');
    const { view, worker, page } = await connect(world);
    const message = (action: () => unknown) => errorFrom(action).message;
    expect(message(() => share(bad({}), worker))).toBe('share: world must be a World, got an object');
    expect(message(() => share(world))).toBe('share: port must be a Worker or a MessagePort, got undefined');
    expect(message(() => mirror(bad('worker.js')))).toMatch(/^mirror: port must be .* got "worker.js"/);
    expect(message(() => share(world, worker))).toMatch('port already has a share');
    expect(message(() => mirror(page))).toMatch('port already has a mirror');
    expect(message(() => view.on(bad('contactStart'), () => {}))).toMatch(/^mirror.on: type .* did you mean/);
    expect(message(() => view.on('hit', bad(1)))).toMatch('handler must be a function');
    expect(message(() => view.start(bad(1)))).toMatch('onFrame must be a function');
    expect(message(() => view.get(bad(1)))).toMatch('id must be a string');
    view.close();
    expect(errorFrom(() => view.start(() => {})).code).toBe('destroyed');
    world.destroy();
    expect(errorFrom(() => share(world, worker)).code).toBe('destroyed');
  });
});

it.each(['worker.js', 'canvas.js'])('%s imports neither the engine nor its WebAssembly', (entry) => {
  const files = new Set([entry]);
  for (const file of files) {
    const code = readFileSync(join(ROOT, 'dist', file), 'utf8');
    expect(code.includes('WebAssembly'), file).toBe(false);
    for (const [, name] of code.matchAll(/"\.\/([\w-]+\.js)"/g)) files.add(name);
  }
  expect([...files]).toContain('overlap.js');
  expect([...files]).not.toContain('engine.js');
});
