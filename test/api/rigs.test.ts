// The handles of ropes and ragdolls. How they move is tested in test/cases.

import { type Body, type RagdollPart, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { run, ZERO } from '../cases/support.js';
import { expectSame, weightless } from './support.js';

const END = { x: 200, y: 0 };
const OPTIONS = { friction: 0.25, restitution: 0.5, layer: 'rig', collidesWith: ['default'] };

const RIGS = {
  rope(world: World) {
    const { links, ...rest } = world.addRope({ from: ZERO, to: END, fromBody: 'world', mass: 6, ...OPTIONS });
    return { bodies: links, ...rest };
  },
  ragdoll(world: World) {
    const { parts, ...rest } = world.addRagdoll({ pos: ZERO, height: 180, mass: 6, ...OPTIONS });
    return { bodies: Object.values(parts), ...rest };
  },
};

describe.each(Object.entries(RIGS))('a %s', (_, add) => {
  /** A world with free slots, which a rig fills in no particular order. */
  function scene() {
    const world = new World({ layers: ['rig'] });
    const others = Array.from({ length: 6 }, (_, i) => world.add({ pos: { x: 1000 + 50 * i, y: 0 }, radius: 5 }));
    for (const i of [3, 0, 4, 1, 5]) others[i].remove();
    return { world, other: others[2], ...add(world) };
  }

  test('is made of ordinary bodies and joints', () => {
    const { world, other, bodies, joints } = scene();
    expect(world.bodies).toHaveLength(bodies.length + 1);
    expect(world.bodies[0]).toBe(other);
    expectSame(world.joints, joints);
    run(world, 10);
    const poses = world.readPoses();
    for (const body of bodies) {
      expect(world.get(body.id)).toBe(body);
      expect(world.queryPoint(body.centerOfMass)).toContain(body);
      expect([body.kind, body.type]).toEqual(['rigid', 'dynamic']);
      expect([...poses.subarray(3 * body.index, 3 * body.index + 3)]).toEqual([body.pos.x, body.pos.y, body.angle]);
      expect(joints.some(({ a, b }) => a === body || b === body)).toBe(true);
    }
    expect(joints.map(({ type }) => type)).toEqual(joints.map(() => 'revolute'));
  });

  test('shares its mass and its options among its bodies', () => {
    const { bodies } = scene();
    expect(bodies.reduce((sum, { mass }) => sum + mass, 0)).toBeCloseTo(6, 4);
    for (const { friction, restitution, layer, collidesWith } of bodies) {
      expect({ friction, restitution, layer, collidesWith }).toEqual(OPTIONS);
    }
  });

  test('tells the true shapes of its bodies', () => {
    const copies = weightless();
    for (const body of scene().bodies) {
      const copy = copies.add({ shapes: body.shapes, pos: body.pos, angle: body.angle });
      expect(copy.area).toBe(body.area);
      for (const key of ['x', 'y', 'width', 'height'] as const) expect(copy.aabb[key]).toBeCloseTo(body.aabb[key], 3);
      expect(Object.isFrozen(body.shapes[0])).toBe(true);
    }
  });

  test('removes what is left of it, and nothing that has taken its place', () => {
    const { world, other, bodies, joints, remove } = scene();
    bodies[2].remove();
    const heir = world.add({ radius: 1 });
    const pin = world.addJoint({ type: 'weld', a: heir, anchor: ZERO });
    remove();
    remove();
    expect([...bodies, ...joints].filter(({ removed }) => !removed)).toEqual([]);
    expectSame(world.bodies, [other, heir]);
    expectSame(world.joints, [pin]);
  });
});

test("a rope's links and joints run from one tie to the other", () => {
  const world = weightless();
  const load = world.add({ pos: END, radius: 5 });
  const { links, joints } = world.addRope({ from: ZERO, to: END, fromBody: 'world', toBody: load, links: 4 });
  expect(links.map(({ pos }) => Math.round(pos.x))).toEqual([25, 75, 125, 175]);
  const chain: (Body | undefined)[] = [undefined, ...links, load];
  expect(joints.map(({ a, b }) => [chain.indexOf(a), chain.indexOf(b)].sort())).toEqual(
    [0, 1, 2, 3, 4].map((i) => [i, i + 1]),
  );
  load.remove();
  expect(joints.map(({ removed }) => removed)).toEqual([false, false, false, false, true]);
});

test('a rope takes its thickness, its length and its breaking force', () => {
  const world = new World();
  const rope = world.addRope({ from: ZERO, to: END, fromBody: 'world', thickness: 6, length: 300, breakForce: 1e-3 });
  let length = 0;
  for (const { shapes } of rope.links) {
    const [shape] = shapes;
    if (shape.type !== 'capsule') throw new Error(`a link is a ${shape.type}`);
    expect(shape.radius).toBe(3);
    length += Math.hypot(shape.to.x - shape.from.x, shape.to.y - shape.from.y);
  }
  expect(length).toBeCloseTo(300, -1);
  run(world, 5);
  expect(rope.joints[0].removed).toBe(true);
});

test("a ragdoll's parts are joined as their names say, and start at its velocity", () => {
  const { parts, joints } = weightless().addRagdoll({ pos: ZERO, height: 180, vel: { x: 3, y: 4 } });
  const names = Object.keys(parts) as RagdollPart[];
  const nameOf = (body: Body | undefined) => names.find((name) => parts[name] === body);
  expect(joints.map(({ a, b }) => [nameOf(a), nameOf(b)].sort().join(' ')).sort()).toEqual([
    'head torso',
    'leftForearm leftUpperArm',
    'leftShin leftThigh',
    'leftThigh pelvis',
    'leftUpperArm torso',
    'pelvis rightThigh',
    'pelvis torso',
    'rightForearm rightUpperArm',
    'rightShin rightThigh',
    'rightUpperArm torso',
  ]);
  for (const name of names) expect({ ...parts[name].vel }).toEqual({ x: 3, y: 4 });
});
