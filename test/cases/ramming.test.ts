/** A blow on a body that has something behind it. */

import { expect, it } from 'vitest';
import { addBall, addBox, at, createWorld, expectNear, range, run, STATIC, vec, weightlessWorld } from './support.js';

it('a struck ball does not pass through the next one', () => {
  const speeds = range(100).map((i) => 3000 + 50 * i);
  const outOfOrder = speeds.filter((speed, i) => {
    const world = weightlessWorld();
    const balls = [-200, 0, 15 + i / 4, 60].map((x, k) => addBall(world, x, 0, 4, { vel: vec(k ? 0 : speed, 0) }));
    run(world, 30);
    return !balls.slice(1).every((ball, k) => ball.pos.x > at(balls, k).pos.x);
  });
  expect(outOfOrder).toEqual([]);
});

it('a ball with no restitution does not rebound from a plank that leans on a wall', () => {
  const world = weightlessWorld();
  addBox(world, 255, 0, 100, 400, STATIC);
  addBox(world, 200, 0, 10, 80, { mass: 1 });
  const ball = addBall(world, 9, 0, 16, { vel: vec(900, 0), mass: 3, restitution: 0, bullet: true });
  run(world, 30);
  expectNear(ball.vel.x, 0, 18, 'vx');
});

it('a bullet 200 times as heavy as a link does not pass through a rope', () => {
  const through = range(20).filter((i) => {
    const world = weightlessWorld();
    const ends = { from: vec(0, -150), to: vec(0, 150), fromBody: 'world', toBody: 'world' } as const;
    const { links } = world.addRope({ ...ends, length: 320, links: 20, mass: 2 });
    const mass = 200 * at(links, 0).mass;
    const shot = addBall(world, -150 - 3 * i, 5 * i - 50, 10, { mass, vel: vec(6000, 0), bullet: true });
    run(world, 40);
    return !(shot.pos.x < 80);
  });
  expect(through).toEqual([]);
});

it.each([
  { height: 50, x: 50, speed: 3000, density: 20 },
  { height: 64, x: 30, speed: 4500, density: 60 },
  { height: 64, x: 80, speed: 4500, density: 20 },
])('a crate of density $density at $speed px/s rams no ragdoll through tiles', ({ height, x, speed, density }) => {
  const world = createWorld();
  world.addTileGrid({ pos: vec(0, -2400), tileSize: 24, tiles: range(400).map(() => [1]) });
  const { parts } = world.addRagdoll({ pos: vec(-x, height / 2), height });
  const crate = addBox(world, -300, 0, 54, 54, { vel: vec(speed, 0), angularVel: 5, density, restitution: 0 });
  run(world, 90);
  for (const [name, body] of Object.entries({ crate, ...parts })) expect(body.pos.x, `x of ${name}`).toBeLessThan(0);
});
