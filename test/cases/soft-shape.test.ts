import type { SoftBodyDef } from 'carom';
import { describe, expect, it } from 'vitest';
import { AWAKE } from './joint-support.js';
import { areaOf, crossesItself, depthIn, extentOf, signedArea } from './outlines.js';
import {
  addBox,
  addFloor,
  addSlope,
  createWorld,
  distance,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  KINEMATIC,
  polygon,
  radians,
  rotate,
  run,
  runUntil,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const ELL = polygon([-50, -50], [-10, -50], [-10, 10], [50, 10], [50, 50], [-50, 50]);
const OUTLINES = [
  { name: 'blob', def: { radius: 50 }, area: Math.PI * 50 ** 2 },
  { name: 'square', def: { width: 100, height: 100 }, area: 10_000 },
  { name: 'concave jelly', def: { vertices: ELL }, area: 6400 },
];

describe.each(OUTLINES)('a soft $name', ({ def, area }) => {
  it('has the outline that was asked for, and keeps it in free flight', () => {
    const world = createWorld();
    const body = world.addSoftBody({ ...def, pos: ZERO, vel: vec(100, 0), points: 32 });
    const start = { ...body.pos };
    expect([body.kind, body.outline().length]).toEqual(['soft', 32]);
    expectWithinPercent(areaOf(body.outline()), area, 2, 'area');
    run(world, 60);
    expectVec(body.pos, vec(start.x + 100, start.y + GRAVITY / 2), 9, 'pos');
    expectWithinPercent(areaOf(body.outline()), area, 2, 'area');
    expectWithinPercent(extentOf(body.outline()).height, 100, 1, 'height');
  });

  it('lands, rests on the floor and sleeps', () => {
    const world = createWorld();
    addFloor(world);
    const body = world.addSoftBody({ ...def, pos: vec(0, 200) });
    runUntil(world, 900, () => body.sleeping);
    expectNear(extentOf(body.outline()).bottom, 500, 1, 'bottom');
    expectWithinPercent(areaOf(body.outline()), area, 10, 'area');
  });

  it.each([0.1, 0.5, 1])('of stiffness %d is not turned inside out by a crash at 3000 px/s', (stiffness) => {
    const world = createWorld();
    addFloor(world);
    const body = world.addSoftBody({ ...def, pos: vec(0, 300), vel: vec(500, 3000), stiffness });
    const winding = Math.sign(signedArea(body.outline()));
    run(world, 300, (step) => {
      expect(winding * signedArea(body.outline()), `area at step ${step}`).toBeGreaterThan(0);
      expect(body.pos.y, `y at step ${step}`).toBeLessThan(500);
    });
    expect(crossesItself(body.outline())).toBe(false);
    expectWithinPercent(areaOf(body.outline()), area, 15, 'area');
  });
});

describe('a soft body', () => {
  it('recovers from being squashed to under a third of its height', () => {
    const world = createWorld();
    addFloor(world);
    const body = world.addSoftBody({ pos: vec(0, 450), width: 100, height: 100 });
    run(world, 300);
    const before = body.outline();
    const plate = addBox(world, 0, 389, 400, 20, KINEMATIC);
    plate.moveTo(vec(0, 460), 0, 1);
    run(world, 120);
    expectNear(extentOf(body.outline()).height, 30, 3, 'squashed height');
    plate.moveTo(vec(0, 200), 0, 0.5);
    run(world, 210);

    const after = body.outline();
    expectWithinPercent(extentOf(after).width, extentOf(before).width, 5, 'width');
    expectWithinPercent(extentOf(after).height, extentOf(before).height, 5, 'height');
    expectWithinPercent(areaOf(after), areaOf(before), 5, 'area');
    expect(crossesItself(after)).toBe(false);
    expect(extentOf(after).bottom).toBeLessThanOrEqual(501);
  });

  it('keeps a concave outline concave', () => {
    const world = createWorld();
    addFloor(world);
    const body = world.addSoftBody({ pos: vec(0, 450), vertices: ELL });
    run(world, 300);
    expect(depthIn(body.outline(), vec(15, 440))).toBeLessThan(-5);
    expect(depthIn(body.outline(), vec(-30, 440))).toBeGreaterThan(5);
  });

  it.each([0, 10])('does not creep on a slope of %i degrees, even awake', (degrees) => {
    const world = createWorld(AWAKE);
    const angle = radians(degrees);
    addSlope(world, angle, { friction: 0.7 });
    const vertices = polygon([-60, -60], [60, -60], [60, 0], [-60, 0]).map((point) => rotate(point, angle));
    const body = world.addSoftBody({ pos: ZERO, vertices, friction: 0.7 });
    run(world, 300);
    const settled = { ...body.pos };
    run(world, 3600);
    expect(distance(body.pos, settled)).toBeLessThanOrEqual(0.5);
  });

  it('gains neither speed nor spin from its own wobbling', () => {
    const world = weightlessWorld(AWAKE);
    const body = world.addSoftBody({ pos: ZERO, vertices: ELL, mass: 2 });
    body.applyImpulse(vec(200, 0), vec(-50, 0));
    run(world, 120);
    const spin = body.angularVel;
    run(world, 600);
    expectVec(body.vel, vec(100, 0), 0.5, 'vel');
    expect(Math.abs(body.angularVel)).toBeLessThanOrEqual(1.01 * Math.abs(spin) + 0.001);
  });
});

describe('the sag of a soft square under its own weight', () => {
  type Variation = Pick<SoftBodyDef, 'mass' | 'points' | 'stiffness' | 'pressure'> & {
    size?: number;
    stepRate?: number;
  };

  /** The shares of its height and of its area that it loses. */
  function settle({ size = 100, stepRate = 60, ...options }: Variation): { sag: number; shrinkage: number } {
    const world = createWorld({ ...AWAKE, stepRate });
    addFloor(world);
    const def = { pos: vec(0, 500 - size / 2), width: size, height: size, points: 24, stiffness: 0.3 };
    const body = world.addSoftBody({ ...def, ...options });
    run(world, 10 * stepRate);
    const outline = body.outline();
    return { sag: 1 - extentOf(outline).height / size, shrinkage: 1 - areaOf(outline) / size ** 2 };
  }

  it.each<Variation>([
    { size: 40 },
    { size: 400 },
    { mass: 0.01 },
    { mass: 1000 },
    { points: 12 },
    { points: 48 },
    { stepRate: 30 },
    { stepRate: 240 },
  ])('is the same with %o', (variation) => {
    expectWithinPercent(settle(variation).sag, settle({}).sag, 20, 'sag');
  });

  it('falls as the stiffness rises', () => {
    const [soft, middling, firm] = [0.1, 0.5, 0.9].map((stiffness) => settle({ stiffness }).sag);
    expect(soft).toBeGreaterThan(Math.max(0.05, 1.5 * middling));
    expect(middling).toBeGreaterThan(1.5 * firm);
  });

  it('costs less area as the pressure rises', () => {
    const [flat, full] = [0, 1].map((pressure) => settle({ stiffness: 0.1, pressure }).shrinkage);
    expect(flat).toBeGreaterThan(2 * Math.abs(full));
    expectNear(full, 0, 0.02, 'loss of area');
  });
});
