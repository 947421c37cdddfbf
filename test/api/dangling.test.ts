// What refers to a body or a joint goes with it, does not pass to the next one in its slot, and returns with a restore.

import { type Body, type Joint, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { errorFrom, run, vec, ZERO } from '../cases/support.js';
import { expectSame, weightless, withFloor } from './support.js';

const addAxle = (world: World, a: Body, b?: Body) => world.addJoint({ type: 'revolute', a, b, anchor: a.pos });

/** Two like wheels on a frame, geared one to one. */
function gearbox() {
  const world = weightless();
  const frame = world.add({ type: 'static', pos: vec(0, 500), radius: 1 });
  const [left, right] = [0, 100].map((x) => world.add({ pos: vec(x, 0), radius: 20 }));
  const [first, second] = [addAxle(world, left, frame), addAxle(world, right)];
  const gear = world.addJoint({ id: 'gear', data: 'kept', type: 'gear', joints: [first, second], ratio: 1 });
  return { world, frame, left, right, first, second, gear };
}

/** The spin of a wheel that was given 2 rad/s. It keeps all of that if it is free, and half if it drives its like. */
function spinLeftTo(world: World, wheel: Body): number {
  wheel.angularVel = 2;
  run(world, 10);
  return wheel.angularVel;
}

describe.each<[string, (parts: ReturnType<typeof gearbox>) => void]>([
  ['it is removed', ({ gear }) => gear.remove()],
  ['its joint is removed', ({ first }) => first.remove()],
  ['its wheel is removed', ({ left }) => left.remove()],
  ['the frame of its joint is removed', ({ frame }) => frame.remove()],
  [
    'its joint breaks',
    ({ world, first, left }) => {
      first.breakForce = 1;
      left.vel = vec(-500, 0);
      world.step();
    },
  ],
  [
    'its wheel breaks',
    ({ world, left }) => {
      left.breakImpulse = 1;
      world.add({ pos: vec(0, -40), vel: vec(0, 900), radius: 5, mass: 1 });
      run(world, 3);
    },
  ],
])('a gear, once %s,', (_, end) => {
  test('is gone from every list, and drives nothing that takes the slots', () => {
    const parts = gearbox();
    const { world, gear, right, second } = parts;
    end(parts);
    expect([gear.removed, gear.id, gear.data, world.getJoint('gear')]).toEqual([true, 'gear', 'kept', undefined]);
    expect(world.joints.includes(gear)).toBe(false);
    expectSame(right.joints(), [second]);
    const heirs = [200, 300].map((x) => addAxle(world, world.add({ pos: vec(x, 0), radius: 20 })));
    gear.remove();
    expect(errorFrom(() => gear.ratio).code).toBe('removed');
    expect(spinLeftTo(world, right)).toBeCloseTo(2, 3);
    expect(heirs.map(({ angle }) => angle)).toEqual([0, 0]);
  });

  test('returns with a restore, and can go again', () => {
    const parts = gearbox();
    const { world, gear, first, second, right } = parts;
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    end(parts);
    const heir = world.addJoint({ id: 'gear', type: 'weld', a: right, anchor: ZERO });
    world.restore(snapshot);
    expect([world.hash(), world.getJoint('gear') === gear, heir.removed]).toEqual([hash, true, true]);
    expectSame(world.joints, [first, second, gear]);
    expect(spinLeftTo(world, right)).toBeCloseTo(1, 3);
    second.remove();
    expectSame(world.joints, [first]);
  });
});

test('a gear that a restore has undone does not take the next joint in its slot along', () => {
  const { world, gear, first, second, right } = gearbox();
  gear.remove();
  const snapshot = world.snapshot();
  world.addJoint({ type: 'gear', joints: [first, second], ratio: 1 });
  world.restore(snapshot);
  const heir = addAxle(world, right);
  first.remove();
  expectSame(world.joints, [second, heir]);
});

test('a gear refuses a joint that a getter removes while the other is read', () => {
  const { world, first, second, left } = gearbox();
  const get = () => {
    first.remove();
    for (let i = 0; i < 2; i++) addAxle(world, left);
    return second;
  };
  const joints = Object.defineProperty<[Joint, Joint]>([first, second], 1, { get });
  expect(errorFrom(() => world.addJoint({ type: 'gear', joints, ratio: 1 })).code).toBe('removed');
});

test("a restore puts back a joint's data, and the ids that are made up", () => {
  const { world, gear, left } = gearbox();
  const snapshot = world.snapshot();
  gear.data = 'changed';
  const { id } = addAxle(world, left);
  world.restore(snapshot);
  expect([gear.data, world.getJoint(id), addAxle(world, left).id]).toEqual(['kept', undefined, id]);
});

test('a joint that is given no id gets one that is free', () => {
  const [other, { world, left }] = [gearbox(), gearbox()];
  const [, id] = [0, 1].map(() => addAxle(other.world, other.left).id);
  const given = world.addJoint({ id, type: 'weld', a: left, anchor: ZERO });
  const madeUp = addAxle(world, left);
  expectSame([world.getJoint(id), world.getJoint(madeUp.id)], [given, madeUp]);
});

describe.each<[string, (world: World, ball: Body, floor: Body) => void]>([
  ['a rule', (world, ball, floor) => world.setPair(ball, floor, { collide: false })],
  ['a group', (_, ball, floor) => [ball, floor].map((body) => Object.assign(body, { group: 'ghosts' }))],
])('%s that lets a ball through the floor', (_, hide) => {
  const BALL = { pos: vec(0, 490), radius: 10 };
  const fallsThrough = (world: World, ball: Body) => {
    run(world, 60);
    return ball.pos.y > 600;
  };

  test.each(['ball', 'floor'])('goes with the %s, and returns with a restore', (which) => {
    const { world, floor } = withFloor();
    const ball = world.add(BALL);
    hide(world, ball, floor);
    const snapshot = world.snapshot();
    const old = which === 'ball' ? ball : floor;
    const [def, { index }] = [{ ...old.toJSON(), group: undefined }, old];
    old.remove();
    const heir = world.add(def);
    expect([heir.index, fallsThrough(world, old === ball ? heir : ball)]).toEqual([index, false]);
    world.restore(snapshot);
    expect(fallsThrough(world, ball)).toBe(true);
  });

  test('is undone by a restore to before it', () => {
    const { world, floor } = withFloor();
    const ball = world.add(BALL);
    const snapshot = world.snapshot();
    hide(world, ball, floor);
    world.restore(snapshot);
    expect(fallsThrough(world, ball)).toBe(false);
  });
});

describe.each([
  ['awake', 2],
  ['asleep', 120],
])('a ball that is %s in a zone without gravity', (state, steps) => {
  const ZONE = { type: 'static', sensor: true, radius: 500 } as const;

  test.each<[string, (zone: Body, world: World) => unknown]>([
    ['is removed', (zone) => zone.remove()],
    [
      'gives its slot to a plain sensor',
      (zone, world) => {
        zone.remove();
        world.add(ZONE);
      },
    ],
    ['loses its field', (zone) => Object.assign(zone, { field: undefined })],
    ['is disabled', (zone) => Object.assign(zone, { enabled: false })],
    ['is moved away', (zone) => zone.teleport(vec(5000, 0))],
  ])('falls freely once the zone %s, and not after a restore', (_, end) => {
    const world = new World();
    const zone = world.add({ ...ZONE, field: { gravity: ZERO } });
    const ball = world.add({ radius: 10 });
    run(world, steps);
    expect(ball.sleeping).toBe(state === 'asleep');
    const snapshot = world.snapshot();
    end(zone, world);
    run(world, 30);
    expect(ball.vel.y).toBeCloseTo(980 / 2, 1);
    world.restore(snapshot);
    run(world, 30);
    expect(ball.pos).toEqual(ZERO);
  });
});
