import type { Body, Joint, JointDef, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { RIGHT } from './joint-support.js';
import {
  addBall,
  at,
  createWorld,
  expectNear,
  GRAVITY,
  KINEMATIC,
  only,
  range,
  record,
  run,
  runUntil,
  vec,
  ZERO,
} from './support.js';

/** Each hangs a body at (0, 100) from the world. */
const HANGERS = [
  { type: 'revolute', anchor: ZERO },
  { type: 'prismatic', anchor: vec(0, 100), axis: RIGHT },
  { type: 'wheel', anchor: vec(0, 100), axis: RIGHT },
  { type: 'distance', anchorA: vec(0, 100), anchorB: ZERO },
  { type: 'weld', anchor: ZERO },
] as const satisfies Partial<JointDef>[];

describe.each(HANGERS)('a $type joint with a break force', (hanger) => {
  it('holds a weight that is less, and breaks once when the weight grows past it', () => {
    const world = createWorld();
    const ball = addBall(world, 0, 100, 10, { mass: 1 });
    const joint = world.addJoint({ ...hanger, a: ball, breakForce: 1.5 * GRAVITY });
    const breaks = record(world, 'jointBreak');
    run(world, 120);
    expect([joint.removed, breaks.length]).toEqual([false, 0]);
    expectNear(ball.pos.y, 100, 0.5, 'y');

    ball.mass = 1.6;
    run(world, 60);
    expect(only(breaks).joint).toBe(joint);
    expect([joint.removed, world.joints.length]).toEqual([true, 0]);
    expect(ball.pos.y).toBeGreaterThan(500);
  });
});

describe('joined bodies', () => {
  function sleepingChain(world: World, top?: Body): { balls: Body[]; joints: Joint[] } {
    const balls = range(4).map((i) => addBall(world, 0, 50 * (i + 1), 10));
    const joints = balls.map((a, i) =>
      world.addJoint({ type: 'revolute', a, b: balls[i - 1] ?? top, anchor: vec(0, 50 * i) }),
    );
    runUntil(world, 300, () => balls.every((ball) => ball.sleeping));
    return { balls, joints };
  }

  it('wake together when one is struck', () => {
    const world = createWorld();
    const { balls } = sleepingChain(world);
    addBall(world, -100, 200, 10, { vel: vec(600, 0), gravityScale: 0 });
    runUntil(world, 20, () => !at(balls, -1).sleeping);
    expect(balls.map((ball) => ball.sleeping)).toEqual([false, false, false, false]);
  });

  it('fall asleep in the same step', () => {
    const world = createWorld();
    const { balls } = sleepingChain(world);
    for (const ball of balls) ball.damping = 3;
    at(balls, -1).vel.x = 100;
    runUntil(world, 1200, () => balls.some((ball) => ball.sleeping));
    expect(balls.map((ball) => ball.sleeping)).toEqual([true, true, true, true]);
  });

  it('still report their forces while asleep', () => {
    const { balls, joints } = sleepingChain(createWorld());
    const weight = at(balls, 0).mass * GRAVITY;
    for (const [i, joint] of joints.entries()) expectNear(joint.force.y, (i - 4) * weight, 0.05 * weight, `force ${i}`);
  });

  it.each(['joint', 'body'])('fall when the %s that they hang from is removed', (what) => {
    const world = createWorld();
    const { balls, joints } = sleepingChain(world);
    (what === 'joint' ? at(joints, 1) : at(balls, 0)).remove();
    run(world, 30);
    expect(at(joints, 1).removed).toBe(true);
    expectNear(at(balls, -1).pos.y, 200 + GRAVITY / 8, 5, 'y');
  });

  it('wake when a motor is switched on, and stay awake while it turns slowly', () => {
    const world = createWorld();
    const wheel = addBall(world, 0, 0, 20);
    const joint = world.addJoint({ type: 'revolute', a: wheel, anchor: ZERO });
    runUntil(world, 300, () => wheel.sleeping);
    joint.motor = { speed: 0.05 };
    run(world, 600);
    expectNear(joint.angle, 0.5, 0.01, 'angle');
  });

  it('wake when the kinematic body that they hang from moves', () => {
    const world = createWorld();
    const hook = world.add({ ...KINEMATIC, shapes: [] });
    const { balls } = sleepingChain(world, hook);
    hook.vel = vec(0, -100);
    run(world, 60);
    expectNear(at(balls, -1).pos.y, 100, 1, 'y');
  });

  it('wake when the static body that they hang from is moved', () => {
    const world = createWorld();
    const hook = world.add({ type: 'static', shapes: [] });
    const { balls } = sleepingChain(world, hook);
    hook.pos = vec(0, 40);
    run(world, 120);
    expectNear(at(balls, -1).pos.y, 240, 1, 'y');
  });

  it('wake when an awake body is joined to them', () => {
    const world = createWorld();
    const { balls } = sleepingChain(world);
    const a = addBall(world, 0, 250, 10, { vel: vec(300, 0) });
    world.addJoint({ type: 'revolute', a, b: at(balls, -1), anchor: vec(0, 200) });
    run(world, 30);
    expect(at(balls, -1).pos.x).toBeGreaterThan(5);
  });
});
