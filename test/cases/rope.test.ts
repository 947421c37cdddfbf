import type { Body, Rope, Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { anchorGap, sample } from './joint-support.js';
import {
  addBall,
  addBox,
  addFloor,
  at,
  createWorld,
  distance,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  only,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  ZERO,
} from './support.js';

const PINNED = { fromBody: 'world', toBody: 'world' } as const;

/** Twenty links of mass 1 from the origin to a ball of mass 100. */
function addLoadedRope(world: World, to: Vec2, breakForce?: number): { rope: Rope; ball: Body } {
  const ball = addBall(world, to.x, to.y, 10, { mass: 100 });
  const rope = world.addRope({ from: ZERO, to, fromBody: 'world', toBody: ball, links: 20, mass: 20, breakForce });
  return { rope, ball };
}

/** From knot to knot, for a rope that is tied at both ends. */
const lengthOf = ({ joints }: Rope): number =>
  joints.slice(1).reduce((sum, joint, i) => sum + distance(joint.anchorA, at(joints, i).anchorA), 0);

describe('a rope under a load of a hundred links', () => {
  it('hangs without stretching, and reports the weight at its pin', () => {
    const world = createWorld();
    const { rope, ball } = addLoadedRope(world, vec(0, 200));
    run(world, 600, (step) => {
      if (step > 60) expect(length(ball.pos), `length at step ${step}`).toBeLessThanOrEqual(202);
    });
    expectWithinPercent(length(at(rope.joints, 0).force), 120 * GRAVITY, 2, 'tension');
  });

  it('swings from the horizontal without stretching or gaining height', () => {
    const world = createWorld();
    const { ball } = addLoadedRope(world, vec(200, 0));
    run(world, 600, (step) => {
      expect(length(ball.pos), `length at step ${step}`).toBeLessThanOrEqual(204);
      expect(ball.pos.y, `y at step ${step}`).toBeGreaterThanOrEqual(-2);
    });
  });

  it.each(['joints', 'links'] as const)('drops the load when one of its %s is removed', (part) => {
    const world = createWorld();
    const { rope, ball } = addLoadedRope(world, vec(0, 200));
    run(world, 300);
    at<{ remove(): void }>(rope[part], 10).remove();
    run(world, 60);
    // The links that fall with it are damped by 0.8 a second.
    const falling = part === 'joints' ? 10 : 9;
    expectNear(ball.pos.y, 200 + GRAVITY / 2 - ((0.8 * GRAVITY) / 6) * (falling / (100 + falling)), 2, 'y of the load');
    expectVec(at(rope.links, 8).pos, vec(0, 85), 3, 'the part that still hangs');
  });

  it('snaps when the load exceeds its break force, and not before', () => {
    const world = createWorld();
    const { ball } = addLoadedRope(world, vec(0, 200), 300 * GRAVITY);
    const breaks = record(world, 'jointBreak');
    run(world, 120);
    expect(breaks.length).toBe(0);
    ball.mass = 400;
    run(world, 60);
    expect(breaks.length).toBeGreaterThan(0);
    expect(ball.pos.y).toBeGreaterThan(500);
  });

  it('wraps round a peg in its way, and does not pass through it', () => {
    const world = createWorld();
    const peg = addBall(world, 0, 130, 10, STATIC);
    const { rope, ball } = addLoadedRope(world, vec(200, 0));
    // The angle that the rope subtends at the peg jumps by a whole turn if the rope crosses it.
    const winding = () => {
      const angles = rope.joints.map(({ anchorA }) => Math.atan2(anchorA.y - peg.pos.y, anchorA.x - peg.pos.x));
      const turns = angles.slice(1).map((angle, i) => angle - at(angles, i));
      return turns.reduce((sum, turn) => sum + Math.atan2(Math.sin(turn), Math.cos(turn)), 0);
    };
    const windings = sample(world, 300, winding);
    expect(Math.max(...windings.slice(1).map((value, i) => Math.abs(value - at(windings, i))))).toBeLessThan(Math.PI);
    expect(Math.max(...windings)).toBeGreaterThan(1.5 * Math.PI);
    expect(length(ball.pos)).toBeLessThanOrEqual(204);
  });
});

describe('a rope', () => {
  it('has the links, length and mass that were asked for', () => {
    const rope = createWorld().addRope({ ...PINNED, from: ZERO, to: vec(200, 0), length: 300, links: 30, mass: 6 });
    expect([rope.links.length, rope.joints.length]).toEqual([30, 31]);
    expectWithinPercent(lengthOf(rope), 300, 0.5, 'length');
    for (const link of rope.links) expectWithinPercent(link.mass, 0.2, 0.1, 'mass of a link');
  });

  it('hangs in a catenary when slack, and falls asleep', () => {
    const world = createWorld();
    // For y = c·cosh(x/c) with c = 100, from x = -100 to 100.
    const [span, sag] = [200 * Math.sinh(1), 100 * (Math.cosh(1) - 1)];
    const rope = world.addRope({ ...PINNED, from: vec(-100, 0), to: vec(100, 0), length: span, links: 24 });
    runUntil(world, 1800, () => rope.links.every((link) => link.sleeping));
    expectVec(at(rope.joints, 12).anchorA, vec(0, sag), 1.5, 'lowest point');
  });

  it('carries a heavy crate as a bridge, without stretching', () => {
    const world = createWorld();
    const rope = world.addRope({ ...PINNED, from: vec(-200, 0), to: vec(200, 0), length: 420, links: 30, mass: 3 });
    const crate = addBox(world, 0, -40, 50, 50, { mass: 10 });
    run(world, 600, (step) => {
      expect(lengthOf(rope), `length at step ${step}`).toBeLessThanOrEqual(1.02 * 420);
      expect(crate.pos.y, `y at step ${step}`).toBeLessThan(Math.sqrt(210 ** 2 - 200 ** 2));
    });
    const lift = [0, -1].reduce((sum, end) => sum + Math.abs(at(rope.joints, end).force.y), 0);
    expectWithinPercent(lift, 13 * GRAVITY, 5, 'lift at the two ends');
    expect(length(crate.vel)).toBeLessThan(5);
  });

  it('hangs over a peg with a heavy load on each end', () => {
    const world = createWorld();
    addBall(world, 0, 20, 15, STATIC);
    const loads = [-150, 150].map((x) => addBall(world, x, 0, 10, { mass: 30 }));
    const [fromBody, toBody] = loads;
    const rope = world.addRope({ from: fromBody.pos, to: toBody.pos, fromBody, toBody, links: 30, mass: 30 });
    run(world, 600, (step) => {
      expect(Math.min(...rope.links.map((link) => link.pos.y)), `top at step ${step}`).toBeLessThan(6);
      expect(Math.max(...rope.joints.map(anchorGap)), `gap at step ${step}`).toBeLessThan(2);
    });
    for (const load of loads) expect(load.pos.y).toBeGreaterThan(80);
  });

  it('with free ends falls to the floor and sleeps there', () => {
    const world = createWorld();
    addFloor(world);
    const rope = world.addRope({ from: vec(0, 200), to: vec(120, 400), thickness: 6 });
    runUntil(world, 900, () => rope.links.every((link) => link.sleeping));
    for (const link of rope.links) expect(link.pos.y).toBeLessThan(497.5);
    expect(Math.min(...rope.links.map((link) => link.pos.y))).toBeGreaterThan(470);
  });

  it('is removed whole, even after a cut, and leaves what it was tied to', () => {
    const world = createWorld();
    const { rope, ball } = addLoadedRope(world, vec(0, 200));
    at(rope.links, 5).remove();
    rope.remove();
    expect(only(world.bodies)).toBe(ball);
    expect(world.joints.length).toBe(0);
  });
});

describe('a rope that is tied inside a body', () => {
  it('collides with that body again once the tie is cut', () => {
    const world = createWorld();
    const shelf = addBox(world, 0, 110, 400, 20, STATIC);
    const rope = world.addRope({ from: vec(0, 100), to: vec(60, 40), fromBody: shelf, links: 2 });
    for (const joint of rope.joints) joint.remove();
    run(world, 120);
    for (const link of rope.links) expectNear(link.pos.y, 98, 0.5, 'y');
  });
});
