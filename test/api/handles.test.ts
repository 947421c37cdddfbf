import { inspect } from 'node:util';
import { type Body, type ShapeDef, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { weightless } from './support.js';

describe('live vectors', () => {
  test('are the same object on every read, and follow the body', () => {
    const world = weightless();
    const body = world.add({ radius: 1, vel: { x: 60, y: 0 } });
    const { pos, vel, acc, renderPos } = body;
    run(world, 30);
    expect([body.pos === pos, body.vel === vel, body.acc === acc, body.renderPos === renderPos]).not.toContain(false);
    expect(pos.x).toBeCloseTo(30, 3);
    expect(renderPos.x).toBe(pos.x);
  });

  test.each(['pos', 'vel', 'acc'] as const)('%s takes a write of one axis or of both', (key) => {
    const body = weightless().add({ radius: 1, [key]: { x: 1, y: 2 } });
    body[key].x = 5;
    expect(body[key]).toEqual({ x: 5, y: 2 });
    body[key].y += 1;
    expect(body[key]).toEqual({ x: 5, y: 3 });
    const source = { x: 7, y: 8 };
    body[key] = source;
    source.x = 0;
    expect(body[key]).toEqual({ x: 7, y: 8 });
  });

  test('spread, serialise and print as plain vectors', () => {
    const body = weightless().add({ radius: 1, pos: { x: 3, y: 4 } });
    const copy = { ...body.pos };
    expect(JSON.stringify(body.pos)).toBe('{"x":3,"y":4}');
    expect(inspect(body.pos)).toBe('{ x: 3, y: 4 }');
    body.pos.x = 9;
    expect(copy).toStrictEqual({ x: 3, y: 4 });
  });

  test('can be arguments, and gravity is one', () => {
    const world = new World();
    const first = world.add({ radius: 1, pos: { x: 3, y: 4 }, vel: world.gravity });
    world.gravity.x = 5;
    const second = world.add({ radius: 1, pos: first.vel, vel: first.pos, acc: world.gravity });
    expect([second.pos, second.vel, second.acc]).toEqual([
      { x: 0, y: 980 },
      { x: 3, y: 4 },
      { x: 5, y: 980 },
    ]);
  });
});

describe('properties', () => {
  const PROPERTIES: [keyof Body, initial: unknown, changed: unknown][] = [
    ['type', 'dynamic', 'kinematic'],
    ['isStatic', false, true],
    ['angle', 0, 0.5],
    ['angularVel', 0, 2],
    ['mass', 1, 3],
    ['gravityScale', 1, -2],
    ['damping', 0, 0.25],
    ['angularDamping', 0, 0.75],
    ['fixedRotation', false, true],
    ['maxSpeed', Number.POSITIVE_INFINITY, 40],
    ['bullet', false, true],
    ['inertia', 10_000 / 6, 50],
    ['localCenterOfMass', ZERO, { x: 5, y: -2 }],
    ['canSleep', true, false],
    ['breakImpulse', Number.POSITIVE_INFINITY, 300],
    ['group', undefined, 'équipe 🎱'],
    ['restitution', undefined, 1.5],
    ['restitutionRule', 'min', 'max'],
    ['friction', 0.5, 0.25],
    ['rollingResistance', 0, 0.125],
    ['surfaceSpeed', 0, -30],
    ['density', 1, 4],
    ['sensor', false, true],
    ['oneWay', false, true],
    ['layer', 'default', 'b'],
    ['collidesWith', ['default', 'a', 'b'], ['a']],
    ['data', undefined, { any: 'thing' }],
  ];
  const add = (options = {}) => weightless({ layers: ['a', 'b'] }).add({ width: 100, height: 100, ...options });
  const readBack = (value: unknown) =>
    Number.isFinite(value) ? expect.closeTo(value as number, (value as number) > 1000 ? 3 : 5) : value;

  test.each(PROPERTIES)('%s has its default, and reads back from a definition or a write', (key, initial, changed) => {
    const body = add();
    expect(body[key]).toEqual(readBack(initial));
    for (const value of [changed, initial]) {
      Object.assign(body, { [key]: value });
      expect(body[key]).toEqual(readBack(value));
    }
    expect(add({ [key]: changed })[key]).toEqual(readBack(changed));
  });

  test('scale, enabled and sleeping read back', () => {
    const body = add();
    expect([body.scale, body.enabled, body.sleeping]).toEqual([1, true, false]);
    body.scale = 2;
    body.sleeping = true;
    expect([body.scale, body.width, body.sleeping]).toEqual([2, 200, true]);
    body.enabled = false;
    expect(body.enabled).toBe(false);
  });

  test('measures come from the outline, and refuse writes', () => {
    const body = weightless().add({ width: 60, height: 80, pos: { x: 100, y: 200 }, mass: 12 });
    expect([body.kind, body.width, body.height, body.area]).toEqual(['rigid', 60, 80, 4800]);
    expect(body.radius).toBeCloseTo(50, 3);
    expect(body.inertia).toBeCloseTo(10_000, 1);
    expect(body.centerOfMass).toEqual({ x: 100, y: 200 });
    expect(body.aabb).toEqual({ x: 70, y: 160, width: 60, height: 80 });
    for (const key of ['id', 'index', 'radius', 'aabb', 'removed']) expect(Reflect.set(body, key, 1)).toBe(false);
  });

  test('a field reads back frozen and apart from the given object, until it is taken away', () => {
    const field = { gravity: { x: 1, y: 2 }, pull: 3, pullRadius: 4, density: 5, drag: 6, flow: { x: 7, y: 8 } };
    const given = structuredClone(field);
    const body = add({ sensor: true, field: given });
    given.flow.x = 0;
    expect(body.field).toEqual(field);
    expect([body.field, body.field?.gravity, body.field?.flow].map(Object.isFrozen)).toEqual([true, true, true]);
    body.field = undefined;
    expect(body.field).toBeUndefined();
  });

  test('is tells the kind, and takes a platformer for a mover too', () => {
    const world = weightless();
    const size = { pos: ZERO, width: 16, height: 24 };
    const grid = world.addTileGrid({ tileSize: 8, tiles: [[1]] });
    const bodies: Body[] = [
      world.add(size),
      world.addSoftBody(size),
      grid,
      world.addMover(size),
      world.addPlatformer(size),
    ];
    const kinds = ['rigid', 'soft', 'tiles', 'mover', 'platformer'] as const;
    const found = bodies.map((body) => kinds.filter((kind) => body.is(kind)).join());
    expect(found).toEqual(['rigid', 'soft', 'tiles', 'mover', 'mover,platformer']);
  });

  test('isStatic = false leaves a kinematic body kinematic', () => {
    const body = add({ type: 'kinematic' });
    body.isStatic = false;
    expect(body.type).toBe('kinematic');
  });
});

describe('shapes', () => {
  const TRIANGLE = [ZERO, { x: 10.1, y: 0 }, { x: 0, y: Math.PI }];
  const SHAPES: ShapeDef[] = [
    { type: 'circle', radius: 0.1, offset: ZERO, friction: 0.3, sensor: false },
    { type: 'box', width: 20, height: 10, round: 2, angle: 7, layer: 'a', collidesWith: ['default'] },
    { type: 'capsule', from: ZERO, to: { x: 0, y: 9 }, radius: 3, restitution: 0.9, restitutionRule: 'max' },
    { type: 'polygon', vertices: TRIANGLE, round: 0, density: 2.2 },
    { type: 'polyline', vertices: TRIANGLE, loop: true, oneWay: true, surfaceSpeed: -1.1 },
  ];

  test('read back exactly as given, frozen, and apart from the given objects', () => {
    const given = structuredClone(SHAPES);
    const body = weightless({ layers: ['a'] }).add({ type: 'static', shapes: given, friction: 0.9 });
    Object.assign(given[0], { radius: 99 });
    expect(body.shapes).toStrictEqual(SHAPES);
    const isFrozen = (value: unknown): boolean =>
      typeof value !== 'object' || (Object.isFrozen(value) && Object.values(value as object).every(isFrozen));
    expect(isFrozen(body.shapes)).toBe(true);
  });

  test('a body made with a size lists its one shape', () => {
    const world = weightless();
    expect(world.add({ radius: 0.3, friction: 1 }).shapes).toEqual([{ type: 'circle', radius: 0.3 }]);
    expect(world.add({ width: 2, height: 3 }).shapes).toEqual([{ type: 'box', width: 2, height: 3 }]);
    expect(world.add({ vertices: TRIANGLE }).shapes).toEqual([{ type: 'polygon', vertices: TRIANGLE }]);
  });

  test('stay the same list until assigned, which leaves a like body alone', () => {
    const world = weightless();
    const [body, twin] = [world.add({ radius: 5 }), world.add({ radius: 5 })];
    const before = body.shapes;
    expect(body.shapes).toBe(before);
    body.shapes = [...before, { type: 'circle', radius: 5, offset: { x: 20, y: 0 } }];
    expect([body.shapes.length, body.width, twin.shapes.length, twin.width]).toEqual([2, 30, 1, 10]);
  });
});

describe('ids and the list of bodies', () => {
  test('generated ids are unique, findable and never reused', () => {
    const world = weightless();
    const bodies = Array.from({ length: 20 }, () => world.add({ radius: 1 }));
    const removed = bodies.splice(3, 12);
    for (const body of removed) body.remove();
    bodies.push(world.add({ radius: 1 }));
    expect(new Set([...bodies, ...removed].map((body) => body.id)).size).toBe(21);
    for (const body of bodies) expect(world.get(body.id)).toBe(body);
    for (const body of removed) expect(world.get(body.id)).toBeUndefined();
  });

  test('a given id and a generated one cannot clash, whichever comes first', () => {
    const other = weightless();
    const [firstId, , thirdId] = [1, 2, 3].map(() => other.add({ radius: 1 }).id);
    const world = weightless();
    world.add({ radius: 1 });
    expect(errorFrom(() => world.add({ id: firstId, radius: 1 })).code).toBe('duplicate-id');
    const [given, generated] = [world.add({ id: thirdId, radius: 1 }), world.add({ radius: 1 })];
    expect(world.get(thirdId)).toBe(given);
    expect(world.get(generated.id)).toBe(generated);
  });

  test('an id is free again once its body is removed', () => {
    const world = weightless();
    const old = world.add({ id: 'ball', radius: 1 });
    old.remove();
    const renewed = world.add({ id: 'ball', radius: 2 });
    old.remove();
    expect(world.get('ball')).toBe(renewed);
  });

  test('bodies are in order of creation, though slots are reused, and a returned list never changes', () => {
    const world = weightless({ bounds: { x: -9, y: -9, width: 99, height: 99 } });
    const [a] = ['a', 'b'].map((id) => world.add({ id, radius: 1 }));
    const before = world.bodies;
    expect(world.bodies).toBe(before);
    a.remove();
    expect(world.add({ id: 'c', radius: 1 }).index).toBe(0);
    expect(world.bodies.map((body) => body.id)).toEqual(['b', 'c']);
    expect(before.map((body) => body.id)).toEqual(['a', 'b']);
  });
});

describe('after removal', () => {
  test('a body tells who it was and its last pose, and refuses the rest', () => {
    const world = weightless();
    const body = world.add({ id: 'gone', radius: 1, pos: { x: 3, y: 4 }, angle: 0.5, data: 'kept' });
    const { pos, vel } = body;
    body.remove();
    const heir = world.add({ radius: 1, pos: { x: 7, y: 8 } });
    expect([body.removed, body.id, body.data, body.angle]).toEqual([true, 'gone', 'kept', expect.closeTo(0.5, 5)]);
    expect([pos, body.renderPos]).toEqual([{ x: 3, y: 4 }, pos]);
    expect(body.toJSON()).toEqual({ pos: { x: 3, y: 4 }, angle: body.angle });
    const uses = [
      () => vel.x,
      () => body.mass,
      () => body.shapes,
      () => body.aabb,
      () => body.touching(),
      () => body.joints(),
      () => body.group,
      () => body.toWorld(ZERO),
      () => body.teleport(ZERO),
      () => body.on('hit', () => {}),
      () => body.applyForce(ZERO),
      () => Object.assign(pos, { x: 1 }),
      () => Object.assign(body, { friction: 1 }),
    ];
    for (const use of uses)
      expect(errorFrom(use)).toMatchObject({ code: 'removed', message: expect.stringContaining('"gone"') });
    expect(world.queryPoint(heir.pos, { exclude: body })).toEqual([heir]);
  });

  test('a destroyed world refuses everything, and leaves other worlds alone', () => {
    const [world, other] = [weightless(), weightless()];
    const [body, survivor] = [world, other].map((each) => each.add({ radius: 1, pos: { x: 3, y: 4 } }));
    const { gravity } = world;
    const unsubscribe = body.on('hit', () => {});
    world.destroy();
    world.destroy();
    body.remove();
    unsubscribe();
    const uses = [
      () => world.step(),
      () => world.add({ radius: 1 }),
      () => world.bodies,
      () => world.readPoses(),
      () => world.raycast(ZERO, ZERO),
      () => world.start(),
      () => gravity.x,
      () => body.vel,
    ];
    for (const use of uses) expect(errorFrom(use).code).toBe('destroyed');
    expect([body.removed, body.pos.x, survivor.pos.x]).toEqual([true, 3, 3]);
  });
});

describe('the bounds', () => {
  test('read back as a frozen copy, and can be taken away', () => {
    const bounds = { x: 0, y: 0, width: 100.1, height: 50, sides: ['top' as const], restitution: 0.9 };
    const world = weightless({ bounds });
    expect(world.bounds).toStrictEqual(bounds);
    expect([world.bounds, world.bounds?.sides, bounds].map(Object.isFrozen)).toEqual([true, true, false]);
    world.bounds = undefined;
    expect([world.bounds, world.get('bounds')]).toEqual([undefined, undefined]);
  });

  test('are a static body that can be read and excluded, but not changed', () => {
    const world = weightless({ bounds: { x: -10, y: -10, width: 20, height: 20, friction: 0.25 } });
    const body = world.raycast(ZERO, { x: 50, y: 0 })?.body as Body;
    expect([body.id, body.type, body.friction, body.pos.x]).toEqual(['bounds', 'static', 0.25, 0]);
    expect(world.get('bounds')).toBe(body);
    expect(world.raycast(ZERO, { x: 50, y: 0 }, { exclude: body })).toBeNull();
    expect(errorFrom(() => body.remove()).code).toBe('unsupported');
    expect(errorFrom(() => Object.assign(body.pos, { x: 1 })).code).toBe('unsupported');
  });
});

describe('readPoses', () => {
  test('puts each pose at its index, and NaN everywhere else', () => {
    const world = weightless();
    expect(world.readPoses()).toHaveLength(0);
    const bodies = [0, 1, 2].map((i) => world.add({ radius: 1, pos: { x: 10 * i, y: i } }));
    bodies[1].remove();
    const gap = [Number.NaN, Number.NaN, Number.NaN];
    expect([...world.readPoses()]).toEqual([0, 0, 0, ...gap, 20, 2, 0]);
    const out = new Float32Array(12);
    expect(world.readPoses(out)).toBe(out);
    expect([...out]).toEqual([0, 0, 0, ...gap, 20, 2, 0, ...gap]);
  });

  test('reuses its own array, which is a copy', () => {
    const world = weightless();
    const body = world.add({ radius: 1, pos: { x: 5, y: 6 } });
    const poses = world.readPoses();
    poses[0] = 99;
    expect(body.pos.x).toBe(5);
    expect(world.readPoses()).toBe(poses);
    expect(poses[0]).toBe(5);
  });

  test('gives the render poses when asked', () => {
    const world = weightless();
    const body = world.add({ radius: 1, vel: { x: 60, y: 0 }, angularVel: 1 });
    world.update(1.5 / 60);
    expect([...world.readPoses(undefined, { interpolated: true })]).toEqual([body.renderPos.x, 0, body.renderAngle]);
    expect([...world.readPoses()]).toEqual([body.pos.x, 0, body.angle]);
    expect(body.pos.x - body.renderPos.x).toBeCloseTo(0.5, 3);
  });
});
