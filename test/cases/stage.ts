/** One scene at other scales, step rates and distances from the origin. A stage takes and gives default pixels. */

import type { Body, BodyDef, Joint, JointDef, TileGrid, TileGridDef, Vec2, World } from 'carom';
import { expect } from 'vitest';
import { createWorld, GRAVITY, range, rotate, run, vec, ZERO } from './support.js';

export interface Setting {
  name: string;
  pixelsPerMeter?: number;
  stepRate?: number;
  /** Where the scene's own origin is, in default pixels. */
  origin?: Vec2;
}

export const DEFAULTS: Setting = { name: 'by default' };
/** Those in which a float resolves even very slow motion. */
export const NEAR_SETTINGS: Setting[] = [
  DEFAULTS,
  { name: 'in metres', pixelsPerMeter: 1 },
  { name: 'at 1,000 px a metre', pixelsPerMeter: 1000 },
  { name: 'at 30 steps a second', stepRate: 30 },
  { name: 'at 144 steps a second', stepRate: 144 },
];
export const SETTINGS: Setting[] = [...NEAR_SETTINGS, { name: '1 km out', origin: vec(100_000, -60_000) }];

/** The keys of definitions under which every number is a length or a speed, and those that hold a point of the world. */
const LENGTHS = 'radius width height vertices offset from to vel surfaceSpeed tileSize'.split(' ');
const POINTS = ['pos', 'anchor', 'anchorA', 'anchorB'];

export class Stage {
  readonly world: World;
  /** The world's length of one default pixel. */
  readonly unit: number;
  readonly stepRate: number;
  private readonly origin: Vec2;

  constructor({ pixelsPerMeter = 100, stepRate = 60, origin = ZERO }: Setting, gravity = GRAVITY) {
    [this.unit, this.stepRate, this.origin] = [pixelsPerMeter / 100, stepRate, origin];
    this.world = createWorld({ pixelsPerMeter, stepRate, gravity: vec(0, gravity * this.unit) });
  }

  add(def: BodyDef): Body {
    return this.world.add(this.convert({ pos: ZERO, ...def }));
  }

  addTileGrid(def: TileGridDef): TileGrid {
    return this.world.addTileGrid(this.convert({ pos: ZERO, ...def }));
  }

  /** Limits and motors are left as they are, since they may be angles. */
  addJoint(def: JointDef): Joint {
    return this.world.addJoint(this.convert(def));
  }

  toWorld({ x, y }: Vec2): Vec2 {
    return vec((this.origin.x + x) * this.unit, (this.origin.y + y) * this.unit);
  }

  pos({ pos }: Body): Vec2 {
    return vec(pos.x / this.unit - this.origin.x, pos.y / this.unit - this.origin.y);
  }

  speed({ vel }: Body): number {
    return Math.hypot(vel.x, vel.y) / this.unit;
  }

  /** The y of a body's lowest point. */
  bottom({ aabb }: Body): number {
    return (aabb.y + aabb.height) / this.unit - this.origin.y;
  }

  /** Calls `afterEach` with the time after each step. */
  run(seconds: number, afterEach?: (time: number) => void): void {
    run(this.world, Math.round(seconds * this.stepRate), (step) => afterEach?.(step / this.stepRate));
  }

  runUntil(seconds: number, done: () => boolean, label: string): void {
    for (let step = 0; step < seconds * this.stepRate && !done(); step++) this.world.step();
    expect(done(), `${label} within ${seconds} s`).toBe(true);
  }

  private convert<T extends object>(def: T): T {
    const entries = Object.entries(def).map(([key, value]) => {
      if (key === 'shapes') return [key, value.map((shape: object) => this.convert(shape))];
      if (POINTS.includes(key)) return [key, this.toWorld(value)];
      return [key, LENGTHS.includes(key) ? this.scale(value) : value];
    });
    return Object.fromEntries(entries);
  }

  private scale(value: number | Vec2 | Vec2[]): unknown {
    if (typeof value === 'number') return value * this.unit;
    return Array.isArray(value)
      ? value.map((point) => this.scale(point))
      : vec(value.x * this.unit, value.y * this.unit);
  }
}

/** Outlines of a given length and thickness, centred on the body. A ball has only the thickness. */
export const FORMS = {
  ball: (_length: number, thickness: number) => ({ radius: thickness / 2 }),
  box: (length: number, thickness: number) => ({ width: length, height: thickness }),
  capsule(length: number, thickness: number) {
    const end = (length - thickness) / 2;
    return { shapes: [{ type: 'capsule' as const, from: vec(-end, 0), to: vec(end, 0), radius: thickness / 2 }] };
  },
};

export const polyline = (vertices: Vec2[], loop = false) => ({
  shapes: [{ type: 'polyline' as const, vertices, loop }],
});

/** `pieces + 1` points of a circle about the origin, clockwise from +x. */
export const arc = (radius: number, angle: number, pieces: number): Vec2[] =>
  range(pieces + 1).map((i) => rotate(vec(radius, 0), (angle * i) / pieces));

/** Every way to take one item from each list. */
export function combinations<T extends unknown[]>(...lists: { [K in keyof T]: readonly T[K][] }): T[] {
  return lists.reduce<unknown[][]>(
    (heads, list) => heads.flatMap((head) => list.map((item) => [...head, item])),
    [[]],
  ) as T[];
}
