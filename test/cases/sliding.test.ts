import type { Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { ell } from './awkward-shapes.js';
import {
  addBox,
  at,
  createWorld,
  expectWithinPercent,
  GRAVITY,
  length,
  range,
  run,
  STATIC,
  vec,
  weightlessWorld,
} from './support.js';

const addPolyline = (world: World, vertices: Vec2[]) =>
  world.add({ ...STATIC, shapes: [{ type: 'polyline', vertices }] });

/** The point at `angle` along a round hollow whose lowest point is the origin. */
const onHollow = (radius: number, angle: number) => vec(radius * Math.sin(angle), radius * Math.cos(angle) - radius);

const addSlickCrate = (world: World, speed: number) =>
  addBox(world, 0, -15.3, 30, 30, { friction: 0, vel: vec(speed, 0) });

describe('a slick crate', () => {
  it('keeps its speed along a gently curved polyline', () => {
    const world = weightlessWorld();
    addPolyline(
      world,
      range(241).map((i) => onHollow(1500, -0.2 + (1.6 * i) / 240)),
    );
    const crate = addSlickCrate(world, 800);
    run(world, 20);
    expect(length(crate.vel)).toBeGreaterThan(780);
  });

  it.each([
    { build: 'one polygon', radius: 5000, piece: 5 },
    { build: 'one polygon', radius: 1500, piece: 20 },
    { build: 'flush bodies', radius: 1500, piece: 20 },
  ])(
    'keeps its energy in a hollow of $build, $radius px in radius and cut every $piece px',
    ({ build, radius, piece }) => {
      const world = createWorld();
      const surface = range(1800 / piece + 1).map((i) => onHollow(radius, (i * piece - 400) / radius));
      const tops = build === 'one polygon' ? [surface] : range(surface.length - 1).map((i) => surface.slice(i, i + 2));
      for (const top of tops) {
        world.add({ ...STATIC, vertices: [...top, vec(at(top, -1).x, 3000), vec(at(top, 0).x, 3000)] });
      }
      const speed = 1500;
      const crate = addSlickCrate(world, speed);
      const energy = () => length(crate.vel) ** 2 / 2 - GRAVITY * crate.pos.y;
      const before = energy();
      run(world, 50);
      expect((before - energy()) / (speed ** 2 / 2), 'share of the energy lost').toBeLessThan(0.08);
    },
  );
});

// Flat ground without friction cannot change the speed along it.
describe('a slick L keeps its speed when it lands', () => {
  function expectSpeedKept(world: World, size: number, angle: number, vel: Vec2): void {
    const body = world.add({ vertices: ell(size), pos: vec(-1300, -100), angle, friction: 0, vel });
    run(world, 70);
    expectWithinPercent(body.vel.x, vel.x, 3, 'vel.x');
  }

  it.each([
    { size: 52, angle: 4.82, vel: vec(1399, 3) },
    { size: 33, angle: 5.12, vel: vec(1099, 55) },
  ])('on a flat polyline, at $size px', ({ size, angle, vel }) => {
    const world = createWorld();
    addPolyline(
      world,
      range(321).map((i) => vec(-1600 + i * 10, 0)),
    );
    expectSpeedKept(world, size, angle, vel);
  });

  it('on flush blocks', () => {
    const world = createWorld();
    for (const column of range(50)) {
      for (const row of range(5)) addBox(world, (column - 25) * 64 + 32, row * 64 + 32, 64, 64, STATIC);
    }
    expectSpeedKept(world, 53, 3.81, vec(346, 696));
  });
});
