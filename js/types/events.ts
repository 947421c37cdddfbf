// The public types of events.

import type { Body, BodyDef } from './body.js';
import type { Tile, Vec2 } from './geometry.js';
import type { Joint } from './joint.js';

/** Ends the subscription or loop that returned it. Safe to call again. */
export type Unsubscribe = () => void;

/** Two bodies in contact. */
export interface ContactEvent<Data = unknown> {
  /** One body. In a body's own listener, and in its `contacts()`, it is that body. */
  a: Body<Data>;
  /** The other body. */
  b: Body<Data>;
  /** The index in `a.shapes` of the shape that touches. */
  shapeA: number;
  /** The index in `b.shapes` of the shape that touches. */
  shapeB: number;
  /** The tile, if either body is a tile grid. That body's shape is then an index in its kind's shapes. */
  tile?: Tile;
  /** Where they touch, in world coordinates. */
  point: Vec2;
  /** The unit direction from `a` to `b`. */
  normal: Vec2;
  /** How fast they were closing just before the impact. */
  speed: number;
  /** How hard they pushed each other, in mass times pixels a second. */
  impulse: number;
}

/** A sensor and a body that overlaps it. */
export interface SensorEvent<Data = unknown> {
  /** In the world's listeners, the sensor's body. In a body's own, that body. */
  a: Body<Data>;
  /** The other body. */
  b: Body<Data>;
  /** The index of the sensor in its own body's `shapes`. */
  sensorShape: number;
  /** The tile, if either body is a tile grid. Each sensor tile has its own enter and exit. */
  tile?: Tile;
}

/**
 * The events of a body, by name. Every begin gets one end and every enter one exit, even if a body is removed in
 * between. Falling asleep ends nothing.
 */
export interface BodyEvents<Data = unknown> {
  /** Two bodies, one of them dynamic or a mover, really touch. There is one contact per pair, whatever their shapes. */
  contactBegin: ContactEvent<Data>;
  /** Two bodies no longer touch. Either may have been removed. */
  contactEnd: { a: Body<Data>; b: Body<Data> };
  /** An impact faster than 1 m/s, even between bodies that already touched. For sound and damage. */
  hit: ContactEvent<Data>;
  /**
   * In place of a `hit`: `a` passed its `breakImpulse` and has been removed, and `b` struck it. `def` was its `toJSON()`,
   * for debris. It goes to the world's listeners and to `a`'s.
   */
  bodyBreak: ContactEvent<Data> & { def: BodyDef<Data> };
  /** A body starts to overlap a sensor shape. */
  sensorEnter: SensorEvent<Data>;
  /** A body no longer overlaps a sensor shape. Either body may have been removed. */
  sensorExit: SensorEvent<Data>;
}

/** The events of a world, by name: those of all its bodies, and its own. */
export interface WorldEvents<Data = unknown> extends BodyEvents<Data> {
  /** A step of `dt` seconds is about to run. Forces and input applied here do not depend on the frame rate. */
  beforeStep: { dt: number };
  /** A step of `dt` seconds has run, and its other events have been delivered. */
  afterStep: { dt: number };
  /** A joint passed its `breakForce` or `breakTorque` and has been removed, with its last `anchorA` and that load. */
  jointBreak: { joint: Joint<Data>; point: Vec2; force: Vec2; torque: number };
  /** A body flew past the coordinate limit, and has been disabled. */
  escape: { body: Body<Data> };
}
