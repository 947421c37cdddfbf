import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  ids,
  KINEMATIC,
  length,
  only,
  record,
  rotate,
  run,
  runUntil,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const AREA = { x: 0, y: 0, width: 600, height: 400 };

describe('world bounds', () => {
  it.each([360, 12000])('keep an elastic ball at %i px/s inside, at its speed', (speed) => {
    const world = weightlessWorld({ bounds: { ...AREA, ...ELASTIC } });
    const ball = addBall(world, 300, 200, 10, { ...ELASTIC, vel: rotate(vec(speed, 0), 0.6) });
    run(world, 600, (step) => {
      expectNear(ball.pos.x, 300, 290.5, `x at step ${step}`);
      expectNear(ball.pos.y, 200, 190.5, `y at step ${step}`);
    });
    expectWithinPercent(length(ball.vel), speed, 0.5, 'speed');
  });

  it('are open on the sides left out, and endless on the others', () => {
    const world = createWorld({ bounds: { ...AREA, friction: 0, sides: ['bottom'] } });
    const ball = addBall(world, 300, 390, 10, { vel: vec(1000, 0) });
    run(world, 120);
    expectVec(ball.pos, vec(2300, 390), 0.5, 'pos');
  });

  it('bring back a body that is outside, without launching it', () => {
    const world = weightlessWorld({ bounds: AREA });
    const ball = addBall(world, 2000, -700, 10);
    run(world, 60);
    expectNear(ball.pos.x, 300, 290.5, 'x');
    expectNear(ball.pos.y, 200, 190.5, 'y');
    expectVec(ball.vel, ZERO, 1, 'vel');
  });

  it('let a sleeping body fall when they grow or go', () => {
    const world = createWorld({ bounds: AREA });
    const box = addBox(world, 300, 380, 40, 40);
    runUntil(world, 300, () => box.sleeping);
    world.bounds = { ...AREA, height: 500 };
    run(world, 180);
    expectNear(box.pos.y, 480, 0.5, 'y on the new bottom');
    world.bounds = undefined;
    run(world, 30);
    expectNear(box.pos.y, 480 + 122.5, 5, 'y after half a second');
  });

  it('do not hold kinematic bodies, nor layers that they do not collide with', () => {
    const world = weightlessWorld({ layers: ['spark'], bounds: { ...AREA, collidesWith: ['default'] } });
    const platform = addBall(world, 300, 100, 10, { ...KINEMATIC, vel: vec(600, 0) });
    const spark = addBall(world, 300, 300, 10, { layer: 'spark', vel: vec(600, 0) });
    run(world, 60);
    for (const body of [platform, spark]) expectNear(body.pos.x, 900, 0.1, 'x');
  });

  it('are a static body named "bounds" in events and hits, but not in the list of bodies', () => {
    const world = createWorld({ bounds: AREA });
    const ball = addBall(world, 300, 300, 10, { id: 'ball' });
    const begins = record(world, 'contactBegin');
    run(world, 60);
    expect(ids([only(begins).a, only(begins).b])).toEqual(['ball', 'bounds']);
    const hit = world.raycast(vec(100, 100), vec(900, 100));
    expect([hit?.body.id, hit?.body.type]).toEqual(['bounds', 'static']);
    expectNear(hit?.distance, 500, 0.01, 'distance');
    expectVec(hit?.normal, vec(-1, 0), 0.001, 'normal');
    expect(only(world.bodies)).toBe(ball);
  });
});
