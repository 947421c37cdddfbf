/** A body's motion depends neither on what it does not touch nor on what it once was. */

import type { Body, World } from 'carom';
import { expect, it } from 'vitest';
import { sample } from './joint-support.js';
import { addBall, addBox, addGround, at, createWorld, expectNear, GRAVITY, range, run, vec } from './support.js';

/** Ten hinged links that lie level from a pin at `x`. Returns the last, which has the mass `weight`. */
function addChain(world: World, x: number, weight: number): Body {
  const links = range(10).map((i) => addBox(world, x + 20 * i + 10, 0, 20, 4, { mass: i === 9 ? weight : 1 }));
  for (const [i, a] of links.entries())
    world.addJoint({ type: 'revolute', a, b: links[i - 1], anchor: vec(x + 20 * i, 0) });
  return at(links, -1);
}

it('a chain that is jerked far away does not move a wrecking ball', () => {
  const [alone, beside] = [false, true].map((isJerked) => {
    const world = createWorld();
    const ball = addChain(world, 0, 50);
    const other = isJerked ? addChain(world, 9000, 200) : undefined;
    run(world, 600, (step) => {
      if (step % 20 === 0) other?.applyImpulse(vec(0, 400_000));
    });
    return { ...ball.pos };
  });
  expect(beside).toEqual(alone);
});

it('a box that is made static in a pile bounces a ball like any other', () => {
  const world = createWorld();
  addGround(world);
  const [bottom, middle, top] = range(3).map((i) => addBox(world, 0, -20 - 40 * i, 40, 40, { restitution: i % 2 }));
  run(world, 10);
  middle.type = 'static';
  bottom.remove();
  top.remove();
  const ball = addBall(world, 0, -290, 10, { restitution: 1 });
  expectNear(Math.max(...sample(world, 60, () => -ball.vel.y)), Math.sqrt(2 * GRAVITY * 200), 20, 'rebound');
});
