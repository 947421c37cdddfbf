/** Measurements that the tests of joints, ropes and ragdolls share. */

import type { Body, BodyOptions, Joint, Vec2, World } from 'carom';
import { expect } from 'vitest';
import { addBox, at, DT, distance, rotate, run, vec } from './support.js';

export const RIGHT = { x: 1, y: 0 } as const;
export const DOWN = { x: 0, y: 1 } as const;
export const AWAKE = { sleep: false } as const;

/** A level bar, 100 by 10, with the middle of its left end at the origin. */
export function addBar(world: World, options?: BodyOptions): Body {
  return addBox(world, 50, 0, 100, 10, options);
}

export const inertiaAbout = (body: Body, pivot: Vec2): number =>
  body.inertia + body.mass * distance(body.centerOfMass, pivot) ** 2;

export const anchorGap = (joint: Joint): number => distance(joint.anchorA, joint.anchorB);

/** A point of the world in a body's frame. */
export const toLocal = ({ pos, angle }: Body, point: Vec2): Vec2 =>
  rotate(vec(point.x - pos.x, point.y - pos.y), -angle);

/** The value after each of `steps` steps. */
export function sample(world: World, steps: number, read: () => number): number[] {
  const values: number[] = [];
  run(world, steps, () => values.push(read()));
  return values;
}

/** The mean time between the upward zero crossings of a value that was sampled after each step. */
export function periodOf(values: readonly number[], dt = DT): number {
  const crossings = values.flatMap((value, i) => {
    const next = values[i + 1];
    return value < 0 && next >= 0 ? [i + value / (value - next)] : [];
  });
  expect(crossings.length, 'upward zero crossings').toBeGreaterThanOrEqual(2);
  return (dt * (at(crossings, -1) - at(crossings, 0))) / (crossings.length - 1);
}
