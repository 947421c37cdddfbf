// Handles that are kept in a reactive store, or behind any other Proxy.

import { MessageChannel } from 'node:worker_threads';
import { reactive, ref } from '@vue/reactivity';
import { detectCollision, SpatialHash, World } from 'carom';
import { mirror, share } from 'carom/worker';
import { proxy } from 'valtio/vanilla';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { errorFrom, vec, ZERO } from '../cases/support.js';

type Keep = <T extends object>(value: T) => T;

/** Wraps whatever is read through it too, as far as the rules of a Proxy allow. */
const deep: Keep = (value) =>
  new Proxy(value, {
    get(target, key, receiver) {
      const found = Reflect.get(target, key, receiver);
      const isFixed = Object.getOwnPropertyDescriptor(target, key)?.writable === false;
      return typeof found === 'object' && found !== null && !isFixed ? deep(found) : found;
    },
  });

const STORES: [string, Keep][] = [
  ["Vue's ref", (value) => ref(value).value as never],
  ["Vue's reactive", (value) => reactive({ value }).value as never],
  ['Valtio', (value) => proxy({ value }).value],
  ['a plain Proxy', (value) => new Proxy(value, {})],
  ['a deep Proxy, twice over', (value) => deep(deep(value))],
];

/** Uses every kind of handle, each through `keep`, and tells what came of it. */
function play(keep: Keep) {
  const world = keep(new World());
  const grid = keep(world.addTileGrid({ pos: vec(0, 100), tileSize: 100, tiles: [[1, 1, 1, 1, 0]] }));
  const ball = keep(world.add(keep({ id: 'ball', pos: vec(20, 50), radius: 10 })));
  const crate = keep(world.add({ pos: vec(60, 50), width: 20, height: 20 }));
  const hero = keep(world.addPlatformer({ pos: vec(200, 80), width: 16, height: 24 }));
  const blob = keep(world.addSoftBody({ pos: vec(350, 60), radius: 20 }));
  const joint = keep(world.addJoint({ type: 'distance', a: ball, b: crate, anchorA: ball.pos, anchorB: crate.pos }));
  const rope = keep(world.addRope({ from: crate.pos, to: vec(120, 50), fromBody: crate, links: 2 }));
  const drag = keep(world.drag(ball, keep(ball.pos)));
  const log: unknown[] = [];
  hero.on('land', ({ speed }) => log.push(speed));

  keep(world.gravity).y = 500;
  keep(ball.vel).x = 30;
  keep(drag.target).y = 40;
  keep(hero.input).move = 1;
  crate.friction = 0.1;
  hero.runSpeed = 50;
  joint.length = 30;
  grid.setTile(4, 0, 1);
  const snapshot = keep(world.snapshot());
  world.step();
  world.restore(snapshot);
  world.snapshot(snapshot);
  for (let i = 0; i < 30; i++) world.step();

  const hash = keep(new SpatialHash<string>());
  hash.insert('ball', ball.aabb);
  log.push({ ...keep(ball.pos) }, joint.length, hero.ground?.tile, blob.outline().length, grid.getTile(4, 0));
  log.push(world.queryPoint(ball.pos, { exclude: ball }).length, detectCollision(ball, { pos: ball.pos, radius: 1 }));
  log.push(hash.query(ball.pos), snapshot.byteLength > 0);
  rope.remove();
  ball.remove();
  return JSON.stringify([log, ball.removed, joint.removed, world.bodies.length, world.hash()]);
}

/** The same for rules, fields, blasts and machines. */
function tinker(keep: Keep) {
  const world = keep(new World());
  const [left, right] = [0, 50].map((x) => keep(world.add({ pos: vec(x, 0), radius: 20 })));
  const [first, second] = [left, right].map((a) => keep(world.addJoint({ type: 'revolute', a, anchor: a.pos })));
  const gear = keep(world.addJoint(keep({ id: 'gear', type: 'gear', joints: [first, second], ratio: 2 } as const)));
  const servo = keep(world.addJoint({ type: 'motor', a: left, maxForce: 1, maxTorque: 1 }));
  const pond = keep(world.add({ type: 'static', sensor: true, radius: 200 }));

  pond.field = keep({ density: 1, drag: 1, flow: vec(10, 0) });
  left.group = 'works';
  servo.target = keep({ pos: vec(0, 0), angle: 1 });
  gear.data = 7;
  gear.breakTorque = 1e9;
  world.timeScale = 0.5;
  world.setPair(left, right, keep({ friction: 0 }));
  world.writeVelocities(world.readVelocities());
  left.applyAngularImpulse(5);
  const hits = world.explode(keep({ pos: vec(25, -40), radius: 100, strength: 1 }));
  world.update(0.1);

  const log: unknown[] = [
    hits.map(({ body }) => body.id),
    world.stats,
    world.getJoint('gear')?.data,
    pond,
    servo.target,
  ];
  log.push(
    left.toWorld(keep(right.pos)),
    left.toLocal(ZERO),
    left.velocityAt(right.pos),
    left.outlines(),
    left.is('rigid'),
  );
  log.push(
    left.joints().length,
    right.teleport(keep(right.pos)).length,
    world.nearest(ZERO, { exclude: left })?.distance,
  );
  first.remove();
  return JSON.stringify([log, gear.removed, world.joints.length, world.hash()]);
}

describe.each(STORES)('through %s', (_, keep) => {
  test('a game plays as it does without', () => {
    expect(play(keep)).toBe(play((value) => value));
  });

  test('a machine runs as it does without', () => {
    expect(tinker(keep)).toBe(tinker((value) => value));
  });

  test('the world keeps and reports the bodies themselves', () => {
    const world = new World();
    const [ball, other] = [world.add({ radius: 5 }), world.add({ radius: 5 })];
    const { a } = keep(world).addJoint({ type: 'weld', a: keep(ball), anchor: ZERO });
    keep(other).remove();
    expect([a.id, world.joints[0].a === ball, world.bodies.length, other.removed]).toEqual([ball.id, true, 1, true]);
  });

  test("another world's body and snapshot are still refused", () => {
    const [world, other] = [keep(new World()), keep(new World())];
    expect(errorFrom(() => world.drag(keep(other.add({ radius: 5 })), ZERO)).message).toMatch('of another world');
    expect(errorFrom(() => world.restore(keep(other.snapshot()))).message).toMatch('one of another');
  });

  test('a world is shared, and its mirror read', async () => {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port1.close());
    const [world, view] = [keep(new World()), keep(mirror(port2))];
    onTestFinished(share(world, port1));
    const grid = keep(world.addTileGrid({ pos: vec(3, 4), tileSize: 10, tiles: [[1]] }));
    world.addSoftBody({ pos: vec(90, 0), radius: 20, points: 8 });
    await vi.waitFor(() => expect(view.bodies).toHaveLength(2));
    grid.setTile(0, 0, 7);
    await vi.waitFor(() => expect(keep(view.bodies[0]).getTile?.(0, 0)).toBe(7));
    expect({ ...keep(keep(view.bodies[0]).pos) }).toEqual(vec(3, 4));
    expect(keep(view.bodies[1]).outline?.()).toHaveLength(8);
  });
});

test('Vue hands back the very handle, so it can be compared with those of events and queries', () => {
  const world = new World();
  const ball = world.add({ radius: 5 });
  const joint = world.addJoint({ type: 'weld', a: ball, anchor: ZERO });
  const handles = [world, ball, joint, ball.pos, world.snapshot(), new SpatialHash()];
  const kept = reactive(handles);
  expect(handles.map((handle, i) => kept[i] === handle)).toEqual(handles.map(() => true));
});
