import type { Body, BodyEvents, ContactEvent, World } from 'carom';
import { describe, expect, test, vi } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { weightless, withFloor } from './support.js';

const TYPES = ['contactBegin', 'contactEnd', 'hit', 'sensorEnter', 'sensorExit'] as const;

/** Logs events as "type a b". The world's have no set order within a pair, so its ids are sorted. */
function record(source: World | Body, types: readonly (keyof BodyEvents)[] = TYPES): string[] {
  const log: string[] = [];
  for (const type of types) {
    (source as Body).on(type, ({ a, b }) => {
      const ids = [a.id, b.id];
      log.push([type, ...('bodies' in source ? ids.sort() : ids)].join(' '));
    });
  }
  return log;
}

/** Balls that all land on the floor in one step, well within `LANDING` steps, and stay there. */
function falling(...ids: string[]) {
  const { world, floor } = withFloor();
  return { world, floor, balls: ids.map((id, i) => world.add({ id, pos: { x: 100 * i, y: 440 }, radius: 10 })) };
}
const LANDING = 40;

describe('subscriptions', () => {
  test('are called in order, and each ends on its own', () => {
    const world = weightless();
    const log: string[] = [];
    const twice = () => log.push('twice');
    const unsubscribe = world.on('afterStep', twice);
    world.on('afterStep', () => log.push('once'));
    world.on('afterStep', twice);
    world.step();
    unsubscribe();
    unsubscribe();
    world.step();
    expect(log).toEqual(['twice', 'once', 'twice', 'once', 'twice']);
  });

  test('made by a handler start with the next event, and ended by one end at once', () => {
    const world = weightless();
    const [added, ended] = [vi.fn(), vi.fn()];
    const stopFirst = world.on('afterStep', () => {
      world.on('afterStep', added);
      stopFirst();
      stopEnded();
    });
    const stopEnded = world.on('afterStep', ended);
    run(world, 2);
    expect([added.mock.calls.length, ended.mock.calls.length]).toEqual([1, 0]);
  });

  test('that start late get the end of a contact that nobody heard begin', () => {
    const { world, balls } = falling('ball');
    run(world, LANDING);
    const log = record(world);
    balls[0].remove();
    run(world, 2);
    expect(log).toEqual(['contactEnd ball floor']);
  });

  test('keep working when others end', () => {
    const { world, balls } = falling('ball', 'other');
    const log = record(balls[0], ['contactBegin']);
    const unsubscribe = balls[1].on('hit', () => {});
    world.on('hit', () => {})();
    balls[1].remove();
    unsubscribe();
    run(world, LANDING);
    expect(log).toEqual(['contactBegin ball floor']);
  });

  test('do not change the simulation', () => {
    const [heard, unheard] = [falling('a', 'b'), falling('a', 'b')];
    const log = record(heard.world);
    for (const { world } of [heard, unheard]) run(world, LANDING);
    expect(log).toHaveLength(4);
    expect(heard.world.hash()).toBe(unheard.world.hash());
  });
});

describe("a body's own listener", () => {
  test('sees a contact from its side, in an event that it can keep', () => {
    const { world, floor } = withFloor();
    const shapes = [-30, 0].map((y) => ({ type: 'circle' as const, radius: 10, offset: { x: 0, y } }));
    const body = world.add({ pos: { x: 0, y: 440 }, shapes, fixedRotation: true });
    const events: ContactEvent[] = [];
    for (const source of [body, floor]) source.on('contactBegin', (event) => events.push(event));
    run(world, 2 * LANDING);
    const [own, floors] = [body, floor].map((source) => events.find(({ a }) => a === source));
    expect(own).toMatchObject({ b: floor, shapeA: 1, shapeB: 0, normal: { y: expect.closeTo(1, 5) } });
    expect(floors).toMatchObject({ b: body, shapeA: 0, shapeB: 1, normal: { y: expect.closeTo(-1, 5) } });
    expect(floors).toMatchObject({ point: own?.point, speed: own?.speed, impulse: own?.impulse });
    expect(body.contacts()).toMatchObject([{ a: body, b: floor, shapeA: 1 }]);
    expect(floor.touching()).toEqual([body]);
  });

  test('has that body as `a` in sensor events, where the world has the sensor', () => {
    const world = weightless();
    const visitor = world.add({ id: 'visitor', radius: 5 });
    const zone = world.add({ id: 'zone', type: 'static', radius: 50, sensor: true });
    const seen = [world, visitor, zone].map((source) => {
      const handler = vi.fn();
      (source as Body).on('sensorEnter', handler);
      return handler;
    });
    world.step();
    expect(seen.map((handler) => handler.mock.calls)).toEqual([
      [[{ a: zone, b: visitor, sensorShape: 0 }]],
      [[{ a: visitor, b: zone, sensorShape: 0 }]],
      [[{ a: zone, b: visitor, sensorShape: 0 }]],
    ]);
  });

  test("gets the end that the body's removal causes, even once the slot is another's", () => {
    const { world, floor, balls } = falling('ball');
    run(world, LANDING);
    const logs = [record(balls[0]), record(floor)];
    balls[0].remove();
    const heir = world.add({ id: 'heir', radius: 1 });
    run(world, 3);
    expect(heir.index).toBe(balls[0].index);
    expect(logs).toEqual([['contactEnd ball floor'], ['contactEnd floor ball']]);
  });
});

