// Calls and writes that could do nothing must say so.

import { World } from 'carom';
import { expect, test } from 'vitest';
import { errorFrom, ZERO } from '../cases/support.js';
import { bad } from './support.js';

test('step refuses a length of time other than its own', () => {
  const world = new World({ stepRate: 120 });
  const step = (seconds: number) => Reflect.apply(world.step, world, [seconds]);
  for (const seconds of [1 / 60, 16.7, 0, Number.NaN]) {
    expect(errorFrom(() => step(seconds)).message).toMatch(/^world.step: it takes no time.*world.update/);
  }
  expect(world.stepCount).toBe(0);
  step(1 / 120);
  expect(world.stepCount).toBe(1);
});

test('an option that is fixed at creation cannot be written later', () => {
  const world = new World();
  const joint = world.addJoint({ type: 'weld', a: world.add({ radius: 5 }), anchor: ZERO });
  const hero = world.addPlatformer({ pos: { x: 99, y: 0 }, width: 16, height: 24 });
  const writes = [
    [world, { stepRate: 120 }],
    [world, { sleep: false }],
    [joint, { anchor: ZERO }],
    [joint, { axis: ZERO }],
    [joint, { ratio: 2 }],
    [joint, { overA: ZERO }],
    [joint, { overB: ZERO }],
    [hero, { topDown: true }],
  ];
  for (const [handle, write] of writes) expect(errorFrom(() => Object.assign(handle, write)).code).toBe('unsupported');
});

test('a character can be joined only to what it can pull', () => {
  const world = new World();
  const hero = world.addPlatformer({ pos: { x: 0, y: 100 }, width: 16, height: 24 });
  const post = world.add({ type: 'static', radius: 5 });
  const crate = world.add({ pos: { x: 50, y: 100 }, width: 10, height: 10 });
  const joinTo = (b?: typeof post) =>
    world.addJoint({ type: 'distance', a: hero, b, anchorA: hero.pos, anchorB: ZERO });
  const tieTo = (fromBody?: typeof post | 'world') =>
    world.addRope({ from: ZERO, to: hero.pos, fromBody, toBody: hero });
  const before = world.hash();
  for (const call of [() => joinTo(), () => joinTo(post), () => tieTo('world'), () => tieTo(post)]) {
    expect(errorFrom(call)).toMatchObject({ code: 'unsupported', message: expect.stringContaining('character') });
  }
  expect(world.hash()).toBe(before);
  expect([joinTo(crate).removed, tieTo(crate).links.length > 0, tieTo().links.length > 0]).toEqual([false, true, true]);
});

test('a key that is like no option gets the list of them, and no guess', () => {
  const { message } = errorFrom(() => new World(bad({ iterations: 1 })));
  expect(message).toMatch(/the options are .*stepRate/);
  expect(errorFrom(() => new World().add({ radius: 1, type: bad('circle') })).message).not.toMatch(/did you mean/);
});

test('a timestep is taken for stepRate, though it looks like timeScale', () => {
  expect(errorFrom(() => new World(bad({ timestep: 1 }))).message).toMatch(/did you mean "stepRate"/);
});

test('soft bodies and tile grids take data', () => {
  const [world, data] = [new World(), { score: 1 }];
  expect(world.addSoftBody({ pos: ZERO, radius: 20, data }).data).toBe(data);
  expect(world.addTileGrid({ tileSize: 16, tiles: [[1]], data }).data).toBe(data);
});

test('a scale that would overflow a joint is refused, though the body has no shapes', () => {
  const world = new World();
  const post = world.add({ type: 'static', shapes: [] });
  world.addJoint({ type: 'weld', a: world.add({ radius: 5 }), b: post, anchor: { x: 100, y: 0 } });
  expect(errorFrom(() => Object.assign(post, { scale: 3e38 })).code).toBe('limit');
});

test('a field is refused where no sensor shape would carry it', () => {
  const world = new World();
  const field = { density: 1 };
  const solids = [
    world.add({ radius: 5 }),
    world.addSoftBody({ pos: ZERO, radius: 20 }),
    world.addMover({ pos: ZERO, radius: 5 }),
  ];
  const calls = [() => world.add({ radius: 5, field }), ...solids.map((body) => () => Object.assign(body, { field }))];
  for (const call of calls) {
    expect(errorFrom(call)).toMatchObject({ code: 'unsupported', message: expect.stringContaining('sensor') });
  }
});

test.each([
  ['breakImpulse', 10],
  ['inertia', 10],
  ['localCenterOfMass', { x: 1, y: 0 }],
])('only a rigid body takes %s', (key, value) => {
  const world = new World();
  const others = [
    world.addSoftBody({ pos: ZERO, radius: 20 }),
    world.addTileGrid({ tileSize: 16, tiles: [[1]] }),
    world.addMover({ pos: ZERO, radius: 5 }),
  ];
  for (const body of others) {
    const error = errorFrom(() => Object.assign(body, { [key]: value }));
    expect(error).toMatchObject({ code: 'unsupported', message: expect.stringContaining(`body.${key}: ${key} `) });
  }
});
