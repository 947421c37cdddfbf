// The public types of a world's options, queries and snapshots.

import type { Body } from './body.js';
import type { Rect, Tile, Vec2 } from './geometry.js';
import type { Material, ShapeOptions } from './shape.js';

/** The settings of a new world. Lengths are in pixels, times in seconds and angles in radians, clockwise. */
export interface WorldOptions {
  /** Default 9.8 m/s² downward: `{ x: 0, y: 980 }` at the default scale. */
  gravity?: Vec2;
  /** Walls that keep dynamic bodies and movers in. A body that is outside them is brought back. */
  bounds?: Bounds;
  /** The scale of every tolerance, limit and default length. Default 100; use 1 to work in metres. */
  pixelsPerMeter?: number;
  /** How many fixed steps make a second. Default 60. */
  stepRate?: number;
  /** How many parts the solver cuts a step into. More makes stacks stiffer and steps slower. */
  subSteps?: number;
  /** Whether bodies at rest stop being simulated until something disturbs them. Default true. */
  sleep?: boolean;
  /** The first value of `world.timeScale`. Default 1. */
  timeScale?: number;
  /** The names of up to 31 collision layers besides `'default'`. Using any other name throws. */
  layers?: readonly string[];
}

/** The walls of a world. Events and hits show them as a static body with the id `'bounds'`. */
export interface Bounds extends Rect, Material, Pick<ShapeOptions, 'layer' | 'collidesWith'> {
  /** Which sides are walls; all four by default. A wall has no ends and no far side. */
  sides?: readonly ('left' | 'right' | 'top' | 'bottom')[];
}

/** How two bodies, or two layers, meet. What it leaves out is as it would be without it. */
export interface PairRule {
  /** `false` hides them from each other, and from each other's sensors. `true` lifts a layers' rule or a `group`. */
  collide?: boolean;
  /** The pair's, unmixed. */
  friction?: number;
  /** The pair's, unmixed. */
  restitution?: number;
}

/** A blast, for `world.explode`. */
export interface Explosion {
  /** Its centre. */
  pos: Vec2;
  /** How far it reaches. */
  radius: number;
  /**
   * A body gets the impulse `strength * width * (1 - distance / radius)` at its closest solid point, along the line from
   * `pos`. The width is its extent across that line. At 1, a default box of 100 px gains up to 100 px/s. A negative
   * value pulls.
   */
  strength: number;
  /** Whether a static or kinematic body that is no character spares what lies behind it. Default true. */
  shelter?: boolean;
  /** The layers of the bodies to push. Default: all. */
  layers?: readonly string[];
}

/** Narrows what a query can find. */
export interface QueryFilter {
  /** Only shapes on these layers. Default: all. */
  layers?: readonly string[];
  /** Bodies to pass over, such as the one that casts the ray. */
  exclude?: Body | readonly Body[];
  /** Whether sensors are found too. Default false. */
  sensors?: boolean;
}

/** Where a ray or a moving shape meets a body. */
export interface Hit<Data = unknown> {
  /** The body that was hit. */
  body: Body<Data>;
  /** The index in `body.shapes` of the shape that was hit. */
  shape: number;
  /** The tile, if the body is a tile grid. `shape` is then an index in its kind's shapes. */
  tile?: Tile;
  /** The point on its surface, in world coordinates. */
  point: Vec2;
  /** The unit direction out of that surface. */
  normal: Vec2;
  /** How far the ray or shape travelled. */
  distance: number;
}

/** A world's state at one moment, in memory. */
export interface Snapshot {
  /** About how much memory it holds. 0 once it has been destroyed. */
  readonly byteLength: number;
  /** Frees it; safe to call again. One that nothing refers to is freed in time, and so are those of a destroyed world. */
  destroy(): void;
}