describe('a handler that removes a body', () => {
  test('drops the later begins and hits of that body, and their ends', () => {
    const { world, balls } = falling('a', 'b');
    const log = record(world);
    world.on('contactBegin', () => {
      for (const ball of balls) ball.remove();
      world.add({ id: `heir${log.length}`, type: 'static', radius: 1 });
    });
    run(world, LANDING);
    expect(log).toEqual([expect.stringMatching(/^contactBegin [ab] floor$/), log[0].replace('Begin', 'End')]);
  });

  test('drops later enters and their exits', () => {
    const world = weightless();
    for (const id of ['one', 'two']) world.add({ id, type: 'static', radius: 50, sensor: true });
    const visitor = world.add({ id: 'visitor', radius: 5 });
    const log = record(visitor);
    visitor.on('sensorEnter', () => visitor.remove());
    run(world, 3);
    expect(log).toEqual([expect.stringMatching(/^sensorEnter/), log[0].replace('Enter', 'Exit')]);
  });

  test('keeps begins and ends paired for each listener of the same event', () => {
    const { world, floor, balls } = falling('ball');
    const contacts = ['contactBegin', 'contactEnd'] as const;
    const logs = [record(world, contacts), record(floor, contacts), record(balls[0], ['contactEnd'])];
    world.on('contactBegin', () => balls[0].remove());
    const late = vi.fn();
    world.on('contactBegin', late);
    run(world, LANDING);
    expect(logs).toEqual([['contactBegin ball floor', 'contactEnd ball floor'], [], ['contactEnd ball floor']]);
    expect(late).not.toHaveBeenCalled();
  });
});

describe('a handler', () => {
  test.each(['beforeStep', 'contactBegin', 'afterStep'] as const)('of %s may destroy the world', (type) => {
    const { world } = falling('a', 'b');
    const handler = vi.fn(() => world.destroy());
    world.on(type, handler);
    expect(errorFrom(() => run(world, LANDING)).code).toBe('destroyed');
    expect(handler).toHaveBeenCalledOnce();
  });

  test('may step another world, but not its own', () => {
    const [outer, inner] = [falling('a', 'b'), falling('x', 'y', 'z')];
    const innerLog = record(inner.world, ['contactBegin']);
    const codes: string[] = [];
    outer.world.on('contactBegin', () => {
      run(inner.world, LANDING);
      codes.push(errorFrom(() => outer.world.step()).code, errorFrom(() => outer.world.update(1)).code);
    });
    const outerLog = record(outer.world, ['contactBegin']);
    run(outer.world, LANDING);
    expect(outerLog.sort()).toEqual(['contactBegin a floor', 'contactBegin b floor']);
    expect(innerLog).toHaveLength(3);
    expect(codes).toEqual(Array(4).fill('reentrant'));
    expect(outer.world.update(0)).toBe(0);
  });

  test('that throws stops no other, and the step throws the first error only', () => {
    const world = weightless();
    const stops = [undefined, new Error('second')].map((thrown) =>
      world.on('beforeStep', () => {
        throw thrown;
      }),
    );
    const after = vi.fn();
    world.on('afterStep', after);
    const caught: unknown[] = [];
    for (let i = 0; i < 2; i++) {
      try {
        world.step();
      } catch (error) {
        caught.push(error);
      }
      for (const stop of stops) stop();
    }
    expect(caught).toEqual([undefined]);
    expect([world.stepCount, after.mock.calls.length]).toEqual([2, 2]);
  });
});

test('an escape is reported with nobody listening for contacts', () => {
  const world = weightless();
  const body = world.add({ radius: 10, pos: ZERO, vel: { x: 1e6, y: 0 } });
  const escaped: Body[] = [];
  world.on('escape', (event) => escaped.push(event.body));
  for (let i = 0; i < 200_000 && body.enabled; i++) world.step();
  world.step();
  expect(escaped).toEqual([body]);
});

test('contacts() has one for each pair of shapes, however many pairs and convex parts there are', () => {
  const world = weightless();
  const corners = [0, 0, 10, 0, 10, 1000, 90, 1000, 90, 0, 100, 0, 100, 1010, 0, 1010];
  const vertices = corners.flatMap((x, i) => (i % 2 ? [] : [{ x, y: corners[i + 1] }]));
  // Each bar crosses both arms of the U.
  for (let i = 0; i < 150; i++) world.add({ type: 'static', pos: { x: 50, y: 50 + 6 * i }, width: 84, height: 2 });
  world.step();
  const cup = world.add({ vertices });
  world.step();
  const others = cup.contacts().map(({ b }) => b.id);
  expect([others.length, new Set(others).size]).toEqual([150, 150]);
});
