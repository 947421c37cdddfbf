import { afterEach, describe, expect, test, vi } from 'vitest';
import { weightless } from './support.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Animation frames that the test fires itself. */
function fakeFrames() {
  const pending = new Map<number, FrameRequestCallback>();
  let requests = 0;
  vi.stubGlobal('requestAnimationFrame', (callback: FrameRequestCallback) => {
    pending.set(++requests, callback);
    return requests;
  });
  vi.stubGlobal('cancelAnimationFrame', (request: number) => pending.delete(request));
  const fire = (time: number) => {
    const callbacks = [...pending.values()];
    pending.clear();
    for (const callback of callbacks) callback(time);
  };
  return { pending, fire };
}

describe('update', () => {
  test('carries the remainder of a frame over to the next', () => {
    const world = weightless({ stepRate: 100 });
    expect([0.004, 0.004, 0.004, 0.025, 0].map((elapsed) => world.update(elapsed))).toEqual([0, 0, 1, 2, 0]);
    expect(world.stepCount).toBe(3);
  });

  test('brackets every step with its events', () => {
    const world = weightless({ stepRate: 50 });
    const log: unknown[] = [];
    world.on('beforeStep', ({ dt }) => log.push(['before', dt, world.stepCount]));
    world.on('afterStep', ({ dt }) => log.push(['after', dt, world.stepCount]));
    world.update(0.05);
    expect(log).toEqual([
      ['before', 0.02, 0],
      ['after', 0.02, 1],
      ['before', 0.02, 1],
      ['after', 0.02, 2],
    ]);
  });

  test('runs every step that is due before it throws what a handler threw', () => {
    const world = weightless({ stepRate: 100 });
    world.on('beforeStep', () => {
      if (world.stepCount === 0) throw new Error('once');
    });
    expect(() => world.update(0.035)).toThrow('once');
    expect(world.stepCount).toBe(3);
    expect(world.update(0.01)).toBe(1);
  });

  test('ends early if a handler destroys the world', () => {
    const world = weightless();
    world.on('afterStep', () => world.destroy());
    expect(world.update(0.09)).toBe(1);
  });
});

describe('start', () => {
  test('updates on each animation frame, then calls back, until it is stopped', () => {
    const { fire, pending } = fakeFrames();
    const world = weightless({ stepRate: 100 });
    const log: number[][] = [];
    const stop = world.start((elapsed) => log.push([elapsed, world.stepCount]));
    for (const time of [5000, 5025, 5055]) fire(time);
    expect(log).toEqual([
      [0, 0],
      [0.025, 2],
      [0.03, 5],
    ]);
    stop();
    expect(pending.size).toBe(0);
  });

  test('does not count the time for which it was stopped', () => {
    const { fire } = fakeFrames();
    const world = weightless();
    const stop = world.start();
    fire(0);
    stop();
    world.start();
    fire(9000);
    expect(world.stepCount).toBe(0);
  });

  test('twice shares one clock, which runs until both have stopped', () => {
    const { fire, pending } = fakeFrames();
    const world = weightless({ stepRate: 100 });
    const onFrame = vi.fn();
    const [stopFirst, stopSecond] = [world.start(onFrame), world.start(onFrame)];
    for (const time of [0, 25]) fire(time);
    expect([world.stepCount, onFrame.mock.calls.length]).toEqual([2, 4]);
    stopFirst();
    stopFirst();
    fire(55);
    expect([world.stepCount, onFrame.mock.calls.length]).toEqual([5, 5]);
    stopSecond();
    expect(pending.size).toBe(0);
  });

  test('outlives an exception, and ends when its callback destroys the world', () => {
    const { fire, pending } = fakeFrames();
    const world = weightless();
    const onFrame = vi.fn(() => world.destroy());
    onFrame.mockImplementationOnce(() => {
      throw new Error('once');
    });
    world.start(onFrame);
    expect(() => fire(0)).toThrow('once');
    fire(20);
    expect([onFrame.mock.calls.length, pending.size]).toEqual([2, 0]);
  });

  test('falls back on a timer', () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const world = weightless();
    const stop = world.start();
    vi.advanceTimersByTime(1000);
    expect(world.stepCount).toBeGreaterThanOrEqual(57);
    expect(world.stepCount).toBeLessThanOrEqual(60);
    stop();
    expect(vi.getTimerCount()).toBe(0);
  });
});
