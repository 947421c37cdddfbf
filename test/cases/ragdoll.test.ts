import type { Body, Ragdoll } from 'carom';
import { describe, expect, it } from 'vitest';
import { anchorGap } from './joint-support.js';
import {
  addBox,
  addFloor,
  addGround,
  createWorld,
  expectNear,
  expectVec,
  expectWithinPercent,
  radians,
  range,
  run,
  runUntil,
  STATIC,
  vec,
} from './support.js';

const partsOf = (ragdoll: Ragdoll): Body[] => Object.values(ragdoll.parts);
const massOf = (bodies: Body[]): number => bodies.reduce((sum, body) => sum + body.mass, 0);
const topOf = ({ aabb }: Body): number => aabb.y;
const bottomOf = ({ aabb }: Body): number => aabb.y + aabb.height;

function expectWhole({ joints }: Ragdoll, height: number, step: number): void {
  for (const [i, joint] of joints.entries()) {
    const { min = Number.NaN, max = Number.NaN } = joint.limits ?? {};
    expectNear(joint.angle, (min + max) / 2, (max - min) / 2 + radians(10), `angle ${i} at step ${step}`);
    expectNear(anchorGap(joint), 0, 0.02 * height, `gap ${i} at step ${step}`);
  }
}

describe.each([40, 180, 900])('a ragdoll %i px tall', (height) => {
  it('stands on its feet with human proportions', () => {
    const ragdoll = createWorld().addRagdoll({ pos: vec(30, 500), height, mass: 70 });
    const { head, torso, pelvis, leftThigh, leftShin, leftForearm, rightThigh } = ragdoll.parts;
    const parts = partsOf(ragdoll);
    const share = (y: number) => (500 - y) / height;
    expect([parts.length, ragdoll.joints.length]).toEqual([11, 10]);
    expectNear(share(Math.max(...parts.map(bottomOf))), 0, 0.01, 'soles');
    expectNear(share(topOf(head)), 1, 0.01, 'crown');
    expectNear(head.aabb.height / height, 0.135, 0.025, 'head');
    expectNear(share(topOf(leftThigh)), 0.53, 0.06, 'hips');
    expectNear(share(topOf(leftShin)), 0.29, 0.05, 'knees');
    expectNear(share(bottomOf(leftForearm)), 0.42, 0.07, 'hands');
    expectNear(torso.pos.x, 30, 0.02 * height, 'x');
    expectWithinPercent(massOf(parts), 70, 0.1, 'mass');
    expectNear(massOf([torso, pelvis]) / 70, 0.47, 0.13, 'share of the trunk in the mass');
    expectWithinPercent(leftThigh.mass, rightThigh.mass, 0.1, 'mass of a thigh');
  });

  it.each([-1, 0.3, 2])('thrown at %d heights a second, keeps its limits, falls and sleeps', (speed) => {
    const world = createWorld();
    addBox(world, 0, 550, 40 * height, 100, STATIC);
    const ragdoll = world.addRagdoll({ pos: vec(0, 500 - height / 2), height, vel: vec(speed * height, 0) });
    run(world, 240, (step) => expectWhole(ragdoll, height, step));
    runUntil(world, 960, () => partsOf(ragdoll).every((part) => part.sleeping));
    // Its limits can hold it on its knees, which are 0.29 of its height from its soles.
    expect(topOf(ragdoll.parts.head)).toBeGreaterThan(500 - 0.71 * height);
    expect(Math.max(...partsOf(ragdoll).map(bottomOf))).toBeLessThan(501);
  });
});

describe('a ragdoll', () => {
  it('flies in one piece with the velocity that it was given', () => {
    const world = createWorld({ gravity: vec(0, 0) });
    const ragdoll = world.addRagdoll({ pos: vec(0, 0), height: 180, vel: vec(100, -50) });
    run(world, 60);
    for (const part of partsOf(ragdoll)) expectVec(part.vel, vec(100, -50), 0.1, 'vel');
  });

  it.each(range(10))('that is small holds together on a hard landing, in throw %i', (i) => {
    const world = createWorld();
    addGround(world);
    const { joints } = world.addRagdoll({ pos: vec(0, -100 - 2 * i), height: 40, vel: vec(100 * i, 1200) });
    run(world, 90, (step) =>
      expect(Math.max(...joints.map(anchorGap)), `gap at step ${step}`).toBeLessThanOrEqual(1.2),
    );
  });

  it('tumbles down stairs in one piece, and sleeps', () => {
    const world = createWorld();
    addFloor(world);
    for (const i of range(10)) addBox(world, 30 * i - 100, 215 + 30 * i, 200, 30, STATIC);
    const ragdoll = world.addRagdoll({ pos: vec(-10, 200), height: 160, vel: vec(300, 0) });
    run(world, 300, (step) => expectWhole(ragdoll, 160, step));
    runUntil(world, 900, () => partsOf(ragdoll).every((part) => part.sleeping));
    expect(ragdoll.parts.pelvis.pos.y).toBeGreaterThan(300);
  });

  it('collides with other ragdolls, and the heap sleeps', () => {
    const world = createWorld({ bounds: { x: -120, y: -2000, width: 240, height: 2500 } });
    const ragdolls = range(8).map((i) =>
      world.addRagdoll({ pos: vec(20 * (i % 3), 480 - 200 * i), height: 180, vel: vec(i % 2 ? 60 : -60, 0) }),
    );
    runUntil(world, 1800, () => world.bodies.every((body) => body.sleeping));
    for (const ragdoll of ragdolls) expectWhole(ragdoll, 180, world.stepCount);
    expect(Math.min(...ragdolls.map(({ parts }) => parts.torso.pos.y))).toBeLessThan(420);
  });

  it('is removed whole', () => {
    const world = createWorld();
    world.addRagdoll({ pos: vec(0, 0), height: 180 }).remove();
    expect([world.bodies.length, world.joints.length]).toEqual([0, 0]);
  });
});
