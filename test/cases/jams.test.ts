/** Bodies that are wedged, knotted or pinched have nothing to fling them. */

import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addGround,
  createWorld,
  GRAVITY,
  KINEMATIC,
  length,
  range,
  run,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';
import { kineticEnergy } from './totals.js';

const dynamicIn = (world: World) => world.bodies.filter((body) => body.type === 'dynamic');
const topSpeed = (world: World) => Math.max(...dynamicIn(world).map((body) => length(body.vel)));

const energyOf = (bodies: readonly Body[]) =>
  kineticEnergy(bodies) - bodies.reduce((sum, body) => sum + body.mass * GRAVITY * body.centerOfMass.y, 0);

/** Runs, and expects the energy above the ground at y = 0 to stay under the least so far plus `share` of the first. */
function expectPassive(world: World, steps: number, share: number): void {
  const bodies = dynamicIn(world);
  const energy = () => energyOf(bodies);
  const first = energy();
  let least = first;
  run(world, steps, (step) => {
    least = Math.min(least, energy());
    expect(energy() - least, `rise at step ${step}`).toBeLessThan(share * first);
  });
}

describe('no energy comes of', () => {
  it.each([385, 395, 400])('two ropes of %d px that were made across each other', (length) => {
    const world = createWorld();
    addGround(world);
    for (const i of range(2))
      world.addRope({ from: vec(10 * i - 100, -200 - 130 * i), to: vec(100, -300 - 130 * i), length });
    expectPassive(world, 200, 0.01);
  });

  it.each([30, 60])('a pile that is poured on a taut rope, at %d steps a second', (stepRate) => {
    const world = createWorld({ stepRate });
    for (const x of [-235, 235]) addBox(world, x, -600, 20, 1200, STATIC);
    addGround(world);
    for (const i of range(300)) {
      const [x, y] = [22 * (i % 20) - 210 + Math.sin(i), -415 - 22 * Math.floor(i / 20)];
      if (i % 3 === 0) addBall(world, x, y, 8, { density: 5 });
      else addBox(world, x, y, 16, 16, { density: 5 });
    }
    world.addRope({ from: vec(-220, -400), to: vec(220, -400), fromBody: 'world', toBody: 'world' });
    // The rope stretches and gives some of that back, so the energy is held to its first value.
    const first = energyOf(dynamicIn(world));
    run(world, 3 * stepRate, () => expect(energyOf(dynamicIn(world))).toBeLessThan(1.001 * first));
  });

  it.each(range(4))('a heap of cars on light wheels (%d)', (phase) => {
    const world = createWorld();
    addGround(world);
    for (const x of [-210, 210]) addBox(world, x, -300, 20, 600, STATIC);
    for (const i of range(15)) {
      const [x, y] = [40 * Math.sin(3 * i + phase), -60 - 90 * i];
      const b = addBox(world, x, y, 140, 30, { mass: 50 });
      for (const side of [-50, 50]) {
        const a = addBall(world, x + side, y + 25, 18, { mass: 1 });
        const travel = { axis: vec(0, 1), spring: { frequency: 10 }, limits: { min: -10, max: 10 } };
        world.addJoint({ type: 'wheel', a, b, anchor: a.pos, ...travel });
      }
    }
    expectPassive(world, 360, 0.01);
  });

  it.each([100, 104, 150, 199, 200, 236])('a welded wall that a shot breaks up at a height of %d px', (height) => {
    const world = createWorld();
    addGround(world);
    const blocks = range(60).map((i) => addBox(world, 30 * (i % 6), -15 - 30 * Math.floor(i / 6), 30, 30));
    for (const [i, a] of blocks.entries()) {
      for (const b of [i % 6 > 0 && blocks[i - 1], blocks[i - 6]]) {
        if (!b) continue;
        const anchor = vec((a.pos.x + b.pos.x) / 2, (a.pos.y + b.pos.y) / 2);
        world.addJoint({ type: 'weld', a, b, anchor, breakForce: 2e4 });
      }
    }
    addBall(world, -300, -height, 30, { mass: 20, vel: vec(1500, 0) });
    expectPassive(world, 120, 0.01);
  });
});

it.each([30, 60])('a blade on a motor ploughs through 100 boxes at %d steps a second', (stepRate) => {
  const world = createWorld({ stepRate });
  addGround(world);
  for (const i of range(100)) addBox(world, 100 + 22 * (i % 20), -10 - 20 * Math.floor(i / 20), 20, 20);
  const a = addBox(world, 0, -80, 100, 158, { mass: 5 });
  world.addJoint({ type: 'prismatic', a, anchor: a.pos, axis: vec(1, 0), motor: { speed: 250 } });
  run(world, 2 * stepRate, (step) => expect(topSpeed(world), `at step ${step}`).toBeLessThan(2500));
  expect(a.pos.x).toBeCloseTo(500, -1);
});

it.each([30, 60])(
  'a rope hangs still under 500 times its mass at %d steps a second, also once it is cut',
  (stepRate) => {
    const world = createWorld({ stepRate, sleep: false });
    const toBody = addBall(world, 0, 320, 20, { mass: 500 });
    const rope = world.addRope({ from: vec(0, 0), to: vec(0, 300), fromBody: 'world', toBody, mass: 1 });
    run(world, stepRate, () => expect(topSpeed(world)).toBeLessThan(1));
    rope.joints[12].remove();
    const upper = rope.links.slice(0, 12);
    run(world, stepRate, () => expect(Math.max(...upper.map(({ vel }) => length(vel)))).toBeLessThan(1));
  },
);

it.each([1, 10, 300])('an arm of five default brakes holds a load of %d links', (mass) => {
  const world = createWorld();
  const links = range(5).map((i) => addBox(world, 80 * i + 40, 0, 80, 12, { mass: 1 }));
  for (const [i, a] of links.entries())
    world.addJoint({ type: 'revolute', a, b: links[i - 1], anchor: vec(80 * i, 0), motor: { speed: 0 } });
  const load = addBall(world, 420, 0, 20, { mass });
  world.addJoint({ type: 'weld', a: load, b: links[4], anchor: vec(400, 0) });
  run(world, 300);
  expect(Math.abs(load.pos.y)).toBeLessThan(0.5);
});

it.each([200, 700, 1500])(
  'a ball that a paddle at %d px/s pinches stays in the court, and is not shot out',
  (speed) => {
    for (const offset of range(21)) {
      const world = weightlessWorld({ bounds: { x: 0, y: 0, width: 800, height: 600 } });
      const paddle = addBox(world, 300, 500, 100, 14, { ...KINEMATIC, friction: 0 });
      const ball = addBall(world, 30, 493 + 0.7 * offset, 8, { friction: 0 });
      run(world, 180, (step) => {
        paddle.moveTo(vec(step < 120 ? Math.max(50, paddle.pos.x - speed / 60) : paddle.pos.x + 5, 500));
        expect(ball.pos.x).toBeGreaterThan(-0.01);
        // Three times the paddle's speed, or that at which an overlap is undone.
        expect(length(ball.vel)).toBeLessThanOrEqual(3 * speed + 300);
      });
    }
  },
);
