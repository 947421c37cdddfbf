/** Scene builders and assertions. Pixels, y down, 60 steps a second, default settings. */

import { type Body, type BodyOptions, CaromError, type Vec2, World, type WorldEvents, type WorldOptions } from 'carom';
import { expect, onTestFinished } from 'vitest';

export const GRAVITY = 980;
export const DT = 1 / 60;
export const ZERO = { x: 0, y: 0 } as const;
export const STATIC = { type: 'static' } as const;
export const KINEMATIC = { type: 'kinematic' } as const;
export const ELASTIC = { restitution: 1, friction: 0 } as const;

export const vec = (x: number, y: number): Vec2 => ({ x, y });
export const polygon = (...points: [number, number][]): Vec2[] => points.map(([x, y]) => ({ x, y }));
export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
export const length = (v: Vec2): number => Math.hypot(v.x, v.y);
export const distance = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);
export const ids = (bodies: readonly Body[]): string[] => bodies.map((body) => body.id).sort();

export function rotate({ x, y }: Vec2, angle: number): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

/** Uniform numbers in [min, max), the same on every run. */
export function seededRandom(seed: number): (min: number, max: number) => number {
  let state = seed;
  return (min, max) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return min + (state / 2 ** 32) * (max - min);
  };
}

/** A world that is destroyed when the running test ends. */
export function createWorld(options?: WorldOptions): World {
  const world = new World(options);
  onTestFinished(() => world.destroy());
  return world;
}

export function weightlessWorld(options?: WorldOptions): World {
  return createWorld({ gravity: ZERO, ...options });
}

export function addBall(world: World, x: number, y: number, radius: number, options?: BodyOptions): Body {
  return world.add({ pos: { x, y }, radius, ...options });
}

/** `x` and `y` are the centre. */
export function addBox(world: World, x: number, y: number, width: number, height: number, options?: BodyOptions): Body {
  return world.add({ pos: { x, y }, width, height, ...options });
}

/** Static ground from x = -5000 to 5000, with its top at y = 500. */
export function addFloor(world: World, options?: BodyOptions): Body {
  return addBox(world, 0, 550, 10000, 100, { id: 'floor', ...STATIC, ...options });
}

/** Static ground from x = -20,000 to 20,000, with its top at y = 0. */
export function addGround(world: World, options?: BodyOptions): Body {
  return addBox(world, 0, 50, 40000, 100, { ...STATIC, ...options });
}

/** Four static walls around the area from (0, 0) to (width, height). */
export function addRoom(world: World, width: number, height: number, options?: BodyOptions): void {
  const wall = { ...STATIC, ...options };
  addBox(world, width / 2, -25, width + 100, 50, wall);
  addBox(world, width / 2, height + 25, width + 100, 50, wall);
  addBox(world, -25, height / 2, 50, height + 100, wall);
  addBox(world, width + 25, height / 2, 50, height + 100, wall);
}

/** A static slope whose surface passes through the origin and descends toward +x. */
export function addSlope(world: World, angle: number, options?: BodyOptions): Body {
  return world.add({ ...STATIC, pos: rotate(vec(0, 50), angle), angle, width: 6000, height: 100, ...options });
}

/** Square boxes, bottom first, standing on a surface at y = `base`. */
export function addStack(world: World, count: number, size: number, base: number, options?: BodyOptions): Body[] {
  return range(count).map((i) => addBox(world, 0, base - size * (i + 0.5), size, size, options));
}

/** A pyramid of square boxes, `count` wide and bottom row first, standing on a surface at y = `base`. */
export function addPyramid(world: World, count: number, size: number, base: number): Body[] {
  return range(count).flatMap((row) =>
    range(count - row).map((i) =>
      addBox(world, size * (i - (count - row - 1) / 2), base - size * (row + 0.5), size, size),
    ),
  );
}

/** Runs `steps` steps and calls `afterEach` with the number of each, counted from 1. */
export function run(world: World, steps: number, afterEach?: (step: number) => void): void {
  for (let step = 1; step <= steps; step++) {
    world.step();
    afterEach?.(step);
  }
}

export function runUntil(world: World, maxSteps: number, done: () => boolean): void {
  for (let step = 0; step < maxSteps && !done(); step++) world.step();
  expect(done(), `${done} within ${maxSteps} steps`).toBe(true);
}

/** A list that fills with the world's events of one type. */
export function record<K extends keyof WorldEvents>(world: World, type: K): WorldEvents[K][] {
  const events: WorldEvents[K][] = [];
  world.on(type, (event) => events.push(event));
  return events;
}

export function at<T>(list: readonly T[], index: number): T {
  const item = list.at(index);
  if (item === undefined) throw new Error(`no item ${index} in a list of ${list.length}`);
  return item;
}

/** Asserts that the list has exactly one item, and returns it. */
export function only<T>(list: readonly T[]): T {
  expect(list.length, 'number of items').toBe(1);
  return at(list, 0);
}

/** Asserts that the action throws a CaromError, and returns it. */
export function errorFrom(action: () => unknown): CaromError {
  try {
    action();
  } catch (error) {
    if (error instanceof CaromError) return error;
    throw error;
  }
  throw new Error(`${action} did not throw`);
}

export function expectNear(actual: number | undefined, expected: number, tolerance: number, label = 'value'): void {
  const error = Math.abs((actual ?? Number.NaN) - expected);
  expect(error, `${label} is ${actual}, not ${expected} ± ${tolerance}`).toBeLessThanOrEqual(tolerance);
}

export function expectWithinPercent(actual: number, expected: number, percent: number, label?: string): void {
  expectNear(actual, expected, (Math.abs(expected) * percent) / 100, label);
}

export function expectVec(actual: Vec2 | undefined, expected: Vec2, tolerance: number, label = 'vector'): void {
  expectNear(actual?.x, expected.x, tolerance, `${label}.x`);
  expectNear(actual?.y, expected.y, tolerance, `${label}.y`);
}
