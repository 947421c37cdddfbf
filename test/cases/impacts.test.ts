import type { Vec2 } from 'carom';
import fc from 'fast-check';
import { describe, it } from 'vitest';
import {
  addBall,
  distance,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  rotate,
  run,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000);

const impact = fc.record({
  massRatio: between(-3, 3).map((exponent) => 10 ** exponent),
  radiusA: between(8, 40),
  radiusB: between(8, 40),
  restitutionA: between(0, 1),
  restitutionB: between(0, 1),
  direction: between(-Math.PI, Math.PI),
  approach: between(30, 400),
  /** Of B, in the frame whose x axis is the normal. */
  drift: fc.record({ x: between(-100, 100), y: between(-100, 100) }),
  /** Of A past B, as a share of the approach speed. */
  slide: between(-0.5, 0.5),
  secondsToImpact: between(0.05, 0.2),
});

describe('two balls that collide', () => {
  it('exchange the impulse j = -(1 + e)·vn / (1/mA + 1/mB), and keep their momentum', () => {
    const property = fc.property(impact, (scene) => {
      const { massRatio: massB, radiusA, radiusB, direction, approach, drift, secondsToImpact } = scene;
      const world = weightlessWorld();
      const normal = rotate(vec(1, 0), direction);
      const velA = rotate(vec(drift.x + approach, drift.y + scene.slide * approach), direction);
      const velB = rotate(drift, direction);
      // Each starts where it must to touch the other at the origin.
      const launch = (radius: number, side: number, vel: Vec2, mass: number, restitution: number) => {
        const x = side * radius * normal.x - vel.x * secondsToImpact;
        const y = side * radius * normal.y - vel.y * secondsToImpact;
        return addBall(world, x, y, radius, { vel, mass, restitution, friction: 0 });
      };
      const a = launch(radiusA, -1, velA, 1, scene.restitutionA);
      const b = launch(radiusB, 1, velB, massB, scene.restitutionB);
      run(world, 20);

      const j = ((1 + Math.min(scene.restitutionA, scene.restitutionB)) * approach) / (1 + 1 / massB);
      const pushed = (vel: Vec2, change: number) => vec(vel.x + change * normal.x, vel.y + change * normal.y);
      expectVec(a.vel, pushed(velA, -j), 0.01 * approach, 'A.vel');
      expectVec(b.vel, pushed(velB, j / massB), 0.01 * approach, 'B.vel');
      const centreVel = (ofA: Vec2, ofB: Vec2) =>
        vec((ofA.x + massB * ofB.x) / (1 + massB), (ofA.y + massB * ofB.y) / (1 + massB));
      expectVec(centreVel(a.vel, b.vel), centreVel(velA, velB), 0.01, 'velocity of the centre of mass');
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('overlapping bodies', () => {
  it.each([1, 3, 20])('of masses 1 and %i part in proportion to their inverse masses', (mass) => {
    const world = weightlessWorld();
    const light = addBall(world, 0, 0, 20, { mass: 1 });
    const heavy = addBall(world, 30, 0, 20, { mass });
    run(world, 120);
    expectNear(heavy.pos.x - light.pos.x, 40, 0.5, 'distance');
    expectWithinPercent(-light.pos.x / (heavy.pos.x - 30), mass, 1, 'ratio of the two moves');
  });

  it('are not thrown apart, however bouncy', () => {
    const world = weightlessWorld();
    const balls = [0, 10].map((x) => addBall(world, x, 0, 20, ELASTIC));
    run(world, 120);
    for (const ball of balls) expectVec(ball.vel, ZERO, 1, 'vel');
  });

  it('part even when their centres coincide', () => {
    const world = weightlessWorld();
    const a = addBall(world, 0, 0, 20);
    const b = addBall(world, 0, 0, 20);
    run(world, 120);
    expectNear(distance(a.pos, b.pos), 40, 0.5, 'distance');
  });
});
