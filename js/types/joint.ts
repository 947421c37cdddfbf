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
  /** In radians a second, clockwise; on a prismatic or distance joint, pixels a second. 0 makes it a brake. */
  speed: number;
  /**
   * The greatest torque, or force on a prismatic or distance joint. The default reaches the speed within a step under its load,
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
  /** A name for `world.getJoint`, unique among the world's joints. One is made up if it is left out. */
  id?: string;
  /** Anything of yours. carom only keeps it. */
  data?: unknown;
  /** The body whose motion, relative to `b`, the joint measures and drives. */
  a: Body;
  /** The other body. Without it, `a` is joined to the world. */
  b?: Body;
  /** Whether the two bodies still collide with each other. Default false. */
  collide?: boolean;
  /** A greater force removes the joint and sends `jointBreak`. Default `Infinity`. */
  breakForce?: number;
  /** The same for the size of its `torque`. Default `Infinity`. */
  breakTorque?: number;
}

/**
 * From now on the first joint moves `-ratio` times as far as the second, with no drift, and load passes both ways. Its
 * `a` and `b` are their `a`s, which do not collide, and it goes when either joint does.
 */
export interface GearDef extends Omit<JointOptions, 'a' | 'b' | 'collide'> {
  /** Couples two joints. */
  type: 'gear';
  /** It takes the `angle` of a revolute or wheel joint, and the `translation` of a prismatic one. */
  joints: readonly [Joint, Joint];
  /** Not 0. */
  ratio: number;
}

/** A rope from `a` over two fixed points to `b`, which can go slack. Each end stops just short of its fixed point. */
export interface PulleyDef extends JointOptions {
  /** Hangs two bodies from one rope. */
  type: 'pulley';
  /** The body on its other end. */
  b: Body;
  /** Its end on `a`. */
  anchorA: Vec2;
  /** Its end on `b`. */
  anchorB: Vec2;
  /** The point that `a` hangs from. */
  overA: Vec2;
  /** The point that `b` hangs from. */
  overB: Vec2;
  /** The length on `a`'s side plus this times that on `b`'s stays within `length`, which starts as that sum. Default 1. */
  ratio?: number;
}

/** Drives `a` to a pose, as fast as it can while braking in time. With no target it only brakes: top-down friction. */
export interface MotorJointDef extends JointOptions {
  /** Drives or brakes a whole body. */
  type: 'motor';
  /** The greatest length of its force, which acts at `a`'s centre of mass. */
  maxForce: number;
  /** Its greatest torque. */
  maxTorque: number;
  /** The `pos` and `angle` that `a` is to have, in the frame of `b` or of the world. */
  target?: { pos: Vec2; angle: number };
}

/**
 * A new joint. Anchors and axes are in world coordinates, and angle and travel count from the present pose. On a soft
 * body it holds the nearest part of the outline.
 */
export type JointDef =
  | GearDef
  | PulleyDef
  | MotorJointDef
  | (JointOptions &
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
            /** Pays it out, if positive, or reels it in. With limits it is a winch, which only pulls. Not with a spring. */
            motor?: Motor;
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
      ));

/** A joint in a world. A write takes effect at once and wakes its bodies. Numbers are kept as 32-bit floats. */
export interface Joint<Data = unknown> {
  /** Its name for `world.getJoint`. */
  readonly id: string;
  /** Anything of yours. */
  data: unknown;
  /** What sort of joint it is. */
  readonly type: JointDef['type'];
  /** The body whose motion it measures and drives. */
  readonly a: Body<Data>;
  /** The other body, or `undefined` if `a` is joined to the world or its bounds. */
  readonly b: Body<Data> | undefined;
  /** A copy of where it holds `a` now, in world coordinates. */
  readonly anchorA: Readonly<Vec2>;
  /** A copy of where it holds `b`, or the world, now. */
  readonly anchorB: Readonly<Vec2>;
  /** A copy of the axis of a prismatic or wheel joint, in world coordinates. */
  readonly axis: Readonly<Vec2> | undefined;
  /** The point that a pulley's `a` hangs from. */
  readonly overA: Readonly<Vec2> | undefined;
  /** The point that a pulley's `b` hangs from. */
  readonly overB: Readonly<Vec2> | undefined;
  /** The ratio of a gear or a pulley. */
  readonly ratio: number | undefined;
  /** How far `a` has turned relative to `b` since the joint was made, in radians, whole turns included. */
  readonly angle: number;
  /** How far `a` has travelled along the axis. For a distance joint or a pulley it is the present length; else 0. */
  readonly translation: number;
  /** A copy of the force that it put on `a` in the last step. */
  readonly force: Readonly<Vec2>;
  /** The torque that it put on `a` in the last step, apart from that of its force. */
  readonly torque: number;
  /** The set length of a distance joint or a pulley. Change it to reel in or out; a slack rope's `limits.max` follows it. */
  length: number | undefined;
  /** Its range. Frozen: assign a new value to change it, or `undefined` to take it away. */
  limits: Readonly<Limits> | undefined;
  /** Its motor. Frozen: assign a new value to change it, or `undefined` to take it away. */
  motor: Readonly<Motor> | undefined;
  /** Its spring. Frozen: assign a new value to change it, or `undefined` to take it away. */
  spring: Readonly<Spring> | undefined;
  /** Whether its two bodies still collide with each other. */
  collide: boolean;
  /** The force that breaks it, or `Infinity`. */
  breakForce: number;
  /** The torque that breaks it, or `Infinity`. */
  breakTorque: number;
  /** A motor joint's target. Frozen: assign a new value to change it, or `undefined` to have it only brake. */
  target: Readonly<{ pos: Vec2; angle: number }> | undefined;
  /** A motor joint's greatest force. */
  maxForce: number | undefined;
  /** A motor joint's greatest torque. */
  maxTorque: number | undefined;
  /** Whether it was removed, broke, or lost a body. It still tells `id`, `data`, `type`, `a` and `b`; all else throws. */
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
