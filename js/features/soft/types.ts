// The public types of soft bodies.

import type { Body } from '../../types/body.js';
import type { Vec2 } from '../../types/geometry.js';
import type { ShapeOptions } from '../../types/shape.js';

/** Everything about a new soft body but its outline. It cannot be a sensor or one-way. */
export interface SoftBodyOptions<Data = unknown> extends ShapeOptions {
  /** A name for `world.get`, unique in the world. One is made up if it is left out. */
  id?: string;
  /** Bodies with the same group neither collide with nor sense each other. */
  group?: string;
  /** Anything of yours. */
  data?: Data | undefined;
  /** Where the origin of its outline goes. From then on, its `pos` is its centroid. */
  pos: Vec2;
  /** Pixels a second. */
  vel?: Vec2;
  /** Takes the place of density. */
  mass?: number;
  /** How many points its outline has, from 6 to 256. Default 24. A polygon keeps all its corners. */
  points?: number;
  /** From 0 to 1: how firmly it returns to its shape, whatever its size, mass or the step rate. Default 0.5. */
  stiffness?: number;
  /** From 0 to 1: how firmly it keeps its area. Default 0.8. */
  pressure?: number;
}

/** A new soft body: its options and exactly one kind of outline, which is its shape at rest. */
export type SoftBodyDef<Data = unknown> = SoftBodyOptions<Data> &
  (
    | {
        /** Makes it a round blob. */
        radius: number;
      }
    | {
        /** With `height`, makes it a block centred on `pos`. */
        width: number;
        /** With `width`, makes it a block centred on `pos`. */
        height: number;
      }
    | {
        /** Gives it any outline that does not cross itself, with these points relative to `pos`. */
        vertices: readonly Vec2[];
      }
  );

/**
 * A body that squashes and springs back. It takes part in contacts, events, queries, joints and drags as any body
 * does. Its `pos` is its centroid, and its `shapes` are its outline at rest. Setting its `shapes`, `scale`, `type` or
 * `fixedRotation` throws.
 */
export interface SoftBody<Data = unknown> extends Body<Data> {
  /** Tells it from a rigid body. */
  readonly kind: 'soft';
  /** A copy of the points of its outline now, in world coordinates. */
  outline(): Vec2[];
  /** The outline to draw, interpolated like `renderPos`. */
  renderOutline(): Vec2[];
}

declare module '../../types/body.js' {
  interface BodyOfKind<Data> {
    /** An outline that gives. */
    soft: SoftBody<Data>;
  }
}
