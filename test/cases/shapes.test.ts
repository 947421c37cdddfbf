import type { Geometry } from 'carom';
import { describe, expect, it } from 'vitest';
import { integrate } from './brute-force.js';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  polygon,
  radians,
  range,
  rotate,
  run,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';

const L_SHAPE = polygon([0, 0], [100, 0], [100, 20], [20, 20], [20, 100], [0, 100]);
const CUP = polygon([0, 0], [20, 0], [20, 80], [80, 80], [80, 0], [100, 0], [100, 100], [0, 100]);
const TRIANGLE = polygon([0, 0], [90, 10], [20, 60]);
/** Density is per square metre, and a metre is 100 px. */
const SQUARE_METRE = 100 ** 2;

describe('polygons', () => {
  it('a concave cup holds a ball', () => {
    const world = createWorld();
    const cup = world.add({ ...STATIC, pos: vec(0, 400), vertices: CUP });
    const ball = addBall(world, 50, 300, 10);
    run(world, 180);
    expectNear(cup.area, 5200, 1, 'area');
    expectNear(ball.pos.y, 470, 0.5, 'y');
  });

  it('a 48-gon keeps every vertex', () => {
    const vertices = range(48).map((i) => rotate(vec(100, 0), radians(7.5 * i)));
    expectNear(createWorld().add({ vertices }).area, 31326, 5, 'area');
  });

  it.each(['static', 'dynamic'] as const)('a %s outline stays where it was drawn', (type) => {
    const world = weightlessWorld();
    const body = world.add({ type, pos: vec(300, 200), vertices: L_SHAPE });
    for (const steps of [0, 1]) {
      run(world, steps);
      const { x, y, width, height } = body.aabb;
      expectVec(body.pos, vec(300, 200), 0.01, 'pos');
      expectVec({ x, y }, vec(300, 200), 0.01, 'top left');
      expectVec(vec(x + width, y + height), vec(400, 300), 0.01, 'bottom right');
      if (type === 'dynamic') expectVec(body.centerOfMass, vec(332.22, 232.22), 0.01, 'centre of mass');
    }
  });
});

describe('mass properties agree with numerical integration', () => {
  it.each<[string, Geometry[]]>([
    ['circle', [{ type: 'circle', radius: 30 }]],
    ['offset circle', [{ type: 'circle', radius: 30, offset: vec(40, -10) }]],
    ['box', [{ type: 'box', width: 80, height: 30 }]],
    ['turned, offset box', [{ type: 'box', width: 80, height: 30, angle: 0.6, offset: vec(-20, 15) }]],
    ['rounded box', [{ type: 'box', width: 80, height: 40, round: 15 }]],
    ['box rounded to a capsule', [{ type: 'box', width: 80, height: 40, round: 20 }]],
    ['capsule', [{ type: 'capsule', from: vec(-10, 5), to: vec(50, 30), radius: 15 }]],
    ['triangle', [{ type: 'polygon', vertices: TRIANGLE }]],
    ['triangle wound the other way', [{ type: 'polygon', vertices: [...TRIANGLE].reverse() }]],
    ['rounded triangle', [{ type: 'polygon', vertices: TRIANGLE, round: 12 }]],
    ['concave polygon', [{ type: 'polygon', vertices: CUP }]],
    [
      'polygon with repeated and collinear points',
      [{ type: 'polygon', vertices: polygon([0, 0], [30, 0], [60, 0], [60, 0], [60, 40], [0, 40], [0, 0]) }],
    ],
    [
      'hammer of two shapes',
      [
        { type: 'box', width: 80, height: 10 },
        { type: 'circle', radius: 20, offset: vec(60, 0) },
      ],
    ],
  ])('%s', (_, shapes) => {
    const body = createWorld().add({ shapes, density: 3 });
    const { area, centroid, secondMoment } = integrate(shapes);
    expectWithinPercent(body.area, area, 0.3, 'area');
    expectWithinPercent(body.mass, (3 * area) / SQUARE_METRE, 0.3, 'mass');
    expectWithinPercent(body.inertia, (3 * secondMoment) / SQUARE_METRE, 0.5, 'inertia');
    expectVec(body.centerOfMass, centroid, 0.1, 'centre of mass');
  });
});

