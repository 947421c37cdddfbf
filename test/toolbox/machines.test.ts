import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { AWAKE, RIGHT, sample } from '../cases/joint-support.js';
import {
  addBall,
  addBox,
  at,
  createWorld,
  DT,
  distance,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  KINEMATIC,
  length,
  only,
  range,
  record,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from '../cases/support.js';
import { kineticEnergy } from '../cases/totals.js';

function addWheel(world: World, x: number, radius: number, b?: Body) {
  const a = addBall(world, x, 0, radius);
  return world.addJoint({ type: 'revolute', a, b, anchor: a.pos });
}

/** Wheels in a row, each meshing with the next. */
function addTrain(world: World, radii: number[]) {
  const axles = radii.map((radius, i) => addWheel(world, 300 * i, radius));
  const gears = axles
    .slice(1)
    .map((axle, i) => world.addJoint({ type: 'gear', joints: [axles[i], axle], ratio: radii[i + 1] / radii[i] }));
  return { axles, gears, first: axles[0], last: axles[axles.length - 1] };
}

const angularMomentum = (bodies: readonly Body[]) =>
  bodies.reduce(
    (sum, { mass, pos, vel, inertia, angularVel }) =>
      sum + mass * (pos.x * vel.y - pos.y * vel.x) + inertia * angularVel,
    0,
  );

describe('a gear', () => {
  it.each([4, 5, 6])('steps a train of %i wheels up fivefold at each', (count) => {
    const world = createWorld();
    const [axles, ratio] = [range(count).map((i) => addWheel(world, 100 * i, 30)), 5 ** (count - 1)];
    for (const i of range(count - 1))
      world.addJoint({ type: 'gear', joints: [at(axles, i + 1), at(axles, i)], ratio: 5 });
    at(axles, 0).motor = { speed: 5 / ratio };
    run(world, 600);
    expectWithinPercent(at(axles, 0).angle * ratio, 50, 0.5, 'input');
    expectWithinPercent(Math.abs(at(axles, count - 1).angle), 50, 0.5, 'output');
  });

  it.each([
    [[20, 60], 2e4],
    [[20, 40, 30, 80], 2e4],
    [[20, 40, 30, 80], 2e7],
    [[80, 10, 50, 10], 2e3],
    [range(30).map((i) => 20 + (i % 3) * 10), 1e5],
  ])('train of %j keeps its ratio for 100 turns under a load of %f, which the input feels', (radii, load) => {
    const world = createWorld();
    const { first, last } = addTrain(world, radii);
    const ratio = radii[0] / radii[radii.length - 1];
    first.motor = { speed: 20, strength: 1e9 };
    last.motor = { speed: 0, strength: load };
    runUntil(world, 2000, () => first.angle > 200 * Math.PI);
    expectNear(last.angle, -ratio * first.angle, 0.01);
    expectWithinPercent(first.torque, load * ratio, 1);
  });

  it('lets the output drive the input, with the inertia of both', () => {
    const world = weightlessWorld();
    const { first, last, gears } = addTrain(world, [20, 60]);
    run(world, 60, () => last.a.applyTorque(5000));
    const gain = 5000 / (last.a.inertia + 9 * first.a.inertia);
    expectWithinPercent(last.a.angularVel, gain * 59 * DT, 0.5);
    expectWithinPercent(first.a.angularVel, -3 * gain * 59 * DT, 0.5);
    expectWithinPercent(gears[0].torque, -3 * gain * first.a.inertia, 1);
  });

  it('has no drift and no jitter after 20,000 turns', () => {
    const world = weightlessWorld();
    const { first, last } = addTrain(world, [20, 40]);
    first.motor = { speed: 600 };
    run(world, 12_600);
    first.motor = { speed: 1 };
    run(world, 10);
    run(world, 60, () => expectNear(last.a.angularVel, -0.5, 0.005));
    expectNear(Math.sin(first.a.angle + 2 * last.a.angle), 0, 0.002);
  });

  it('lifts a rack by a pinion, with the torque of its weight', () => {
    const world = createWorld();
    const [pinion, rack] = [addWheel(world, 0, 25), addBox(world, 35, 0, 20, 400, { mass: 50 })];
    const slide = world.addJoint({ type: 'prismatic', a: rack, anchor: rack.pos, axis: vec(0, 1) });
    world.addJoint({ type: 'gear', joints: [slide, pinion], ratio: -25 });
    pinion.motor = { speed: -2, strength: 1e8 };
    run(world, 120);
    expectNear(slide.translation, 25 * pinion.angle, 0.3);
    expectWithinPercent(pinion.angle, -4, 1);
    expectWithinPercent(pinion.torque, -50 * GRAVITY * 25, 1);
  });

  it.each([1, 2])('on %i free frames keeps angular momentum, and adds no energy', (count) => {
    const world = weightlessWorld();
    const frames = range(count).map((i) => addBox(world, 100 * i, 0, 300, 30, { group: 'all' }));
    const axles = [addWheel(world, -60, 30, frames[0]), addWheel(world, 90, 50, frames[count - 1])];
    for (const { a } of axles) a.group = 'all';
    world.addJoint({ type: 'gear', joints: [axles[0], axles[1]], ratio: 2 });
    axles[0].a.angularVel = 40;
    frames[0].angularVel = 1;
    const [spin, energy] = [angularMomentum(world.bodies), kineticEnergy(world.bodies)];
    run(world, 600, () => expect(kineticEnergy(world.bodies)).toBeLessThan(energy));
    expectWithinPercent(angularMomentum(world.bodies), spin, 1);
    expectNear(axles[0].angle + 2 * axles[1].angle, 0, 0.01);
    expect(Math.abs(axles[0].angle)).toBeGreaterThan(20);
  });

  it('passes on a blow at once', () => {
    const world = weightlessWorld();
    const bar = addBox(world, 0, 0, 200, 10);
    const [axle, other] = [world.addJoint({ type: 'revolute', a: bar, anchor: ZERO }), addWheel(world, 500, 60)];
    world.addJoint({ type: 'gear', joints: [axle, other], ratio: 1 });
    const ball = addBall(world, 80, -50, 10, { vel: vec(0, 600), restitution: 1, friction: 0, mass: 0.1 });
    run(world, 6);
    const felt = (bar.inertia + other.a.inertia) / 80 ** 2;
    expectWithinPercent(ball.vel.y, (600 * (0.1 - felt)) / (0.1 + felt), 1);
    expectWithinPercent(kineticEnergy(world.bodies), 0.05 * 600 ** 2, 1);
  });

  it('stalls a motor when its last wheel is held, and sleeps', () => {
    const world = createWorld();
    const { first, last } = addTrain(world, [20, 40, 30]);
    first.motor = { speed: 3, strength: 1e5 };
    last.limits = { min: -1, max: 1 };
    runUntil(world, 300, () => first.a.sleeping);
    expectNear(first.angle, 1.5, 0.03);
  });

  it('follows a kinematic crank, and a wheel that is its joint’s b', () => {
    const world = weightlessWorld();
    const crank = addBall(world, 0, 0, 20, { ...KINEMATIC, angularVel: 4 });
    const [post, wheel] = [addBall(world, 300, 0, 5, STATIC), addBall(world, 300, 0, 30)];
    const joints = [
      world.addJoint({ type: 'revolute', a: crank, anchor: ZERO }),
      world.addJoint({ type: 'revolute', a: post, b: wheel, anchor: post.pos }),
    ] as const;
    world.addJoint({ type: 'gear', joints, ratio: 2 });
    run(world, 300);
    expectNear(wheel.angularVel, 2, 0.01);
    [wheel.type, post.type] = ['static', 'dynamic'];
    run(world, 300);
    expectNear(joints[0].angle + 2 * joints[1].angle, 0, 0.01);
    expectNear(post.angularVel, -2, 0.01);
  });

  it('takes hold afresh once a disabled wheel is back', () => {
    const world = weightlessWorld();
    const { first, last } = addTrain(world, [20, 40]);
    first.motor = { speed: 4 };
    last.a.enabled = false;
    run(world, 60);
    last.a.enabled = true;
    run(world, 30, () => expect(Math.abs(last.a.angularVel)).toBeLessThan(2.2));
    expectNear(last.angle, -1, 0.05);
  });

  it('strips under too much torque, and goes with either joint', () => {
    const world = weightlessWorld();
    const { first, axles, gears, last } = addTrain(world, [20, 20, 20, 20]);
    const breaks = record(world, 'jointBreak');
    [first.motor, last.motor, gears[1].breakTorque] = [{ speed: 1, strength: 1e6 }, { speed: 0, strength: 1e6 }, 1e5];
    run(world, 30);
    expect(only(breaks).joint).toBe(gears[1]);
    expect(Math.abs(breaks[0].torque)).toBeGreaterThan(1e5);
    axles[1].remove();
    last.a.remove();
    expect(world.joints).toEqual([first, axles[2]]);
    expect(gears.every((gear) => gear.removed)).toBe(true);
  });
});

describe('a pulley', () => {
  function addAtwood(world: World, massA: number, massB: number, ratio = 1, drop = 1000) {
    const [a, b] = [addBox(world, 0, drop, 30, 30, { mass: massA }), addBox(world, 200, drop, 30, 30, { mass: massB })];
    const [anchorA, anchorB] = [vec(0, drop - 15), vec(200, drop - 15)];
    return {
      a,
      b,
      rope: world.addJoint({ type: 'pulley', a, b, anchorA, anchorB, overA: ZERO, overB: vec(200, 0), ratio }),
    };
  }

  it.each([
    [3, 2, 1],
    [1.05, 1, 1],
    [100, 1, 1],
    [1, 5, 2],
    [1, 1, 0.25],
  ])('is Atwood’s machine for the masses %f and %f, and the ratio %f', (massA, massB, ratio) => {
    const world = createWorld();
    const { a, b, rope } = addAtwood(world, massA, massB, ratio, 3000);
    run(world, 60);
    const gain = (GRAVITY * (massA - massB / ratio)) / (massA + massB / ratio ** 2);
    expectWithinPercent(a.vel.y, gain, 0.2);
    expectWithinPercent(a.pos.y - 3000, gain / 2, 1);
    expectWithinPercent(b.vel.y, -gain / ratio, 0.2);
    expectWithinPercent(-rope.force.y, massA * (GRAVITY - gain), 1);
  });

  it('goes slack, and then shares the jerk', () => {
    const world = weightlessWorld();
    const { a, b, rope } = addAtwood(world, 1, 3);
    rope.length = (rope.length as number) + 100;
    a.vel = vec(0, 400);
    run(world, 12);
    expect([b.vel.y, rope.force.y].map(Math.abs)).toEqual([0, 0]);
    run(world, 30);
    expectWithinPercent(a.vel.y, 100, 2);
    expectWithinPercent(b.vel.y, -100, 2);
  });

  it.each([2, 20, 500])('stops a load at its fixed point under %f times its weight, and comes to rest', (mass) => {
    const world = createWorld();
    const { a, b, rope } = addAtwood(world, 1, mass, 1, 200);
    run(world, 600, () => expect(rope.translation).toBeLessThan((rope.length as number) + 2));
    expectNear(length(rope.anchorA), 5, 0.5);
    expect(length(a.vel) + length(b.vel)).toBeLessThan(30);
  });

  it('gains no energy as its loads swing', () => {
    const world = createWorld();
    const { a, b } = addAtwood(world, 1, 1.2, 1, 400);
    a.vel = vec(-500, 0);
    const energy = () => kineticEnergy([a, b]) - GRAVITY * (a.mass * a.pos.y + b.mass * b.pos.y);
    const start = energy();
    expect(Math.max(...sample(world, 1200, energy)) - start).toBeLessThan(0.005 * 0.5 * 500 ** 2);
  });
});

describe('a motor joint', () => {
  it.each([1, 4])('without a target holds its place on a base that turns at %f rad/s', (angularVel) => {
    const world = weightlessWorld();
    const b = world.add({ ...KINEMATIC, shapes: [], angularVel });
    const a = addBall(world, 200, 0, 10, { vel: vec(0, 200 * angularVel), angularVel, mass: 1 });
    world.addJoint({ type: 'motor', a, b, maxForce: 1e6, maxTorque: 1e6 });
    run(world, 1800);
    expectVec(b.toLocal(a.pos), vec(200, 0), 0.5);
  });

  it.each([0, 0.6, Math.PI / 4, 2])(
    'brakes a puck that slides at the angle %f within v² / 2a, along its line',
    (angle) => {
      const world = weightlessWorld();
      const way = vec(Math.cos(angle), Math.sin(angle));
      const puck = addBox(world, 0, 0, 40, 40, { mass: 2, vel: vec(600 * way.x, 600 * way.y), angularVel: 10 });
      const joint = world.addJoint({ type: 'motor', a: puck, maxForce: 1000, maxTorque: 8 * puck.inertia });
      run(world, 120, () => expect(length(joint.force)).toBeLessThan(1000.01));
      expectVec(puck.pos, vec(360 * way.x, 360 * way.y), 3);
      expectWithinPercent(joint.angle, 100 / 16, 1);
      expect(puck.sleeping).toBe(true);
    },
  );

  it.each([
    [0, 1000],
    [GRAVITY, 3000],
    [-GRAVITY, 3000],
    [GRAVITY, 1e9],
  ])('arrives in the least time with no overshoot, under the gravity %f with the force %f', (y, maxForce) => {
    const world = createWorld({ gravity: vec(0, y) });
    const box = addBox(world, 0, 0, 100, 100, { localCenterOfMass: vec(0, 0) });
    world.addJoint({ type: 'motor', a: box, maxForce, maxTorque: 1e5, target: { pos: vec(0, 400), angle: 2 } });
    const least = Math.sqrt(800 * (1 / (maxForce + y) + 1 / (maxForce - y)));
    run(world, Math.ceil((1.02 * least) / DT) + 3, () => expect(box.pos.y).toBeLessThan(400.5));
    expectVec(box.pos, vec(0, 400), 0.5);
    run(world, 120, () => expect(box.angle).toBeLessThan(2.01));
    expectNear(box.angle, 2, 0.001);
    expect(box.sleeping).toBe(true);
  });

  it('holds a weight just within its force, and drops one just beyond', () => {
    const world = createWorld({ gravity: vec(600, 800) });
    const [held, dropped] = [1030, 970].map((maxForce, i) => {
      const a = addBox(world, 0, 500 * i, 100, 100);
      world.addJoint({ type: 'motor', a, maxForce, maxTorque: 0 });
      return a;
    });
    run(world, 60);
    expectNear(length(held.vel), 0, 0.01);
    expectNear(length(dropped.vel), 30, 6);
  });

  it('keeps its pose in the frame of a body that turns, and pushes back on that', () => {
    const world = weightlessWorld();
    const [base, hand] = [
      addBox(world, 0, 0, 100, 100, { mass: 10, angularVel: 1 }),
      addBox(world, 100, 100, 20, 20, { mass: 1, localCenterOfMass: vec(5, 0) }),
    ];
    world.addJoint({
      type: 'motor',
      a: hand,
      b: base,
      maxForce: 3000,
      maxTorque: 1e4,
      target: { pos: vec(150, 0), angle: 1 },
    });
    run(world, 240);
    expectVec(base.toLocal(hand.pos), vec(150, 0), 0.5);
    expectNear(Math.sin(hand.angle - base.angle - 1), 0, 0.01);
    expectVec(vec(10 * base.vel.x + hand.vel.x, 10 * base.vel.y + hand.vel.y), ZERO, 0.05);
  });

  it.each([10, 100, 1e3, 6e3, 2e4, 1e7])('stops at a wall, with %f times the weight', (weights) => {
    const world = createWorld();
    addBox(world, 0, 5, 900, 10, STATIC);
    const a = addBox(world, 0, -200, 40, 40);
    const maxForce = weights * a.mass * GRAVITY;
    const joint = world.addJoint({
      type: 'motor',
      a,
      maxForce,
      maxTorque: 1e6,
      target: { pos: vec(0, 900), angle: 0 },
    });
    run(world, 120, () => {
      expect(a.pos.y).toBeLessThan(-15);
      expect(length(joint.force)).toBeLessThan(1.001 * maxForce);
    });
    expectNear(a.pos.y, -20, 2);
  });
});

describe('a distance joint with a motor', () => {
  function addCrane(world: World, speed: number, strength?: number, isWinch = true) {
    const load = addBox(world, 0, 300, 40, 40, { mass: 5 });
    const limits = isWinch ? { min: 100, max: 500 } : undefined;
    return {
      load,
      rope: world.addJoint({
        type: 'distance',
        a: load,
        anchorA: load.pos,
        anchorB: ZERO,
        limits,
        motor: { speed, strength },
      }),
    };
  }

  it.each([
    [-100, 100],
    [100, 500],
  ])('reels at %f px/s, and stops and sleeps at the limit %f', (speed, end) => {
    const world = createWorld();
    const { load, rope } = addCrane(world, speed);
    run(world, 60);
    expectNear(load.vel.y, speed, 0.1);
    expectNear(rope.length, 300 + speed, 0.1);
    runUntil(world, 200, () => load.sleeping);
    expectNear(load.pos.y, end, 0.2);
  });

  it('is dragged out by a load above its strength', () => {
    const world = createWorld();
    const { load, rope } = addCrane(world, -50, 0.9 * 5 * GRAVITY);
    run(world, 60);
    expectWithinPercent(load.vel.y, 0.1 * GRAVITY, 1);
    expectNear(rope.length, load.pos.y, 0.1);
    run(world, 180);
    expectNear(load.pos.y, 500, 0.5);
  });

  it('keeps its length, and adds no energy, while its load swings for a minute', () => {
    const world = createWorld(AWAKE);
    const { load } = addCrane(world, 0);
    load.vel = vec(500, 0);
    run(world, 3600, () => {
      expectNear(length(load.pos), 300, 0.3);
      expect(length(load.vel)).toBeLessThan(503);
    });
  });

  it.each([true, false])('pushes only if it has no limits (winch: %s)', (isWinch) => {
    const world = weightlessWorld();
    const { load, rope } = addCrane(world, 100, undefined, isWinch);
    run(world, 60);
    expectNear(load.pos.y, isWinch ? 300 : 400, 0.2);
    expectNear(rope.length, 400, 0.1);
  });

  it('takes up its slack before it lifts', () => {
    const world = createWorld();
    addBox(world, 0, 340, 200, 40, STATIC);
    const { load, rope } = addCrane(world, -100);
    rope.length = 400;
    run(world, 55, () => expectNear(load.pos.y, 300, 0.2));
    run(world, 65);
    expectNear(distance(load.pos, ZERO), 200, 0.5);
  });
});

it('a beam snaps under the torque of its load, and the event tells where and how hard', () => {
  const world = createWorld();
  const breaks = record(world, 'jointBreak');
  const [weak, strong] = [0.9, 1.2].map((share, i) => {
    const a = addBox(world, 100, -300 * i, 200, 10, { mass: 2 });
    return world.addJoint({
      type: 'weld',
      a,
      anchor: vec(0, -300 * i),
      breakTorque: share * 200 * GRAVITY,
      id: `weld ${i}`,
      data: i,
    });
  });
  run(world, 60);
  expect([only(breaks).joint, weak.id, weak.data, world.getJoint('weld 0'), world.getJoint('weld 1')]).toEqual([
    weak,
    'weld 0',
    0,
    undefined,
    strong,
  ]);
  expectVec(breaks[0].point, ZERO, 0.1);
  expectWithinPercent(breaks[0].torque, -200 * GRAVITY, 10);
  expectWithinPercent(breaks[0].force.y, -2 * GRAVITY, 10);
});

it('a joint’s axis turns with its b, and `collide` applies at once', () => {
  const world = weightlessWorld();
  const [b, a] = [addBox(world, 0, 0, 100, 100, KINEMATIC), addBox(world, 80, 0, 100, 100)];
  const joint = world.addJoint({ type: 'prismatic', a, b, anchor: ZERO, axis: RIGHT });
  b.teleport(ZERO, Math.PI / 2);
  expectVec(joint.axis, vec(0, 1), 1e-6);
  run(world, 30);
  expectNear(joint.translation, 0, 1e-3);
  joint.collide = true;
  run(world, 60);
  expectNear(joint.translation, 20, 1);
  joint.collide = false;
  expect(a.touching()).toEqual([]);
});

it.each([0, 20, 70])('a rod that is shortened pulls nothing through a thin wall %f px away', (gap) => {
  for (const cuts of [1, 100]) {
    const world = createWorld();
    addBox(world, 0, 198, 3000, 4, STATIC);
    const a = addBall(world, 0, 210 + gap, 10);
    const rod = world.addJoint({ type: 'distance', a, anchorA: a.pos, anchorB: ZERO });
    run(world, 200, (step) => {
      if (step < cuts) rod.length -= 200 / cuts;
      expect(a.pos.y).toBeGreaterThan(200);
    });
  }
});
