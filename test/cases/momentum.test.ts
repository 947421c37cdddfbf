import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addGround,
  createWorld,
  expectNear,
  expectWithinPercent,
  GRAVITY,
  range,
  rotate,
  run,
  vec,
  weightlessWorld,
} from './support.js';
import { kineticEnergy, momentumX } from './totals.js';

describe('on ice', () => {
  it.each([10, 100, 1000])(
    'an impulse on a tray under a crate %i times as heavy adds only its own momentum',
    (mass) => {
      const world = createWorld({ sleep: false });
      addGround(world, { friction: 0 });
      const tray = addBox(world, 0, -10, 400, 20, { mass: 1 });
      const crate = addBox(world, 0, -40, 40, 40, { mass });
      run(world, 60);
      tray.applyImpulse(vec(100, 0));
      run(world, 60);
      expectNear(momentumX([tray, crate]), 100, 2, 'momentum');
    },
  );

  it('a heavy crate on light sleds slides at g sin θ', () => {
    const world = createWorld({ gravity: rotate(vec(0, GRAVITY), -0.35) });
    addGround(world, { friction: 0 });
    for (const x of [-75, -25, 25, 75]) addBox(world, x, -5, 30, 10, { mass: 1, friction: 1 });
    const crate = addBox(world, 0, -30, 200, 40, { mass: 1000, friction: 1 });
    run(world, 120);
    expectWithinPercent(crate.vel.x, 2 * GRAVITY * Math.sin(0.35), 1, 'vx');
  });
});

describe('in space', () => {
  it('a block that rams light boxes keeps the momentum', () => {
    const world = weightlessWorld();
    const boxes = range(20).map((i) => addBox(world, 20 * i, 0, 20, 20, { mass: 1 }));
    const block = addBox(world, -200, 0, 100, 100, { mass: 100, vel: vec(1000, 0) });
    run(world, 120);
    expectWithinPercent(momentumX([...boxes, block]), 100 * 1000, 0.5, 'momentum');
  });

  it('a chip that is pinched between two bullets adds no momentum or energy', () => {
    const world = weightlessWorld();
    const bodies = [
      addBox(world, 0, 10, 12, 3, { angle: 0.5, restitution: 0.4, friction: 1 }),
      addBox(world, -90, 0, 120, 120, { vel: vec(200, 0), restitution: 0.4, bullet: true }),
      addBall(world, 70, 0, 60, { restitution: 0.4, bullet: true }),
    ];
    const [momentum, energy] = [momentumX(bodies), kineticEnergy(bodies)];
    run(world, 40);
    expectWithinPercent(momentumX(bodies), momentum, 2, 'momentum');
    expect(kineticEnergy(bodies) / energy, 'share of the energy').toBeLessThanOrEqual(1.02);
  });
});
