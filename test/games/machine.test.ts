import { expect, it, onTestFinished } from 'vitest';
import { polar } from '../../playground/maths.js';
import { Hoist, MOTOR_SPEED, STROKE } from '../../playground/scenes/machine/hoist.js';
import { expectNear, run, runUntil, seededRandom, vec } from '../cases/support.js';

function runningHoist(): Hoist {
  const hoist = new Hoist();
  onTestFinished(() => hoist.world.destroy());
  run(hoist.world, 60);
  return hoist;
}

it('the lift rises as far as the rack falls, with its crates, and comes down again', () => {
  const { world, slide, lift, crates } = runningHoist();
  const bottom = lift.pos.y + slide.translation;
  runUntil(world, 300, () => slide.translation > STROKE);
  expectNear(lift.pos.y, bottom - STROKE, 1.5);
  expect(lift.touching()).toEqual(expect.arrayContaining(crates));
  runUntil(world, 400, () => slide.translation < 0);
  expectNear(lift.pos.y, bottom, 1.5);
});

it.each([0, 1, 2, 3, 4])('holding wheel %i stalls the whole, which runs again when it is let go', (index) => {
  const hoist = runningHoist();
  const { world, wheels, lift } = hoist;
  const { body } = wheels[index];
  expect(hoist.jammed).toBe(false);
  const hand = world.drag(body, polar(0.8 * body.radius, 1, body.pos));
  run(world, 30);
  const height = lift.pos.y;
  run(world, 90);
  expect(hoist.jammed).toBe(true);
  expectNear(lift.pos.y, height, 0.5);
  hand.release();
  run(world, 60);
  expectNear(wheels[0].body.angularVel, MOTOR_SPEED, 0.05);
});

it('the weight is too much for the motor', () => {
  const hoist = runningHoist();
  hoist.weight.pos = hoist.lift.toWorld(vec(-19, -72));
  run(hoist.world, 300);
  expect(hoist.jammed).toBe(true);
  expect(hoist.slide.translation).toBeLessThan(0);
});

it('rough hands make no wheel slip a tooth', () => {
  const { world, wheels, rack, lift } = runningHoist();
  const random = seededRandom(1);
  // In teeth, which all look alike: so a whole number is no slip.
  const phases = () =>
    wheels
      .slice(1)
      .map(({ body, teeth }, i) => (body.angle * teeth + wheels[i].body.angle * wheels[i].pinion) / (2 * Math.PI));
  const start = phases();
  let worst = 0;
  for (const body of [...wheels.map((wheel) => wheel.body), rack, lift]) {
    const hand = world.drag(body, body.toWorld(vec(0.4 * body.width, 0)));
    for (let jerk = 0; jerk < 4; jerk++) {
      hand.target = vec(random(0, 1100), random(0, 600));
      run(world, 20, () => {
        const slips = phases().map((phase, i) => phase - start[i]);
        worst = Math.max(worst, ...slips.map((slip) => Math.abs(slip - Math.round(slip))));
      });
    }
    hand.release();
  }
  expect(worst).toBeLessThan(0.15);
});
