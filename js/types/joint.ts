// The public types of joints and drags.

import type { Body } from './body.js';
import type { Vec2 } from './geometry.js';

/** Makes a joint springy. It feels the same whatever the masses are. */
export interface Spring {
  /** How many times a second it would swing without damping. */
  frequency: number;
  /** 0 swings forever, and 1 comes to rest soonest without overshooting. Default 0.7. */
  dampingRatio?: number;
  /** The angle or travel at which it rests. Default 0. A distance joint rests at its `length` instead. */
  target?: number;
}

/** Drives a joint at a steady speed. */
export interface Motor {
  /** In radians a second, clockwise; on a prismatic joint, pixels a second along the axis. 0 makes it a brake. */
  speed: number;
  /**
   * The greatest torque, or force on a prismatic joint. The default reaches the speed within a step under its load,
   * and still stalls at a limit or against a static body.
   */
  strength?: number;
}

/** The range of a joint's angle, travel or length. */
export interface Limits {
  /** The least. */
  min: number;
  /** The greatest, which is at least `min`. */
  max: number;
}

/** What every type of joint takes. */
export interface JointOptions {
  /** The body whose motion, relative to `b`, the joint measures and drives. */
  a: Body;
  /** The other body. Without it, `a` is joined to the world. */
  b?: Body;
  /** Whether the two bodies still collide with each other. Default false. */
  collide?: boolean;
  /** A greater force removes the joint and sends `jointBreak`. Default `Infinity`. */
  breakForce?: number;
}

/**
 * A new joint. Anchors and axes are in world coordinates, and angle and travel count from the present pose. On a soft
 * body it holds the nearest part of the outline.
 */
export type JointDef = JointOptions &
  (
    | {
        /** A hinge. */
        type: 'revolute';
        /** The point that the bodies turn about. */
        anchor: Vec2;
        /** The range of the angle. */
        limits?: Limits;
        /** Turns it. */
        motor?: Motor;
        /** Pulls it toward an angle. */
        spring?: Spring;
      }
    | {
        /** A slider, which does not turn. */
        type: 'prismatic';
        /** The point at which the bodies are joined. */
        anchor: Vec2;
        /** The direction of travel, of any length but zero. */
        axis: Vec2;
        /** The range of the travel. */
        limits?: Limits;
        /** Drives it along the axis. */
        motor?: Motor;
        /** Pulls it toward a place on the axis. */
        spring?: Spring;
      }
    | {
        /** An axle on a suspension: the wheel `a` turns, and slides along the axis. */
        type: 'wheel';
        /** The axle. */
        anchor: Vec2;
        /** The direction of the suspension, of any length but zero. */
        axis: Vec2;
        /** The range of the travel. */
        limits?: Limits;
        /** Turns the wheel. */
        motor?: Motor;
        /** The suspension. */
        spring?: Spring;
      }
    | {
        /** A rod between two points. With a spring it stretches; with limits and no spring it is a slack rope. */
        type: 'distance';
        /** Its end on `a`. */
        anchorA: Vec2;
        /** Its end on `b`, or on the world. */
        anchorB: Vec2;
        /** The length that it keeps, or at which its spring rests. Default: the distance between the anchors. */
        length?: number;
        /** The shortest and the longest that it may be. */
        limits?: Limits;
        /** Pulls it toward `length`. */
        spring?: Spring;
      }
    | {
        /** Holds the bodies together as one. */
        type: 'weld';
        /** The point at which the bodies are joined. */
        anchor: Vec2;
        /** Lets it bend about the anchor. */
        spring?: Spring;
      }
  );

/** A joint in a world. A write takes effect at once and wakes its bodies. Numbers are kept as 32-bit floats. */
export interface Joint {
  /** What sort of joint it is. */
  readonly type: JointDef['type'];
  /** The body whose motion it measures and drives. */
  readonly a: Body;
  /** The other body, or `undefined` if `a` is joined to the world or its bounds. */
  readonly b: Body | undefined;
  /** A copy of where it holds `a` now, in world coordinates. */
  readonly anchorA: Readonly<Vec2>;
  /** A copy of where it holds `b`, or the world, now. */
  readonly anchorB: Readonly<Vec2>;
  /** How far `a` has turned relative to `b` since the joint was made, in radians, whole turns included. */
  readonly angle: number;
  /** How far `a` has travelled along the axis. For a distance joint it is the present length; for a hinge or weld, 0. */
  readonly translation: number;
  /** A copy of the force that it put on `a` in the last step. */
  readonly force: Readonly<Vec2>;
  /** The torque that it put on `a` in the last step, apart from that of its force. */
  readonly torque: number;
  /** A distance joint's set length. Change it to reel in or out; a slack rope's `limits.max` follows it. */
  length: number | undefined;
  /** Its range. Frozen: assign a new value to change it, or `undefined` to take it away. */
  limits: Readonly<Limits> | undefined;
  /** Its motor. Frozen: assign a new value to change it, or `undefined` to take it away. */
  motor: Readonly<Motor> | undefined;
  /** Its spring. Frozen: assign a new value to change it, or `undefined` to take it away. */
  spring: Readonly<Spring> | undefined;
  /** Whether it was removed, broke, or lost a body. It still tells its `type`, `a` and `b`. Anything else throws. */
  readonly removed: boolean;

  /** Takes it out of the world, and wakes its bodies. Safe to call again. */
  remove(): void;
}

/** A hold on a body, as of a finger or a mouse. It ends when it is released or its body is removed. */
export interface Drag {
  /** Where the grabbed point is pulled to. Live, like a body's `pos`. Using it after the drag has ended throws. */
  target: Vec2;
  /** Lets go. Safe to call again, and after the body has been removed. */
  release(): void;
}
