// Properties that other engines have, and carom has under another name.

import { World } from 'carom';
import { expect, test } from 'vitest';
import { errorFrom, vec, ZERO } from '../cases/support.js';

function scene() {
  const world = new World();
  const body = world.add({ radius: 5 });
  return {
    world,
    body,
    joint: world.addJoint({ type: 'revolute', a: body, anchor: ZERO }),
    hero: world.addPlatformer({ pos: vec(99, 0), width: 16, height: 24 }),
    blob: world.addSoftBody({ pos: vec(199, 0), radius: 20 }),
    grid: world.addTileGrid({ tileSize: 16, tiles: [[0]] }),
  };
}

test.each([
  ['body', 'position', 'pos'],
  ['body', 'velocity', 'vel'],
  ['body', 'linearVelocity', 'vel'],
  ['body', 'angularVelocity', 'angularVel'],
  ['body', 'rotation', 'angle'],
  ['body', 'force', 'applyForce'],
  ['body', 'torque', 'applyTorque'],
  ['body', 'frictionAir', 'damping'],
  ['body', 'isSensor', 'sensor'],
  ['body', 'isBullet', 'bullet'],
  ['body', 'awake', 'sleeping'],
  ['body', 'collisionFilter', 'collidesWith'],
  ['body', 'groupIndex', 'group'],
  ['body', 'inverseInertia', 'inertia'],
  ['body', 'enableSleep', 'canSleep'],
  ['hero', 'velocity', 'vel'],
  ['blob', 'position', 'pos'],
  ['blob', 'stiffness', 'made'],
  ['grid', 'position', 'pos'],
  ['joint', 'motorSpeed', 'motor'],
  ['joint', 'lowerAngle', 'limits'],
  ['joint', 'stiffness', 'spring'],
  ['joint', 'collideConnected', 'collide'],
  ['joint', 'bodyB', 'addJoint'],
  ['world', 'enableSleeping', 'sleep'],
  ['world', 'timing', 'timeScale'],
  ['world', 'velocityIterations', 'subSteps'],
] as const)('a write to %s.%s throws, says "%s", and changes nothing', (subject, name, advice) => {
  const handles = scene();
  const handle = handles[subject];
  const state = () => [handles.world.hash(), Reflect.get(handle, name)];
  const before = state();
  expect(errorFrom(() => Object.assign(handle, { [name]: 1 }))).toMatchObject({
    code: 'unsupported',
    message: expect.stringMatching(`^\\w+\\.${name}: .*\\b${advice}\\b`),
  });
  expect(state()).toEqual(before);
});

test("a game's own properties are kept, as are those that other engines only store", () => {
  const own = { health: 3, speed: 4, sprite: {}, label: 'ball', userData: {}, render: {} };
  for (const handle of Object.values(scene())) expect({ ...Object.assign(handle, own) }).toMatchObject(own);
});

test("Matter's infinite inertia is refused in favour of fixedRotation", () => {
  const { world, body } = scene();
  const inertia = Number.POSITIVE_INFINITY;
  for (const call of [() => world.add({ radius: 5, inertia }), () => Object.assign(body, { inertia })]) {
    expect(errorFrom(call).message).toMatch(/inertia must be .*fixedRotation.*got Infinity$/);
  }
});
