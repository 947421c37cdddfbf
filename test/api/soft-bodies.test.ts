// The handles of soft bodies. How they move is tested in test/cases.

import { type Body, detectCollision, type Vec2 } from 'carom';
import { expect, test } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { expectSame, weightless, withFloor } from './support.js';

const POS = { x: 100, y: 200 };

function extent(points: readonly Vec2[], axis: 'x' | 'y'): [number, number] {
  const values = points.map((point) => point[axis]);
  return [Math.min(...values), Math.max(...values)];
}

test('a soft body is one body of the world, whatever it is made of inside', () => {
  const world = weightless({ layers: ['jelly'] });
  const before = world.add({ radius: 1 });
  const options = { mass: 3, friction: 0.25, layer: 'jelly' };
  const blob = world.addSoftBody({ id: 'blob', pos: POS, vel: { x: 6, y: 0 }, radius: 40, points: 20, ...options });
  const after = world.add({ pos: { x: 500, y: 0 }, radius: 1 });
  expectSame(world.bodies, [before, blob, after]);
  expect(world.joints).toEqual([]);
  for (const body of world.bodies) expect(world.get(body.id)).toBe(body);
  expect([blob.id, blob.kind, blob.type, after.kind]).toEqual(['blob', 'soft', 'dynamic', 'rigid']);
  expect({ mass: blob.mass, friction: blob.friction, layer: blob.layer }).toEqual(options);
  expect(blob.vel.x).toBeCloseTo(6, 3);
  expect(blob.outline()).toHaveLength(20);

  const poses = world.readPoses();
  expect(poses.filter(Number.isFinite)).toHaveLength(9);
  expect([poses[3 * blob.index], poses[3 * after.index]]).toEqual([blob.pos.x, 500]);
});

test.each([
  { radius: 40 },
  { width: 80, height: 80 },
  { vertices: [ZERO, { x: 40, y: -40 }, { x: 40, y: 40 }, { x: -40, y: 40 }, { x: -40, y: -40 }] },
])('the outline of %j is in world coordinates, and its shapes lie about its centroid', (size) => {
  const world = weightless();
  const blob = world.addSoftBody({ pos: POS, ...size });
  const { aabb } = world.add({ shapes: blob.shapes, pos: blob.pos });
  const expected = [60, 140, 160, 240].map((value) => expect.closeTo(value, -0.5));
  expect([...extent(blob.outline(), 'x'), ...extent(blob.outline(), 'y')]).toEqual(expected);
  expect([aabb.x, aabb.x + aabb.width, aabb.y, aabb.y + aabb.height]).toEqual(expected);
});

test('an outline is a copy, and the one to draw lies between the last two steps', () => {
  const world = weightless();
  const blob = world.addSoftBody({ pos: POS, vel: { x: 600, y: 0 }, radius: 40 });
  const start = blob.outline();
  world.update(1.5 / 60);
  const travel = (outline: Vec2[]) => outline.map(({ x }, i) => x - start[i].x);
  expect(travel(blob.outline())).toEqual(start.map(() => expect.closeTo(10, 1)));
  expect(travel(blob.renderOutline())).toEqual(start.map(() => expect.closeTo(5, 1)));
});

test('events and queries name the soft body itself', () => {
  const { world, floor } = withFloor();
  const blob = world.addSoftBody({ pos: { x: 0, y: 440 }, radius: 40 });
  const met: Body[] = [];
  blob.on('contactBegin', ({ a, b }) => met.push(a, b));
  run(world, 120);
  expectSame(met.slice(0, 2), [blob, floor]);
  expectSame(floor.touching(), [blob]);
  expectSame(world.queryPoint(blob.pos), [blob]);
  expect(floor.contacts()[0].b).toBe(blob);
  expect(world.raycast(ZERO, { x: 0, y: 600 })?.body).toBe(blob);
});

test('detectCollision takes a soft body as it is now, and not as it is at rest', () => {
  const { world } = withFloor();
  const blob = world.addSoftBody({ pos: { x: 0, y: 460 }, radius: 40, stiffness: 0.1, mass: 1 });
  world.add({ pos: { x: 0, y: 410 }, width: 200, height: 20, mass: 5, fixedRotation: true });
  run(world, 120);
  const [, right] = extent(blob.outline(), 'x');
  expect(right - blob.pos.x).toBeGreaterThan(42);
  const wall = (left: number) => ({ pos: { x: left + 50, y: 460 }, width: 100, height: 400 });
  expect(detectCollision(blob, wall(right - 1))?.depth).toBeCloseTo(1, 2);
  expect(detectCollision(wall(right + 1), blob)).toBeNull();
});

test('detectCollision takes a soft body that is being torn about', () => {
  const world = weightless();
  const blob = world.addSoftBody({ pos: POS, radius: 30 });
  world.addJoint({ type: 'revolute', a: blob, anchor: { x: 100, y: 170 } });
  blob.pos.y -= 150;
  for (let i = 0; i < 10; i++) {
    world.step();
    for (const pos of blob.outline()) expect(detectCollision(blob, { pos, radius: 1 })).not.toBeNull();
    expect(detectCollision(blob, { pos: { x: 1000, y: 0 }, radius: 1 })).toBeNull();
  }
});

test('a removed soft body takes its joints along, and still tells its kind and last place', () => {
  const world = weightless();
  const blob = world.addSoftBody({ pos: POS, radius: 40 });
  const joint = world.addJoint({ type: 'revolute', a: blob, anchor: { x: 100, y: 160 } });
  expect(joint.a).toBe(blob);
  blob.remove();
  expect([joint.removed, blob.kind, Math.round(blob.pos.y), world.bodies]).toEqual([true, 'soft', 200, []]);
  expect(errorFrom(() => blob.outline()).message).toMatch(/^body.outline: the body .* has been removed$/);
  expect(errorFrom(() => blob.renderOutline()).code).toBe('removed');
});
