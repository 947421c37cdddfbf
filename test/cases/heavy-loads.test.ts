import { describe, expect, it } from 'vitest';
import { sample } from './joint-support.js';
import {
  addBall,
  addBox,
  addFloor,
  addGround,
  addPyramid,
  addStack,
  at,
  createWorld,
  expectNear,
  GRAVITY,
  run,
  vec,
} from './support.js';

const speedAfterFall = (height: number): number => Math.sqrt(2 * GRAVITY * height);

describe('a crate', () => {
  it.each([
    { ratio: 100, sag: 3 },
    { ratio: 1000, sag: 20 },
  ])('carries one $ratio times as heavy, and both stay in place', ({ ratio, sag }) => {
    const world = createWorld({ sleep: false });
    addFloor(world);
    const crate = addBox(world, 0, 450, 100, 100);
    const load = addBox(world, 0, 350, 100, 100, { density: ratio });
    run(world, 300, (step) => {
      expectNear(load.pos.y, 350, sag, `y at step ${step}`);
      for (const body of [crate, load]) {
        expectNear(body.pos.x, 0, 1, `x at step ${step}`);
        expectNear(body.angle, 0, 0.01, `angle at step ${step}`);
      }
    });
  });

  it.each([2, 5, 10, 30, 60, 120, 200, 1000])('does not rebound from one %i times lighter', (density) => {
    const world = createWorld();
    addFloor(world);
    addBox(world, 0, 480, 40, 40);
    const heavy = addBox(world, 0, 370, 40, 40, { density });
    // A twentieth of the speed of a 70 px fall would lift it by under a fifth of a pixel.
    run(world, 90, (step) => expect(heavy.vel.y, `vy at step ${step}`).toBeGreaterThan(-0.05 * speedAfterFall(70)));
    expectNear(heavy.pos.y, 440, density > 10 ? 4 : 0.5, 'y');
  });

  it.each([30, 60, 120, 200, 1000])('does not rebound from a stack of three that are %i times lighter', (mass) => {
    const world = createWorld();
    addGround(world);
    addStack(world, 3, 40, 0, { mass: 1 });
    const heavy = addBox(world, 0, -340, 40, 40, { mass });
    run(world, 90, (step) => expect(heavy.vel.y, `vy at step ${step}`).toBeGreaterThan(-0.1 * speedAfterFall(200)));
  });
});

it('a pyramid bears a box 300 times as heavy that is dropped on it', () => {
  const world = createWorld();
  addGround(world);
  const top = at(addPyramid(world, 6, 200, 0), -1);
  const { y } = top.pos;
  top.density *= 300;
  top.pos = vec(0, y - 200);
  run(world, 600);
  expectNear(top.pos.y, y, 30, 'y');
});

it.each([200, 400, 640, 1000])('a cart %i times as heavy as a wheel does not bounce from a fall of 100 px', (mass) => {
  const world = createWorld();
  addGround(world);
  const chassis = addBox(world, 0, -145, 200, 50, { mass });
  for (const x of [-90, 90]) {
    world.addJoint({ type: 'revolute', a: addBall(world, x, -110, 10, { mass: 1 }), b: chassis, anchor: vec(x, -110) });
  }
  run(world, 30);
  expect(Math.max(...sample(world, 120, () => -45 - chassis.pos.y)), 'rebound').toBeLessThan(50);
});
