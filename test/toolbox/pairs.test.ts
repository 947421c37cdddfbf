import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { sample } from '../cases/joint-support.js';
import {
  addBall,
  addBox,
  addGround,
  createWorld,
  expectNear,
  expectWithinPercent,
  GRAVITY,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from '../cases/support.js';

const FLOORS: [string, (world: World) => Body][] = [
  ['a box', (world) => addGround(world, { layer: 'floor' })],
  [
    'tiles',
    (world) => world.addTileGrid({ pos: vec(-160, 0), tileSize: 32, tiles: [Array(10).fill(1)], layer: 'floor' }),
  ],
  [
    'the bounds',
    (world) => {
      world.bounds = { x: -500, y: -500, width: 1000, height: 500, layer: 'floor' };
      return world.get('bounds') as Body;
    },
  ],
];
const VISITORS: [string, (world: World) => Body][] = [
  ['a crate', (world) => addBox(world, 0, -21, 40, 40)],
  ['a blob', (world) => world.addSoftBody({ pos: vec(0, -21), radius: 20 })],
  ['a platformer', (world) => world.addPlatformer({ pos: vec(0, -21), width: 16, height: 40 })],
];

describe.each(FLOORS)('on %s', (floorName, addFloor) => {
  describe.each(VISITORS)('%s', (_, addVisitor) => {
    const ways: [string, (world: World, a: Body, b: Body, isOn: boolean) => void][] = [
      ['their rule', (world, a, b, isOn) => world.setPair(b, a, isOn ? { collide: false } : undefined)],
      [
        'their layers’ rule',
        (world, _a, _b, isOn) => world.setPair('floor', 'default', isOn ? { collide: false } : undefined),
      ],
    ];
    if (floorName !== 'the bounds')
      ways.push(['a group', (_, a, b, isOn) => (a.group = b.group = isOn ? 'ghosts' : undefined)]);

    it.each(ways)('falls through at once by %s, and stands once that is undone', (_, set) => {
      const world = createWorld({ layers: ['floor'] });
      const [floor, visitor] = [addFloor(world), addVisitor(world)];
      run(world, 120);
      const ends = record(world, 'contactEnd');
      set(world, floor, visitor, true);
      run(world, 40);
      expect([visitor.pos.y > 100, ends.length]).toEqual([true, 1]);
      [visitor.pos, visitor.vel] = [vec(0, -21), ZERO];
      world.step();
      set(world, floor, visitor, false);
      run(world, 60);
      expectNear(visitor.pos.y, -19, 3);
    });
  });
});

it('a rule’s friction and restitution are unmixed, and the bodies’ beat the layers’ key by key', () => {
  const world = createWorld({ layers: ['ice'] });
  const floor = addGround(world, { layer: 'ice', friction: 1 });
  const [sled, ball] = [addBox(world, -400, -10, 60, 20, { vel: vec(300, 0) }), addBall(world, 400, -210, 10)];
  world.setPair('default', 'ice', { friction: 0.1, restitution: 0.5 });
  world.setPair(floor, sled, { restitution: 0 });
  world.setPair(ball, floor, { restitution: 0.9 });
  const heights = sample(world, 90, () => -10 - ball.pos.y);
  expectWithinPercent(sled.vel.x, 300 - 0.1 * GRAVITY * 1.5, 1);
  expectWithinPercent(Math.max(...heights.slice(45)), 0.81 * 200, 1);
});

it('a change of friction frees a body that sleeps on a slope, with no event', () => {
  const world = createWorld({ gravity: vec(200, 980) });
  const [floor, box] = [addGround(world), addBox(world, 0, -10, 40, 20)];
  runUntil(world, 100, () => box.sleeping);
  const events = [record(world, 'contactBegin'), record(world, 'contactEnd')];
  world.setPair(box, floor, { friction: 0, collide: true });
  run(world, 30);
  expectWithinPercent(box.vel.x, 100, 1);
  expect(events).toEqual([[], []]);
});

it('`collide: true` lifts a group or a layers’ rule, but not `collidesWith` or a joint', () => {
  const pairs = [
    (_: World, a: Body, b: Body) => (a.group = b.group = 'one'),
    (world: World) => world.setPair('default', 'default', { collide: false }),
    (_: World, a: Body) => (a.collidesWith = []),
    (world: World, a: Body, b: Body) => world.addJoint({ type: 'prismatic', a, b, anchor: ZERO, axis: vec(1, 0) }),
  ].map((part) => {
    const world = weightlessWorld();
    const [a, b] = [addBall(world, -100, 0, 10, { vel: vec(6000, 0) }), addBall(world, 0, 0, 10)];
    part(world, a, b);
    world.setPair(a, b, { collide: true });
    run(world, 10);
    return a.pos.x < b.pos.x;
  });
  expect(pairs).toEqual([true, true, false, false]);
});

it('a group hides its bodies from each other’s sensors, and takes in ropes, ragdolls and the rest', () => {
  const world = weightlessWorld();
  const group = 'ünï 🎈';
  const sensor = addBall(world, 0, 0, 900, { ...STATIC, sensor: true, group });
  world.addRope({ from: ZERO, to: vec(100, 0), group });
  world.addRagdoll({ pos: vec(50, 50), height: 100, group });
  world.addSoftBody({ pos: ZERO, radius: 30, group });
  world.addMover({ pos: ZERO, radius: 10, group });
  const [stranger, begins] = [addBall(world, 500, 0, 5, { group: 'other' }), record(world, 'contactBegin')];
  run(world, 5);
  expect([sensor.touching(), begins]).toEqual([[stranger], []]);
  expect(world.bodies.filter((body) => body.group !== group)).toEqual([stranger]);
});

it('a rule goes with its body, and is in snapshots and the hash', () => {
  const world = createWorld();
  const [floor, box] = [addGround(world), addBox(world, 0, -20, 40, 40)];
  const [before, saved] = [world.hash(), world.snapshot()];
  world.setPair(floor, box, { collide: false });
  expect(world.hash()).not.toBe(before);
  world.restore(saved);
  run(world, 30);
  expectNear(box.pos.y, -20, 0.5);
  world.setPair(floor, box, { collide: false });
  box.remove();
  const heir = addBox(world, 0, -20, 40, 40);
  run(world, 30);
  expect(heir.index).toBe(box.index);
  expectNear(heir.pos.y, -20, 0.5);
});
