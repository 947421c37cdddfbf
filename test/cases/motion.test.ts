import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  DT,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  run,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

describe('free flight', () => {
  it('has no hidden speed limit', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 10, { vel: vec(10000, 0) });
    run(world, 60);
    expectNear(ball.vel.x, 10000, 1, 'vx');
    expectNear(ball.pos.x, 10000, 2, 'x');
  });

  it('is the same for tiny and huge bodies', () => {
    const world = createWorld();
    const boxes = [4, 32, 1000].map((size, i) => addBox(world, 2000 * i, 0, size, size));
    run(world, 60);
    for (const box of boxes) {
      expectNear(box.vel.y, 980, 1, 'vy');
      expectNear(box.pos.y, 490, 9, 'y');
    }
  });

  it('follows a true parabola', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10, { vel: vec(300, -800) });
    run(world, 120, (step) => {
      const t = step * DT;
      expectVec(ball.pos, vec(300 * t, -800 * t + (GRAVITY * t * t) / 2), 0.1, `step ${step}: pos`);
    });
  });

  it('works in metres', () => {
    const world = createWorld({ pixelsPerMeter: 1 });
    addBox(world, 0, 10.5, 20, 1, STATIC);
    const ball = addBall(world, 0, 0, 0.1);
    run(world, 60);
    expectNear(ball.pos.y, 4.9, 0.001, 'y in flight');
    run(world, 120);
    expectNear(ball.pos.y, 9.9, 0.005, 'y at rest');
  });

  it.each(['dynamic', 'kinematic'] as const)('a slow %s body keeps drifting', (type) => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 10, { type, vel: vec(2, 0) });
    run(world, 600);
    expectNear(ball.pos.x, 20, 0.1, 'x');
  });

  it('a fast spin turns by the full angle, about the centre of mass', () => {
    const world = weightlessWorld();
    const body = world.add({ angularVel: 40, shapes: [{ type: 'box', width: 20, height: 20, offset: vec(50, 0) }] });
    run(world, 60);
    expectNear(body.angle, 40 - 12 * Math.PI, 0.01, 'angle');
    expectVec(body.centerOfMass, vec(50, 0), 0.01, 'centre of mass');
  });

  it.each([0, 0.5, 2, -1])('gravity scale %f multiplies the fall', (gravityScale) => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10, { gravityScale });
    run(world, 60);
    expectNear(ball.vel.y, gravityScale * GRAVITY, 0.1, 'vy');
    expectNear(ball.pos.y, (gravityScale * GRAVITY) / 2, 0.1, 'y');
  });
});

describe('damping', () => {
  it.each([0.1, 1, 5])('of %f decays speed and spin exponentially', (damping) => {
    const world = weightlessWorld({ sleep: false });
    const slowed = addBall(world, 0, 0, 10, { damping, vel: vec(1000, 0), angularVel: 10 });
    const braked = addBall(world, 0, 100, 10, { angularDamping: damping, vel: vec(1000, 0), angularVel: 10 });
    run(world, 60);
    expectWithinPercent(slowed.vel.x, 1000 * Math.exp(-damping), 0.1, 'damped vx');
    expectWithinPercent(slowed.pos.x, (1000 * (1 - Math.exp(-damping))) / damping, 2, 'damped x');
    expectWithinPercent(slowed.angularVel, 10, 0.01, 'undamped spin');
    expectWithinPercent(braked.angularVel, 10 * Math.exp(-damping), 0.1, 'damped spin');
    expectWithinPercent(braked.vel.x, 1000, 0.01, 'undamped vx');
  });

  it('gives a falling body a terminal speed', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10, { damping: 2 });
    run(world, 300);
    expectWithinPercent(ball.vel.y, GRAVITY / 2, 1, 'vy');
  });
});

describe('a speed limit', () => {
  it('caps a fall until it is lifted', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10, { maxSpeed: 200 });
    run(world, 60, () => expect(ball.vel.y).toBeLessThanOrEqual(200.01));
    const y = ball.pos.y;
    run(world, 60);
    expectWithinPercent(ball.pos.y - y, 200, 2, 'fall in a second');
    ball.maxSpeed = Number.POSITIVE_INFINITY;
    run(world, 60);
    expectNear(ball.vel.y, 200 + GRAVITY, 1, 'vy');
  });

  it('keeps the direction', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 10, { mass: 1, maxSpeed: 100 });
    ball.applyImpulse(vec(3000, -4000));
    world.step();
    expectVec(ball.vel, vec(60, -80), 0.01, 'vel');
  });

  it('holds after a bounce off a bumper', () => {
    const world = weightlessWorld();
    addBall(world, 100, 0, 30, { ...STATIC, restitution: 3 });
    const ball = addBall(world, 2, 0, 10, { maxSpeed: 400, vel: vec(300, 0) });
    run(world, 30, (step) => expect(length(ball.vel), `speed at step ${step}`).toBeLessThanOrEqual(400.01));
    expectNear(ball.vel.x, -400, 0.01, 'vx');
  });
});

describe('forces', () => {
  it('a force equal to the weight holds a body still', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 0, 10, { mass: 1 });
    world.on('beforeStep', () => ball.applyForce(vec(0, -980)));
    run(world, 600, (step) => expect(length(ball.pos), `drift at step ${step}`).toBeLessThanOrEqual(0.01));
  });

  it('forces add up in acc and last one step', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 10, { mass: 2 });
    ball.applyForce(vec(1200, 0));
    ball.applyForce(vec(1200, -600));
    expectVec(ball.acc, vec(1200, -300), 0.001, 'acc');
    run(world, 10);
    expectVec(ball.acc, ZERO, 0, 'acc');
    expectVec(ball.vel, vec(20, -5), 0.001, 'vel');
  });

  it('a torque spins a body by τ·t/I and does not move it', () => {
    const world = weightlessWorld();
    const box = addBox(world, 0, 0, 60, 20, { mass: 3 });
    world.on('beforeStep', () => box.applyTorque(2000));
    run(world, 60);
    expectWithinPercent(box.angularVel, 2000 / ((3 * (60 ** 2 + 20 ** 2)) / 12), 0.1, 'spin');
    expectVec(box.pos, ZERO, 0.001, 'pos');
  });

  it('an impulse off the centre moves and spins a body at once', () => {
    const ball = addBall(weightlessWorld(), 100, 200, 10, { mass: 2 });
    ball.applyImpulse(vec(100, 0), vec(100, 190));
    expectVec(ball.vel, vec(50, 0), 0.001, 'vel');
    expectNear(ball.angularVel, 10, 0.001, 'spin');
  });

  it('a force off the centre gives in a step what its impulse would', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 100, 200, 10, { mass: 2 });
    ball.applyForce(vec(100 / DT, 0), vec(100, 190));
    world.step();
    expectVec(ball.vel, vec(50, 0), 0.001, 'vel');
    expectNear(ball.angularVel, 10, 0.001, 'spin');
  });

  it('a central force keeps a circular orbit', () => {
    const world = weightlessWorld();
    const planet = addBall(world, 200, 0, 5, { mass: 1, vel: vec(0, 200) });
    world.on('beforeStep', () => {
      const pull = -(200 ** 3) / length(planet.pos) ** 3;
      planet.applyForce(vec(pull * planet.pos.x, pull * planet.pos.y));
    });
    run(world, 3600, (step) => expectWithinPercent(length(planet.pos), 200, 1.5, `radius at step ${step}`));
  });
});
