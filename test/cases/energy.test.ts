import { expect, it } from 'vitest';
import { sample } from './joint-support.js';
import {
  addBall,
  addBox,
  addGround,
  createWorld,
  GRAVITY,
  rotate,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';
import { kineticEnergy } from './totals.js';

it.each([8, 12, 20])('a ball that lands %i px off a bouncy pebble rises no higher than it fell', (x) => {
  const world = createWorld();
  addGround(world);
  addBall(world, 0, -2, 2, { restitution: 0.8 });
  const ball = addBall(world, x, -250, 50, { restitution: 0.8 });
  expect(Math.max(...sample(world, 240, () => -50 - ball.pos.y)), 'greatest height').toBeLessThanOrEqual(200);
});

it.each([
  { y: -100, angle: 0.5, spin: 30 },
  { y: -104, angle: 2.5, spin: -15 },
])('a hinged pair that turns at $spin rad/s gains no energy from an elastic bounce', ({ y, angle, spin }) => {
  const world = weightlessWorld();
  addGround(world);
  const out = (reach: number) => vec(reach * Math.cos(angle), y + reach * Math.sin(angle));
  const swing = rotate(vec(0, 25 * spin), angle);
  const vel = vec(swing.x, 300 + swing.y);
  const b = world.add({ pos: out(0), vel: vec(0, 300), radius: 22, density: 2, restitution: 1 });
  const a = world.add({ pos: out(50), angle, vel, angularVel: spin, width: 50, height: 5, restitution: 1 });
  world.addJoint({ type: 'revolute', a, b, anchor: out(25) });
  const before = kineticEnergy([a, b]);
  run(world, 30);
  expect(kineticEnergy([a, b]) / before, 'share of the energy').toBeLessThanOrEqual(1.05);
});

it.each([
  { density: 5, angularVel: 0 },
  { density: 5, angularVel: 5 },
  { density: 20, angularVel: 5 },
])('a crate of density $density and spin $angularVel that rams a ragdoll against a wall adds no energy', (options) => {
  const world = weightlessWorld();
  addBox(world, 50, 0, 100, 4800, STATIC);
  const { parts } = world.addRagdoll({ pos: vec(-40, 25), height: 50 });
  const crate = addBox(world, -200, 0, 54, 54, { vel: vec(3000, 0), ...options });
  const before = kineticEnergy([crate]);
  run(world, 60);
  expect(kineticEnergy([crate, ...Object.values(parts)]) / before, 'share of the energy').toBeLessThanOrEqual(1);
});

it('a double pendulum gains no energy in ten minutes', () => {
  const world = createWorld();
  const [upper, lower] = [50, 150].map((x) => addBox(world, x, 0, 100, 25));
  world.addJoint({ type: 'revolute', a: upper, anchor: ZERO });
  world.addJoint({ type: 'revolute', a: lower, b: upper, anchor: vec(100, 0) });
  const weight = GRAVITY * upper.mass;
  const gains = sample(world, 36000, () => kineticEnergy([upper, lower]) - weight * (upper.pos.y + lower.pos.y));
  expect(Math.max(...gains) / (200 * weight), 'gain over the energy of its fall').toBeLessThan(0.02);
});

it.each([
  [20, 60, 0],
  [30, 60, 0],
  [40, 100, 0],
  [60, 200, 0],
  [20, 150, 5],
  [20, 150, 7],
])(
  'a chain of %i links that is let go with a sag of %i px, under weights of %i links, gains no energy',
  (count, sag, weight) => {
    const world = createWorld();
    const pin = (i: number) => vec(40 * i, sag * (1 - ((2 * i) / count - 1) ** 2));
    let last: ReturnType<typeof addBox> | undefined;
    for (let i = 0; i < count; i++) {
      const [from, to] = [pin(i), pin(i + 1)];
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      const link = addBox(world, (from.x + to.x) / 2, (from.y + to.y) / 2, 36, 10, { angle, mass: 1 });
      world.addJoint({ type: 'revolute', a: link, b: last, anchor: from });
      if (i === count - 1) world.addJoint({ type: 'revolute', a: link, anchor: to });
      if (weight > 0 && i % 4 === 2) {
        const lamp = addBall(world, link.pos.x, link.pos.y + 25, 15, { mass: weight });
        world.addJoint({ type: 'revolute', a: lamp, b: link, anchor: link.pos });
      }
      last = link;
    }
    const sum = (of: (body: (typeof world.bodies)[0]) => number) =>
      world.bodies.reduce((all, body) => all + of(body), 0);
    const height = () => (kineticEnergy(world.bodies) / GRAVITY - sum((b) => b.mass * b.pos.y)) / sum((b) => b.mass);
    const start = height();
    expect(Math.max(...sample(world, 900, height)) - start, 'gain, as a height').toBeLessThan(0.5);
  },
);
