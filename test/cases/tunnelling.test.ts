import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addRoom,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  KINEMATIC,
  polygon,
  range,
  record,
  rotate,
  run,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';

describe('fast bodies against static ones', () => {
  it.each([600, 3000, 12000])('a thin wall stops a ball at %i px/s, whatever its phase', (speed) => {
    for (const start of range(10)) {
      const world = weightlessWorld();
      addBox(world, 300, 0, 2, 400, STATIC);
      const ball = addBall(world, start, 0, 4, { vel: vec(speed, 0) });
      run(world, 60, (step) => expect(ball.pos.x, `from ${start}, step ${step}`).toBeLessThanOrEqual(295.5));
    }
  });

  it.each([-1, 1])('a polyline stops a fast spinning plank that comes from side %i', (side) => {
    for (const phase of range(10)) {
      const world = weightlessWorld();
      world.add({ ...STATIC, shapes: [{ type: 'polyline', vertices: polygon([0, -5000], [0, 0], [0, 5000]) }] });
      const motion = { vel: vec(-side * 9000, 0), angle: phase, angularVel: 25 };
      const plank = addBox(world, side * (300 + 15 * phase), 0, 40, 4, motion);
      run(world, 30, (step) => expect(side * plank.pos.x, `phase ${phase}, step ${step}`).toBeGreaterThan(0));
    }
  });

  it('a miss by one pixel stays a miss', () => {
    for (const start of range(10)) {
      const world = weightlessWorld();
      addBox(world, 300, 50, 100, 100, STATIC);
      const ball = addBall(world, 5 * start, -9, 8, { vel: vec(3000, 0) });
      const begins = record(world, 'contactBegin');
      run(world, 20);
      expectVec(ball.vel, vec(3000, 0), 0.1, `from ${5 * start}, vel`);
      expect(begins.length).toBe(0);
    }
  });
});

describe('a hit costs no travel', () => {
  it('an elastic ball ends where its mirror image would', () => {
    for (const start of range(10)) {
      const world = weightlessWorld();
      addBox(world, 310, 0, 20, 4000, { ...STATIC, ...ELASTIC });
      const ball = addBall(world, 5 * start, 0, 5, { ...ELASTIC, vel: vec(3000, 600) });
      run(world, 10);
      expectVec(ball.pos, vec(2 * 295 - (5 * start + 500), 100), 1, `from ${5 * start}, pos`);
    }
  });

  it('a ball that does not bounce slides on along the wall', () => {
    const world = weightlessWorld();
    addBox(world, 310, 0, 20, 4000, { ...STATIC, friction: 0 });
    const ball = addBall(world, 0, 0, 5, { friction: 0, vel: vec(4000, 3000) });
    run(world, 10);
    expectVec(ball.pos, vec(295, 500), 0.5, 'pos');
  });

  it('a ball bounces off both walls of a corner within one step', () => {
    const world = weightlessWorld();
    addRoom(world, 600, 400, ELASTIC);
    const ball = addBall(world, 565, 335, 5, { ...ELASTIC, vel: vec(6000, 6000) });
    world.step();
    expectVec(ball.vel, vec(-6000, -6000), 60, 'vel');
    expectVec(ball.pos, vec(525, 355), 1, 'pos');
  });
});

describe('kinematic bodies', () => {
  it('a flipper strikes a ball that lies between two of its poses', () => {
    const world = weightlessWorld();
    const bar = world.add({
      ...KINEMATIC,
      angle: 0.5,
      angularVel: -30,
      shapes: [{ type: 'box', width: 120, height: 10, offset: vec(60, 0) }],
    });
    const ball = addBall(world, 97, 25, 6);
    run(world, 10, (step) => {
      if (step === 2) bar.angularVel = 0;
      const local = rotate(ball.pos, -bar.angle);
      if (local.x >= 0 && local.x <= 120) expect(-local.y, `height at step ${step}`).toBeGreaterThanOrEqual(10);
    });
    expect(ball.vel.y).toBeLessThanOrEqual(-2000);
  });

  it.each([0, -3000])('a fast thin paddle sweeps up a ball that moves at %i px/s', (speed) => {
    for (const phase of range(10)) {
      const world = weightlessWorld();
      const paddle = addBox(world, 0, 0, 4, 200, { ...KINEMATIC, vel: vec(3000, 0) });
      const ball = addBall(world, 200 + 5 * phase, 0, 4, { vel: vec(speed, 0) });
      run(world, 15, (step) => {
        expect(ball.pos.x - paddle.pos.x, `phase ${phase}, step ${step}`).toBeGreaterThanOrEqual(5.5);
      });
      expectWithinPercent(ball.vel.x, 3000, 1, 'vx');
    }
  });
});

describe('bullets', () => {
  it('two bullets that meet head on stop each other', () => {
    const world = weightlessWorld();
    const left = addBall(world, -250, 0, 5, { bullet: true, vel: vec(6000, 0) });
    const right = addBall(world, 250, 0, 5, { bullet: true, vel: vec(-6000, 0) });
    const begins = record(world, 'contactBegin');
    run(world, 10, (step) => expect(right.pos.x - left.pos.x, `gap at step ${step}`).toBeGreaterThanOrEqual(9));
    expect(begins.length).toBe(1);
    expectNear(left.vel.x, 0, 60, 'left vx');
    expectNear(right.vel.x, 0, 60, 'right vx');
  });

  it('a bullet shares its momentum with a thin dynamic plank', () => {
    for (const phase of range(10)) {
      const world = weightlessWorld();
      const plank = addBox(world, 300, 0, 4, 200, { mass: 9 });
      const bullet = addBall(world, 10 * phase, 0, 3, { bullet: true, mass: 1, vel: vec(6000, 0) });
      run(world, 10, (step) => expect(bullet.pos.x, `phase ${phase}, step ${step}`).toBeLessThan(plank.pos.x));
      expectWithinPercent(plank.vel.x, 600, 1, 'plank vx');
      expectWithinPercent(bullet.vel.x, 600, 1, 'bullet vx');
    }
  });
});
