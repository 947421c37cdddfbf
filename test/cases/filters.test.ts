import type { ShapeOptions } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  distance,
  expectNear,
  expectVec,
  GRAVITY,
  range,
  record,
  run,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';

describe('layers', () => {
  it.each<[string, ShapeOptions, ShapeOptions, boolean]>([
    ['different layers collide by default', { layer: 'red' }, { layer: 'blue' }, true],
    [
      'shapes that name each other collide',
      { layer: 'red', collidesWith: ['blue'] },
      { layer: 'blue', collidesWith: ['red'] },
      true,
    ],
    ['one refusal is enough', { layer: 'red', collidesWith: ['default', 'red'] }, { layer: 'blue' }, false],
    ['a layer can ignore itself', { layer: 'red', collidesWith: ['blue'] }, { layer: 'red' }, false],
    ['an empty list collides with nothing', { collidesWith: [] }, {}, false],
  ])('%s', (_, first, second, collides) => {
    for (const speed of [300, 9000]) {
      for (const [ofWall, ofBall] of [
        [first, second],
        [second, first],
      ]) {
        const world = weightlessWorld({ layers: ['red', 'blue'] });
        addBox(world, 100, 0, 10, 200, { ...STATIC, ...ofWall });
        const ball = addBall(world, 0, 0, 10, { ...ofBall, vel: vec(speed, 0) });
        const begins = record(world, 'contactBegin');
        run(world, 40);
        expectNear(ball.vel.x, collides ? 0 : speed, 0.1, 'vx');
        expect(begins.length).toBe(collides ? 1 : 0);
      }
    }
  });

  it('bodies that rest inside each other part once their layers collide', () => {
    const world = weightlessWorld();
    const ghost = addBall(world, 0, 0, 20, { collidesWith: [] });
    const other = addBall(world, 30, 0, 20);
    run(world, 120);
    expectNear(distance(ghost.pos, other.pos), 30, 0, 'distance');
    ghost.collidesWith = ['default'];
    run(world, 120);
    expectNear(distance(ghost.pos, other.pos), 40, 0.5, 'distance');
  });

  it('the last of 31 layers works like the first', () => {
    const world = createWorld({ layers: range(31).map((i) => `layer${i}`) });
    addFloor(world, { collidesWith: ['layer30'] });
    const held = addBall(world, 0, 480, 10, { layer: 'layer30' });
    const dropped = addBall(world, 100, 480, 10, { layer: 'layer29' });
    run(world, 60);
    expectNear(held.pos.y, 490, 0.5, 'held y');
    expectNear(dropped.pos.y, 970, 0.5, 'dropped y');
  });
});

describe('a one-way platform', () => {
  const ONE_WAY = { ...STATIC, oneWay: true } as const;

  it.each([0, 10, -10])('lets a ball through from the side, at vy = %i', (vy) => {
    const world = weightlessWorld();
    addBox(world, 200, 0, 100, 16, ONE_WAY);
    const ball = addBall(world, 0, 0, 8, { vel: vec(500, vy) });
    const begins = record(world, 'contactBegin');
    run(world, 60);
    expectVec(ball.vel, vec(500, vy), 0.1, 'vel');
    expect(begins.length).toBe(0);
  });

  it.each([0, 12000])('stops a box that comes down at %i px/s', (speed) => {
    const world = createWorld();
    addBox(world, 0, 402, 200, 4, ONE_WAY);
    const box = addBox(world, 0, 100, 20, 20, { vel: vec(0, speed) });
    run(world, 120);
    expectVec(box.pos, vec(0, 390), 0.5, 'pos');
  });

  it('lets a ball up through it, then holds it', () => {
    const world = createWorld();
    addBox(world, 0, 408, 200, 16, ONE_WAY);
    const ball = addBall(world, 0, 500, 10, { vel: vec(0, -600) });
    const begins = record(world, 'contactBegin');
    run(world, 36);
    expectNear(ball.vel.y, -600 + GRAVITY * 0.6, 0.1, 'vy near the apex');
    expect(begins.length).toBe(0);
    run(world, 120);
    expectNear(ball.pos.y, 390, 0.5, 'y');
    expect(begins.length).toBe(1);
  });

  it('does not lift a ball that gets only part of the way through', () => {
    const world = createWorld();
    addBox(world, 0, 408, 200, 16, ONE_WAY);
    const ball = addBall(world, 0, 500, 10, { vel: vec(0, -440) });
    run(world, 60);
    expectNear(ball.pos.y, 500 - 440 + GRAVITY / 2, 0.1, 'y');
  });

  it.each(['body', 'shape'])('turns its solid side with its %s', (turned) => {
    const world = weightlessWorld();
    const [angle, ofShape] = turned === 'body' ? [Math.PI / 2, 0] : [0, Math.PI / 2];
    world.add({ ...ONE_WAY, angle, shapes: [{ type: 'box', width: 400, height: 10, angle: ofShape }] });
    const fromRight = addBall(world, 100, -50, 10, { vel: vec(-300, 0) });
    const fromLeft = addBall(world, -100, 50, 10, { vel: vec(300, 0) });
    run(world, 60);
    expectNear(fromRight.pos.x, 15, 0.5, 'x of the blocked ball');
    expectNear(fromLeft.pos.x, 200, 0.1, 'x of the passing ball');
  });

  it('stops rays from above only', () => {
    const world = createWorld();
    addBox(world, 0, 0, 200, 16, ONE_WAY);
    expectNear(world.raycast(vec(0, -100), vec(0, 100))?.distance, 92, 0.01, 'distance');
    expect(world.raycast(vec(0, 100), vec(0, -100))).toBeNull();
    expect(world.raycast(vec(-200, 0), vec(200, 0))).toBeNull();
  });
});

describe('a body of several parts and a one-way platform', () => {
  function scene() {
    const world = createWorld();
    addFloor(world);
    addBox(world, 0, 408, 400, 16, { ...STATIC, oneWay: true });
    return world;
  }

  it('a jump that clears it with the head alone falls back', () => {
    const world = scene();
    const shapes = [
      { type: 'box', width: 20, height: 30, offset: vec(0, 5) },
      { type: 'circle', radius: 8, offset: vec(0, -18) },
    ] as const;
    const figure = world.add({ shapes, pos: vec(0, 480), vel: vec(0, -410), fixedRotation: true });
    run(world, 120);
    expectNear(figure.pos.y, 480, 0.5, 'y');
  });

  it('a blob that gets half-way through falls back', () => {
    const world = scene();
    const blob = world.addSoftBody({ radius: 30, pos: vec(0, 470), vel: vec(0, -400) });
    run(world, 300);
    expectNear(blob.aabb.y + blob.aabb.height, 500, 1, 'bottom');
  });

  it('a box that grows while it stands there stays on top', () => {
    const world = scene();
    const box = addBox(world, 0, 390, 20, 20);
    run(world, 60);
    box.scale = 1.5;
    run(world, 60);
    expectNear(box.pos.y, 385, 0.5, 'y');
  });
});