describe('mass', () => {
  it('weighs each shape by its own density', () => {
    const body = createWorld().add({
      shapes: [
        { type: 'box', width: 100, height: 100 },
        { type: 'box', width: 100, height: 100, offset: vec(100, 0), density: 3 },
      ],
    });
    expectWithinPercent(body.mass, 4, 0.01, 'mass');
    expectVec(body.centerOfMass, vec(75, 0), 0.01, 'centre of mass');
    expectWithinPercent(body.inertia, (4 * 100 ** 2) / 6 + 75 ** 2 + 3 * 25 ** 2, 0.01, 'inertia');
  });

  it('stays as given when the scale or the shapes change, while inertia follows', () => {
    const ball = addBall(createWorld(), 0, 0, 10, { mass: 5 });
    ball.scale = 2;
    expect(ball.mass).toBe(5);
    expectWithinPercent(ball.inertia, (5 * 20 ** 2) / 2, 0.01, 'inertia of the disc');
    ball.shapes = [{ type: 'box', width: 30, height: 30 }];
    expect(ball.mass).toBe(5);
    expectWithinPercent(ball.inertia, (5 * 60 ** 2) / 6, 0.01, 'inertia of the square');
  });

  it('survives a change from static to dynamic', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 20, STATIC);
    ball.isStatic = true;
    ball.mass = 5;
    ball.type = 'dynamic';
    run(world, 60);
    expect(ball.mass).toBe(5);
    expectWithinPercent(ball.inertia, (5 * 20 ** 2) / 2, 0.01, 'inertia');
    expectNear(ball.pos.x, 0, 0.01, 'x');
    expectNear(ball.pos.y, 490, 9, 'y');
    expectNear(ball.vel.y, 980, 1, 'vy');
  });

  it('follows an absolute scale, which neither launches the body nor unlocks its rotation', () => {
    const world = createWorld();
    addFloor(world);
    const box = addBox(world, 0, 480, 40, 40, { fixedRotation: true });
    const mass = box.mass;
    box.scale = 2;
    box.scale = 2;
    expectVec(vec(box.width, box.height), vec(80, 80), 0.01, 'size');
    expectWithinPercent(box.mass, 4 * mass, 0.1, 'mass at scale 2');
    run(world, 120, (step) => expect(box.pos.y, `y at step ${step}`).toBeGreaterThanOrEqual(455));
    expectNear(box.pos.y, 460, 0.5, 'y');
    box.applyImpulse(vec(400 * mass, 0), vec(box.pos.x - 40, box.pos.y - 40));
    run(world, 60, (step) => expectNear(box.angle, 0, 0, `angle at step ${step}`));
    box.scale = 1;
    expectWithinPercent(box.mass, mass, 0.1, 'mass at scale 1');
  });
});

describe('a dropped shape rests on its outline', () => {
  it.each<[string, Geometry, number]>([
    ['capsule', { type: 'capsule', from: vec(-20, 0), to: vec(20, 0), radius: 8 }, 8],
    ['rounded box', { type: 'box', width: 60, height: 30, round: 10 }, 15],
    ['rounded polygon', { type: 'polygon', vertices: polygon([-30, 10], [0, -20], [30, 10]), round: 5 }, 15],
    ['concave polygon', { type: 'polygon', vertices: CUP }, 100],
  ])('%s', (_, shape, height) => {
    const world = createWorld();
    addFloor(world);
    const body = world.add({ pos: vec(0, 300), shapes: [shape] });
    run(world, 180);
    expectVec(body.pos, vec(0, 500 - height), 0.5, 'pos');
    expectNear(body.angle, 0, 0.01, 'angle');
  });
});
