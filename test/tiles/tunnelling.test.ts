import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  ELASTIC,
  expectNear,
  range,
  rotate,
  run,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { addMap, addRow } from './support.js';

describe.each([600, 3000, 12_000])('at %d px/s', (speed) => {
  it('a wall of 2 px tiles stops a ball and a spinning box', () => {
    for (const x of range(10)) {
      const world = weightlessWorld();
      addMap(world, [...'#'.repeat(400)], { pos: vec(299, -400), tileSize: 2 });
      const ball = addBall(world, x, -100, 4, { vel: vec(speed, 0) });
      const box = addBox(world, x, 100, 8, 8, { vel: vec(speed, 0), angularVel: x, friction: 0 });
      run(world, 35, (step) => {
        expect(Math.max(ball.pos.x, box.pos.x), `from ${x}, step ${step}`).toBeLessThanOrEqual(295.5);
      });
    }
  });

  it('one-way tiles catch a ball that falls on a seam', () => {
    const world = createWorld();
    addRow(world, '----');
    const ball = addBall(world, 64, 7, 2, { vel: vec(0, speed) });
    run(world, 60);
    expectNear(ball.pos.y, 498, 0.5, 'y');
  });

  it('no ball leaves a room whose walls meet only at the corners of tiles', () => {
    const world = weightlessWorld();
    const diamond = ['...#...', '..#.#..', '.#...#.', '#.....#', '.#...#.', '..#.#..', '...#...'];
    addMap(world, diamond, { ...ELASTIC, pos: vec(-112, -112) });
    for (const turn of range(16)) {
      const ball = addBall(world, 0, 0, 2, { ...ELASTIC, vel: rotate(vec(speed, 0), (turn * Math.PI) / 8 + 0.0001) });
      run(world, 60);
      expect(Math.abs(ball.pos.x) + Math.abs(ball.pos.y), `direction ${turn}`).toBeLessThan(96);
      ball.remove();
    }
  });
});

it('a ball that bounces into another part of the map within one step is stopped there too', () => {
  const world = weightlessWorld();
  addRow(world, `#${'.'.repeat(10)}#`, ELASTIC);
  const ball = addBall(world, 340, 516, 4, { ...ELASTIC, vel: vec(30_000, 0) });
  run(world, 30, (step) => expectNear(ball.pos.x, 192, 156.5, `step ${step}: x`));
});

it('a heap of bodies, a ragdoll and a soft body stay above a floor of small tiles', () => {
  const world = createWorld();
  const walls = Array(60).fill(`#${'.'.repeat(30)}#`);
  addMap(world, [...walls, '#'.repeat(32)], { pos: vec(0, 20), tileSize: 8 });
  for (const i of range(40)) addBox(world, 30 + 25 * (i % 8), 100 + 25 * Math.floor(i / 8), 20, 20, { density: 5 });
  world.addRagdoll({ pos: vec(70, 490), height: 80 });
  const blob = world.addSoftBody({ pos: vec(180, 400), radius: 30 });
  run(world, 240);
  const points = [...world.bodies.slice(1).map((body) => body.pos), ...blob.outline()];
  expect(points.filter(({ x, y }) => !(x > 7 && x < 249 && y < 501))).toEqual([]);
});
