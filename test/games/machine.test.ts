import { expect, it, onTestFinished } from 'vitest';
import { polar } from '../../playground/maths.js';
import { Hoist, MOTOR_SPEED, STROKE } from '../../playground/scenes/machine/hoist.js';
import type { Wheel } from '../../playground/scenes/machine/train.js';
import { expectNear, record, run, runUntil, seededRandom, vec } from '../cases/support.js';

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

it.each([1, 2, 3, 4])('rough hands break nothing and make no wheel slip a tooth, with seed %i', (seed) => {
  const { world, wheels } = runningHoist();
  const escapes = record(world, 'escape');
  const random = seededRandom(seed);
  const slip = ({ axle, teeth }: Wheel, driver: Wheel) =>
    (axle.angle * teeth + driver.axle.angle * driver.pinion) / (2 * Math.PI);
  let worst = 0;
  world.on('afterStep', () => {
    worst = Math.max(worst, ...wheels.slice(1).map((wheel, i) => Math.abs(slip(wheel, wheels[i]))));
  });
  for (const body of world.bodies) {
    const hand = world.drag(body, body.toWorld(vec(0.3 * body.width, 0)));
    for (let jerk = 0; jerk < 4; jerk++) {
      hand.target = vec(random(0, 1100), random(0, 600));
      run(world, 25);
    }
    hand.release();
  }
  expect(escapes.length).toBe(0);
  expect(worst).toBeLessThan(0.15);
});
