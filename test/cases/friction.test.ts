import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addSlope,
  createWorld,
  distance,
  expectNear,
  expectWithinPercent,
  GRAVITY,
  length,
  radians,
  rotate,
  run,
  runUntil,
  vec,
} from './support.js';

describe('static friction', () => {
  it.each([1, 20])('holds a box on a slope of %i degrees for a minute', (degrees) => {
    const world = createWorld({ sleep: false });
    const angle = radians(degrees);
    addSlope(world, angle, { friction: 0.7 });
    const box = world.add({ pos: rotate(vec(0, -20), angle), angle, width: 40, height: 40, friction: 0.7 });
    run(world, 60);
    const rest = { ...box.pos };
    run(world, 3540, () => expect(distance(box.pos, rest)).toBeLessThanOrEqual(0.5));
  });

  it('holds a box that is pushed at nine tenths of the limit', () => {
    const world = createWorld();
    addFloor(world);
    const box = addBox(world, 0, 480, 40, 40);
    run(world, 60);
    const rest = { ...box.pos };
    world.on('beforeStep', () => box.applyForce(vec(0.9 * 0.5 * box.mass * GRAVITY, 0)));
    run(world, 600);
    expect(distance(box.pos, rest)).toBeLessThanOrEqual(0.1);
  });
});

describe('sliding friction', () => {
  it.each([
    [0.5, 0.5],
    [0.1, 0.9],
    [0.8, 0.05],
  ])('of %f against %f stops a box as their geometric mean does', (ofFloor, ofBox) => {
    const world = createWorld();
    addFloor(world, { friction: ofFloor });
    const box = addBox(world, 0, 490, 60, 20, { friction: ofBox, vel: vec(400, 0) });
    run(world, 180);
    expectWithinPercent(box.pos.x, 400 ** 2 / (2 * Math.sqrt(ofFloor * ofBox) * GRAVITY), 1, 'x');
  });

  it('lets a box down a slope at g·(sin θ - μ·cos θ)', () => {
    const world = createWorld();
    const angle = radians(30);
    addSlope(world, angle, { friction: 0.2 });
    const box = world.add({ pos: rotate(vec(0, -10), angle), angle, width: 60, height: 20, friction: 0.2 });
    run(world, 120);
    expectWithinPercent(length(box.vel), 2 * GRAVITY * (Math.sin(angle) - 0.2 * Math.cos(angle)), 0.5, 'speed');
  });
});

describe('rolling', () => {
  it('a small fast ball keeps its speed', () => {
    const world = createWorld();
    addFloor(world);
    const ball = addBall(world, 0, 492, 8, { vel: vec(1500, 0), angularVel: 1500 / 8 });
    run(world, 120, (step) => expectWithinPercent(ball.vel.x, 1500, 1, `vx at step ${step}`));
  });

  it('a sliding disc ends up rolling at two thirds of its speed', () => {
    const world = createWorld();
    addFloor(world);
    const ball = addBall(world, 0, 480, 20, { vel: vec(600, 0) });
    run(world, 60);
    expectWithinPercent(ball.vel.x, 400, 0.5, 'vx');
    expectWithinPercent(ball.angularVel, 400 / 20, 0.5, 'spin');
  });

  it('a disc rolls down a slope at two thirds of g·sin θ', () => {
    const world = createWorld();
    const angle = radians(20);
    addSlope(world, angle);
    const ball = world.add({ pos: rotate(vec(0, -20), angle), radius: 20 });
    run(world, 120);
    expectWithinPercent(length(ball.vel), 2 * (2 / 3) * GRAVITY * Math.sin(angle), 0.5, 'speed');
  });

  it.each([
    [0.05, 0],
    [0.01, 0.05],
  ])('resistance of %f against %f slows a disc by two thirds of g times the larger', (ofBall, ofFloor) => {
    const world = createWorld();
    addFloor(world, { rollingResistance: ofFloor });
    const ball = addBall(world, 0, 480, 20, { rollingResistance: ofBall, vel: vec(300, 0), angularVel: 15 });
    run(world, 120);
    expectWithinPercent(300 - ball.vel.x, 2 * (2 / 3) * 0.05 * GRAVITY, 2, 'speed lost');
    run(world, 600);
    expectNear(ball.vel.x, 0, 0.1, 'final vx');
  });

  it('resistance above tan θ holds a ball on a slope', () => {
    const world = createWorld({ sleep: false });
    const angle = radians(5);
    addSlope(world, angle);
    const start = rotate(vec(0, -20), angle);
    const ball = world.add({ pos: start, radius: 20, rollingResistance: 0.1 });
    run(world, 300);
    expect(distance(ball.pos, start)).toBeLessThanOrEqual(0.5);
  });
});

describe('a conveyor', () => {
  it.each([200, -200])('brings a box to %i px/s at the rate that friction allows', (surfaceSpeed) => {
    const world = createWorld();
    addFloor(world, { surfaceSpeed });
    const box = addBox(world, 0, 490, 60, 20);
    run(world, 12);
    expectWithinPercent(box.vel.x, Math.sign(surfaceSpeed) * 0.5 * GRAVITY * 0.2, 3, 'vx while slipping');
    run(world, 108);
    expectNear(box.vel.x, surfaceSpeed, 0.5, 'vx when carried');
  });

  it('runs the other way on its underside', () => {
    const world = createWorld({ gravity: vec(0, -GRAVITY) });
    const box = addBox(world, 0, 610, 60, 20);
    addFloor(world, { surfaceSpeed: 100 });
    run(world, 60);
    expectNear(box.vel.x, -100, 0.5, 'vx');
  });

  it('wakes its load when it starts', () => {
    const world = createWorld();
    const belt = addFloor(world);
    const box = addBox(world, 0, 490, 60, 20);
    runUntil(world, 300, () => box.sleeping);
    belt.surfaceSpeed = 100;
    run(world, 60);
    expectNear(box.vel.x, 100, 0.5, 'vx');
  });
});
