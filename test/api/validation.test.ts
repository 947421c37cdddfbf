import { type Body, CaromError, detectCollision, SpatialHash, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { bad, withFloor } from './support.js';

const NAN = Number.NaN;
const INFINITY = Number.POSITIVE_INFINITY;
const CIRCLE = { type: 'circle', radius: 5 } as const;
const RECT = { x: 0, y: 0, width: 100, height: 100 };
const FAR = { x: 1e30, y: 0 };
const BOWTIE = [ZERO, { x: 10, y: 10 }, { x: 10, y: 0 }, { x: 0, y: 12 }];

function scene() {
  const { world, floor } = withFloor({ layers: ['player'] });
  return { world, floor, ball: world.add({ id: 'ball', pos: { x: 0, y: 100 }, radius: 10 }) };
}

type Scene = { world: World; floor: Body; ball: Body };
type Case = [message: RegExp, action: (scene: Scene) => unknown];

const set = (target: object, key: string, value: unknown) => Reflect.set(target, key, value);

const blast =
  (changes: object) =>
  ({ world }: Scene) =>
    world.explode({ pos: ZERO, radius: 200, strength: 1, ...changes });
const zone =
  (field: object) =>
  ({ world }: Scene) =>
    world.add({ type: 'static', sensor: true, radius: 200, field });
/** Writes the ball's row. The floor's, which comes first, is not read. */
const steer =
  (...row: number[]) =>
  ({ world }: Scene) =>
    world.writeVelocities(Float32Array.of(NAN, NAN, NAN, ...row));

const CASES: Partial<Record<CaromError['code'], Case[]>> = {
  'invalid-argument': [
    [/^world.add: def must be an object, got undefined/, ({ world }) => world.add(bad(undefined))],
    [/^world.add: .*exactly one of.*got none/, ({ world }) => world.add(bad({}))],
    [/got radius and width/, ({ world }) => world.add(bad({ radius: 1, width: 2 }))],
    [/^world.add: height must be .*got undefined/, ({ world }) => world.add(bad({ width: 2 }))],
    [/^world.add: radius must be .*got 0$/, ({ world }) => world.add({ radius: 0 })],
    [/^world.add: width must be .*got -5$/, ({ world }) => world.add({ width: -5, height: 5 })],
    [/^world.add: radius must be .*got "10"$/, ({ world }) => world.add({ radius: bad('10') })],
    [/^world.add: radius must be .*got 1e\+300$/, ({ world }) => world.add({ radius: 1e300 })],
    [/^world.add: pos.y must be .*got NaN$/, ({ world }) => world.add({ radius: 1, pos: { x: 0, y: NAN } })],
    [/^world.add: pos must be .*got an array of 2$/, ({ world }) => world.add({ radius: 1, pos: bad([1, 2]) })],
    [/^world.add: vel must be .*got null$/, ({ world }) => world.add({ radius: 1, vel: bad(null) })],
    [/^world.add: angularDamping must be .*got -1$/, ({ world }) => world.add({ radius: 1, angularDamping: -1 })],
    [/^world.add: restitution must be .*got NaN$/, ({ world }) => world.add({ radius: 1, restitution: NAN })],
    [/^world.add: bullet must be true or false, got 1$/, ({ world }) => world.add({ radius: 1, bullet: bad(1) })],
    [/^world.add: id must be a string, got 7$/, ({ world }) => world.add({ radius: 1, id: bad(7) })],
    [/type must be .*did you mean "static"/, ({ world }) => world.add({ radius: 1, type: bad('statik') })],
    [/isStatic must be false/, ({ world }) => world.add({ radius: 1, type: 'kinematic', isStatic: true })],
    [/layer must be .*"playr"; did you mean "player"/, ({ world }) => world.add({ radius: 1, layer: 'playr' })],
    [/collidesWith must be an array/, ({ world }) => world.add({ radius: 1, collidesWith: bad('player') })],
    [/^world.add: vertices must be /, ({ world }) => world.add({ vertices: BOWTIE })],
    [/vertices\[1\].x must be .*got NaN$/, ({ world }) => world.add({ vertices: [ZERO, { x: NAN, y: 0 }] })],
    [/^world.add: shapes must be /, ({ world }) => world.add({ shapes: [] })],
    [/shapes\[0\].type must be /, ({ world }) => world.add({ shapes: [bad({ radius: 1 })] })],
    [/shapes\[0\].radius must be .*got undefined$/, ({ world }) => world.add({ shapes: [bad({ type: 'circle' })] })],
    [
      /^world.add: shapes\[1\].radius must be .*got -2$/,
      ({ world }) => world.add({ shapes: [CIRCLE, { type: 'circle', radius: -2 }, CIRCLE] }),
    ],
    [
      /^world.add: friction must be .*got -1$/,
      ({ world }) => world.add({ friction: -1, shapes: [{ ...CIRCLE, friction: 1 }] }),
    ],
    [/^body.pos: pos.x must be .*got NaN$/, ({ ball }) => set(ball.pos, 'x', NAN)],
    [/^body.vel: vel.y must be .*got undefined$/, ({ ball }) => set(ball, 'vel', { x: 1 })],
    [/^body.vel: vel must be .*got \{ x: 1e\+300, y: 0 \}$/, ({ ball }) => set(ball.vel, 'x', 1e300)],
    [/^body.angle: angle must be .*got Infinity$/, ({ ball }) => set(ball, 'angle', INFINITY)],
    [/^body.mass: mass must be .*got 0$/, ({ ball }) => set(ball, 'mass', 0)],
    [/^body.friction: friction must be .*got -1$/, ({ ball }) => set(ball, 'friction', -1)],
    [/^body.scale: scale must be .*got 0$/, ({ ball }) => set(ball, 'scale', 0)],
    [/^body.sensor: sensor must be .*got "yes"$/, ({ ball }) => set(ball, 'sensor', 'yes')],
    [/^body.shapes: shapes\[0\].radius .*got 0$/, ({ ball }) => set(ball, 'shapes', [{ ...CIRCLE, radius: 0 }])],
    [/^body.applyForce: force.x .*got Infinity$/, ({ ball }) => ball.applyForce({ x: INFINITY, y: 0 })],
    [/^body.applyImpulse: point.y .*got NaN$/, ({ ball }) => ball.applyImpulse({ x: 1, y: 0 }, { x: 0, y: NAN })],
    [/^body.applyTorque: torque .*got a function$/, ({ ball }) => ball.applyTorque(bad(run))],
    [/^body.on: type .*"beforeStep"/, ({ ball }) => ball.on(bad('beforeStep'), () => {})],
    [/^world.on: .*did you mean "contactBegin"/, ({ world }) => world.on(bad('contactbegin'), () => {})],
    [/^world.on: handler must be a function/, ({ world }) => world.on('hit', bad(undefined))],
    [/^world.start: onFrame must be a function/, ({ world }) => world.start(bad(60))],
    [/^world.get: id must be a string, got 1$/, ({ world }) => world.get(bad(1))],
    [/^world.gravity: gravity.y .*got NaN$/, ({ world }) => set(world.gravity, 'y', NAN)],
    [/^world.bounds: bounds.width must be .*got -1$/, ({ world }) => set(world, 'bounds', { ...RECT, width: -1 })],
    [/bounds.sides must be .*did you mean "top"/, ({ world }) => set(world, 'bounds', { ...RECT, sides: ['tops'] })],
    [/^world.update: elapsedSeconds must be .*got -1$/, ({ world }) => world.update(-1)],
    [/^world.update: elapsedSeconds must be .*got undefined$/, ({ world }) => world.update(bad(undefined))],
    [/^world.readPoses: out must hold at least 6 numbers, got 5$/, ({ world }) => world.readPoses(new Float32Array(5))],
    [/^world.readPoses: out must be a Float32Array/, ({ world }) => world.readPoses(bad(new Float64Array(6)))],
    [/^world.raycast: to.x must be .*got NaN$/, ({ world }) => world.raycast(ZERO, { x: NAN, y: 0 })],
    [/^world.queryRect: rect.height .*got undefined$/, ({ world }) => world.queryRect(bad({ ...ZERO, width: 1 }))],
    [/^world.queryShape: shape.radius .*got 0$/, ({ world }) => world.queryShape({ ...CIRCLE, radius: 0 }, ZERO)],
    [/filter.exclude .*"ball" of another world$/, ({ world }) => world.queryPoint(ZERO, { exclude: scene().ball })],
    [/filter.exclude .*got "ball"$/, ({ world }) => world.queryPoint(ZERO, { exclude: [bad('ball')] })],
    [/^world.add: inertia must be .*got 0$/, ({ world }) => world.add({ radius: 1, inertia: 0 })],
    [/^body.inertia: inertia must be .*got -1$/, ({ ball }) => set(ball, 'inertia', -1)],
    [/^body.breakImpulse: breakImpulse must be .*got -1$/, ({ ball }) => set(ball, 'breakImpulse', -1)],
    [/^body.group: group must be a string, got -1$/, ({ ball }) => set(ball, 'group', -1)],
    [/^body.group: group must be well-formed text, got "\\ud800"$/, ({ ball }) => set(ball, 'group', '\ud800')],
    [/^world.add: field.density must be .*got -1$/, zone({ density: -1 })],
    [/^world.add: field.drag must be .*got -1$/, zone({ drag: -1 })],
    [/^world.add: field.pullRadius must be .*got 0$/, zone({ pullRadius: 0 })],
    [/^body.field: field.drag must be .*got -1$/, ({ ball }) => set(ball, 'field', { drag: -1 })],
    [/^body.is: kind must be .*did you mean "tiles"/, ({ ball }) => ball.is(bad('tile'))],
    [/^world.setPair: b must be another body .*got "ball"$/, ({ world, ball }) => world.setPair(ball, ball, {})],
    [/^world.setPair: b must be a body .*got "player"$/, ({ world, ball }) => world.setPair(ball, bad('player'), {})],
    [/^world.setPair: b must be one of .*got an object$/, ({ world, ball }) => world.setPair('player', bad(ball), {})],
    [/^world.setPair: a must be .*did you mean "player"/, ({ world }) => world.setPair('playr', 'default', {})],
    [
      /^world.setPair: rule.friction must be .*got -1$/,
      ({ world, ball, floor }) => world.setPair(ball, floor, { friction: -1 }),
    ],
    [/^world.explode: radius must be .*got 0$/, blast({ radius: 0 })],
    [/^world.explode: strength must be .*got undefined$/, blast({ strength: undefined })],
    [/^world.nearest: filter.within must be .*got -1$/, ({ world }) => world.nearest(ZERO, { within: -1 })],
    [/^world.timeScale: timeScale must be .*got -1$/, ({ world }) => set(world, 'timeScale', -1)],
    [
      /^world.readVelocities: out must hold at least 6 numbers, got 5$/,
      ({ world }) => world.readVelocities(new Float32Array(5)),
    ],
    [/^world.writeVelocities: velocities must hold at least 6 numbers, got 5$/, steer(1, 1)],
    [/^world.writeVelocities: .*velocities\[3\] must be .*got \{ x: 1, y: NaN \}$/, steer(1, NAN, 1)],
    [/^world.writeVelocities: velocities\[5\] must be .*got Infinity$/, steer(1, 1, INFINITY)],
    [/^new World: timeScale must be .*got -1$/, () => new World({ timeScale: -1 })],
    [/^new World: options must be an object, got null$/, () => new World(bad(null))],
    [/^new World: stepRate must be .*got 0$/, () => new World({ stepRate: 0 })],
    [/^new World: subSteps must be a whole number, got 2.5$/, () => new World({ subSteps: 2.5 })],
    [/^new World: subSteps must be .*got -1$/, () => new World({ subSteps: -1 })],
    [/^new World: bounds.friction must be .*got -1$/, () => new World({ bounds: { ...RECT, friction: -1 } })],
    [/^new World: layers\[1\] must be .*got "a"$/, () => new World({ layers: ['a', 'a'] })],
    [/^new SpatialHash: cellSize must be .*got 0$/, () => new SpatialHash(0)],
    [/^detectCollision: b.radius must be .*got -1$/, ({ ball }) => detectCollision(ball, { radius: -1 })],
    [/^detectCollision: a.pos must be /, ({ ball }) => detectCollision(bad({ x: 1, y: 1, radius: 1 }), ball)],
  ],
  'unknown-option': [
    [/"x".*did you mean "pos"/, ({ world }) => world.add(bad({ x: 0, y: 0, radius: 1 }))],
    [
      /^world.add: .*"restitutoin".*0.5; did you mean "restitution"/,
      ({ world }) => world.add(bad({ restitutoin: 0.5 })),
    ],
    [/"position".*did you mean "pos"/, ({ world }) => world.add(bad({ radius: 1, position: ZERO }))],
    [/did you mean "angularVel"/, ({ world }) => world.add(bad({ radius: 1, angularVelocity: 1 }))],
    [/"raduis".*did you mean "radius"/, ({ world }) => world.add(bad({ raduis: 1 }))],
    [/"constructor"/, ({ world }) => world.add(bad({ radius: 1, constructor: 1 }))],
    [/"shapes\[0\].width"/, ({ world }) => world.add({ shapes: [bad({ ...CIRCLE, width: 1 })] })],
    [/^new World: .*did you mean "gravity"/, () => new World(bad({ gravty: ZERO }))],
    [/"bounds.widht".*did you mean "width"/, () => new World({ bounds: bad({ ...ZERO, widht: 1, height: 1 }) })],
    [/^world.raycast: .*did you mean "layers"/, ({ world }) => world.raycast(ZERO, ZERO, bad({ layer: 'player' }))],
    [/^world.add: .*"field.densty".*did you mean "density"/, zone({ densty: 1 })],
    [/^world.explode: .*"force"/, blast({ force: 1 })],
    [
      /^world.setPair: .*did you mean "collide"/,
      ({ world }) => world.setPair('player', 'player', bad({ collides: false })),
    ],
    [/^world.raycast: .*"filter.within"/, ({ world }) => world.raycast(ZERO, ZERO, bad({ within: 1 }))],
    [/did you mean "interpolated"/, ({ world }) => world.readPoses(undefined, bad({ interpolate: true }))],
  ],
  'duplicate-id': [
    [/^world.add: id "ball"/, ({ world }) => world.add({ id: 'ball', radius: 1 })],
    [/^world.add: id "bounds"/, ({ world }) => world.add({ id: 'bounds', radius: 1 })],
  ],
  unsupported: [
    [/^body.vel: .*\{ x: 1, y: 0 \}/, ({ floor }) => set(floor.vel, 'x', 1)],
    [/^body.applyForce: /, ({ floor }) => floor.applyForce({ x: 1, y: 0 })],
    [/^body.applyAngularImpulse: impulse cannot .*got 1$/, ({ floor }) => floor.applyAngularImpulse(1)],
    [/^body.moveTo: /, ({ ball }) => ball.moveTo(ZERO)],
    [/^body.renderPos: /, ({ ball }) => set(ball.renderPos, 'x', 1)],
  ],
  limit: [
    [
      /^body.group: group is past .*1,024 bytes.*got 1025 characters$/,
      ({ ball }) => set(ball, 'group', 'a'.repeat(1025)),
    ],
    [/^body.group: group is past .*1,024 bytes.*got "é+"$/, ({ ball }) => set(ball, 'group', 'é'.repeat(513))],
    [
      /^world.addRagdoll: group is past .*got "é+"$/,
      ({ world }) => world.addRagdoll({ pos: ZERO, height: 50, group: 'é'.repeat(513) }),
    ],
    [/^body.inertia: inertia is past .*got 1e\+31$/, ({ ball }) => set(ball, 'inertia', 1e31)],
    [
      /^body.localCenterOfMass: localCenterOfMass is past .*got \{ x: 1e\+30/,
      ({ ball }) => set(ball, 'localCenterOfMass', FAR),
    ],
    [/^body.teleport: pos is past .*got \{ x: 1e\+30/, ({ ball }) => ball.teleport(FAR)],
    [/^body.toWorld: localPoint is past /, ({ ball }) => ball.toWorld({ x: 1e300, y: 0 })],
    [/^body.applyAngularImpulse: impulse is past .*got 1e\+30$/, ({ ball }) => ball.applyAngularImpulse(1e30)],
    [/^world.add: field.flow is past .*got \{ x: 1e\+30/, zone({ flow: FAR })],
    [/^world.add: field.gravity is past .*got \{ x: 1e\+30/, zone({ gravity: FAR })],
    [/^world.add: field.pull is past .*got -1e\+30$/, zone({ pull: -1e30 })],
    [/^world.explode: strength is past .*got 1e\+30$/, blast({ strength: 1e30 })],
    [/^world.explode: radius is past .*got 1e\+30$/, blast({ radius: 1e30 })],
    [/^world.nearest: point is past .*got \{ x: 1e\+30/, ({ world }) => world.nearest(FAR)],
    [/^world.timeScale: timeScale is past .*got 1001$/, ({ world }) => set(world, 'timeScale', 1001)],
    [/^world.writeVelocities: .*velocities\[3\] is past .*got \{ x: 2000000, y: 0 \}$/, steer(2e6, 0, 0)],
    [/^new World: layers .*got 32$/, () => new World({ layers: Array.from({ length: 32 }, (_, i) => `l${i}`) })],
  ],
};

describe.each(Object.entries(CASES))('%s', (code, cases) => {
  test.each(cases)('%s', (message, action) => {
    const [tried, untouched] = [scene(), scene()];
    const error = errorFrom(() => action(tried));
    expect(error.message).toMatch(message);
    expect(error.code).toBe(code);

    for (const { world } of [tried, untouched]) run(world, 3);
    expect(tried.world.hash()).toBe(untouched.world.hash());
    expect(tried.ball.shapes).toEqual(untouched.ball.shapes);
    expect(tried.world.bounds).toBeUndefined();
    expect(tried.world.timeScale).toBe(1);
    expect(tried.world.add({ radius: 1 }).id).toBe(untouched.world.add({ radius: 1 }).id);
  });
});

test('a CaromError is an Error with its own name', () => {
  const error = errorFrom(() => new World(bad(5)));
  expect(error).toBeInstanceOf(Error);
  expect(String(error)).toMatch(/^CaromError: new World/);
  expect(new CaromError('limit', 'text').code).toBe('limit');
});

test('an option that is undefined counts as absent, even an unknown one', () => {
  const world = new World(bad({ gravity: undefined, other: undefined }));
  const body = world.add(bad({ radius: 5, width: undefined, mass: undefined, id: undefined, other: undefined }));
  expect([world.gravity.y, body.radius]).toEqual([980, 5]);
});

test('a vector or rectangle may be any object with the right keys', () => {
  class Box {
    get x() {
      return 3;
    }
    get y() {
      return 4;
    }
    get width() {
      return 50;
    }
    get height() {
      return 60;
    }
  }
  const world = new World({ bounds: new Box() });
  const body = world.add({ radius: 5, pos: new Box(), vel: { x: 1, y: 2, z: 3 } as never });
  expect(world.bounds).toEqual({ x: 3, y: 4, width: 50, height: 60 });
  expect([body.pos.x, body.pos.y, body.vel.y]).toEqual([3, 4, 2]);
});

test('ids and layers that look like built-in properties are just text', () => {
  const world = new World({ layers: ['__proto__'] });
  expect(world.get('constructor')).toBeUndefined();
  const body = world.add({ id: '__proto__', layer: '__proto__', radius: 1 });
  expect(world.get('__proto__')).toBe(body);
  expect(body.layer).toBe('__proto__');
});

test('the last of the 31 layers works like the first', () => {
  const world = new World({ layers: Array.from({ length: 31 }, (_, i) => `l${i}`) });
  const body = world.add({ radius: 1, layer: 'l30', collidesWith: ['l0', 'l30'] });
  expect([body.layer, body.collidesWith]).toEqual(['l30', ['l0', 'l30']]);
  expect(world.queryPoint(ZERO, { layers: ['l30'] })).toEqual([body]);
  expect(world.queryPoint(ZERO, { layers: ['l29'] })).toEqual([]);
});

test('one bad row of velocities keeps the rows before it from being written', () => {
  const world = new World();
  const [first] = [0, 50].map((x) => world.add({ pos: { x, y: 0 }, radius: 5 }));
  expect(errorFrom(() => world.writeVelocities(Float32Array.of(1, 2, 3, NAN, 0, 0))).code).toBe('invalid-argument');
  expect([first.vel, first.angularVel]).toEqual([ZERO, 0]);
});
