import { expect, it, onTestFinished } from 'vitest';
import { Port, SURFACE } from '../../playground/scenes/harbour/port.js';
import { distance, run, runUntil, vec } from '../cases/support.js';

function settledPort(): Port {
  const port = new Port();
  onTestFinished(() => port.world.destroy());
  run(port.world, 480);
  return port;
}

it('the boats and the buoy float upright, and swing to their moorings when the tide turns', () => {
  const port = settledPort();
  const places = () => [port.yacht.pos.x, port.buoy.pos.x];
  const before = places();
  port.turnTide();
  run(port.world, 900);
  for (const [i, x] of places().entries()) expect(before[i] - x).toBeGreaterThan(120);
  for (const body of [port.barge, port.yacht, port.buoy]) {
    expect(Math.abs(body.pos.y - SURFACE)).toBeLessThan(15);
    expect(Math.abs(body.angle)).toBeLessThan(0.35);
  }
  expect(distance(port.buoy.pos, port.buoyRope.joints[0].anchorA)).toBeLessThan(220);
});

it('the crane sets a crate on one end of the barge, which sinks deeper and heels that way', () => {
  const port = settledPort();
  const { world, crane, barge } = port;
  const level = barge.pos.y;
  const winch = (direction: number, done: () => boolean) => {
    crane.lower(direction);
    runUntil(world, 300, done);
    crane.lower(0);
  };
  crane.toggleMagnet();
  expect(crane.load).toBeUndefined();
  winch(1, () => crane.magnet.touching().length > 0);
  crane.toggleMagnet();
  expect(port.cargo).toContain(crane.load);
  winch(-1, () => crane.winch.translation < 90);
  crane.travel(1);
  runUntil(world, 300, () => crane.trolley.pos.x > barge.pos.x + 75);
  crane.travel(0);
  run(world, 300);
  winch(1, () => port.aboard === 3);
  crane.toggleMagnet();
  winch(-1, () => crane.winch.translation < 90);
  run(world, 240);
  expect(port.aboard).toBe(3);
  expect(barge.pos.y).toBeGreaterThan(level + 2);
  expect(barge.angle).toBeGreaterThan(0.03);
});

it('the yacht rights itself when it is laid on its side', () => {
  const { world, yacht } = settledPort();
  yacht.teleport(vec(740, SURFACE), 1.5);
  run(world, 480);
  expect(Math.abs(yacht.angle)).toBeLessThan(0.2);
});
