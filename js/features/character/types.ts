// The public types of movers and platformers.

import type { Body } from '../../types/body.js';
import type { BodyEvents, Unsubscribe } from '../../types/events.js';
import type { Tile, Vec2 } from '../../types/geometry.js';
import type { ShapeOptions } from '../../types/shape.js';

/** How a mover takes the ground. Default lengths are for a height of 24, and are scaled for any other. */
export interface MoverSettings {
  /** The steepest slope that it stands on, in radians. Default 50°. */
  maxSlope: number;
  /** The highest ledge that it walks onto. Default 4. */
  stepHeight: number;
  /** The deepest drop, beyond that of a slope, at which it stays on the ground. Default 4. */
  snapDistance: number;
  /** The heaviest load that it can push. Default: three times its own mass. */
  pushMass: number;
}

/** What new movers and platformers have in common. */
export interface CharacterDef<Data = unknown> extends ShapeOptions, Partial<MoverSettings> {
  /** A name for `world.get`, unique in the world. One is made up if it is left out. */
  id?: string;
  /** Bodies with the same group neither collide with nor sense each other. */
  group?: string;
  /** Its centre. */
  pos: Vec2;
  /** Takes the place of density. */
  mass?: number;
  /** Anything of yours, such as a sprite. */
  data?: Data | undefined;
}

/** A new mover: an upright box or a circle. */
export type MoverDef<Data = unknown> = CharacterDef<Data> & {
  /** Makes every direction alike: no ground, steps, snap or slopes. */
  topDown?: boolean;
} & (
    | {
        /** With `height`, makes it a box. */
        width: number;
        /** With `width`, makes it a box. */
        height: number;
      }
    | {
        /** Makes it a circle. */
        radius: number;
      }
  );

/**
 * A kinematic body that moves by `vel`, with no gravity, and slides along what it meets. After a step `vel` has lost
 * its blocked part. On the ground, `vel` is measured against that ground. It never turns, and setting its `angle`,
 * `type`, `shapes` or `scale` throws.
 */
export interface Mover<Data = unknown> extends Body<Data>, MoverSettings {
  /** Tells it from other bodies. */
  readonly kind: 'mover' | 'platformer';
  /** Whether it stands on something. */
  readonly grounded: boolean;
  /** What it stands on, with the normal out of that surface. */
  readonly ground: { body: Body<Data>; normal: Vec2; tile?: Tile } | null;
  /** -1 if it touches a wall on its left, 1 if on its right. */
  readonly wall: -1 | 0 | 1;
  /** Whether its head touches something. */
  readonly ceiling: boolean;
  /**
   * Changes its size with its feet in place, as in a crouch, or about its centre if it is top-down. Returns false,
   * and changes nothing, if there is no room. A circle must stay as wide as it is high.
   */
  resize(width: number, height: number): boolean;
}

/** How a platformer runs and jumps. Default lengths, speeds and accelerations are for a height of 24, and are scaled. */
export interface PlatformerSettings {
  /** Its speed at full input. Default 180. */
  runSpeed: number;
  /** How fast it gains the speed that the input asks for. Default 2000; may be `Infinity`. */
  acceleration: number;
  /** How fast it loses any speed beyond that. Default 2000; may be `Infinity`. */
  deceleration: number;
  /** Multiplies `acceleration` and `deceleration` in the air. Default 0.65. */
  airControl: number;
  /** How high it jumps with the button held. This and `jumpTime` set its own gravity. Default 56. */
  jumpHeight: number;
  /** Seconds to the top of a full jump. Default 0.36. */
  jumpTime: number;
  /** Multiplies gravity while a jump rises with the button released. Default 2.5. */
  jumpCutGravity: number;
  /** Multiplies gravity while it falls. Default 1.5. */
  fallGravity: number;
  /** Its greatest speed of fall. Default 320; may be `Infinity`. */
  maxFallSpeed: number;
  /** Seconds after walking off a ledge in which it can still jump. Default 0.1. */
  coyoteTime: number;
  /** Seconds for which a press waits for a chance to jump. Default 0.1. */
  jumpBufferTime: number;
  /** Jumps in the air between two landings. Default 0. */
  airJumps: number;
  /** How far it is moved aside to clear a corner above its head. Default 4. */
  cornerCorrection: number;
  /** Whether it slides down walls and jumps off them. Default false. */
  wallJump: boolean;
  /** Its greatest speed of fall while it holds into a wall. Default 80. */
  wallSlideSpeed: number;
  /** Its speed away from a wall that it jumps off. Default 260. */
  wallJumpSpeed: number;
}

/** A new platformer. */
export interface PlatformerDef<Data = unknown> extends CharacterDef<Data>, Partial<PlatformerSettings> {
  /** The width of its box. */
  width: number;
  /** The height of its box. The defaults are scaled by this over 24. */
  height: number;
}

/** The events of a platformer, by name. */
export interface PlatformerEvents<Data = unknown> extends BodyEvents<Data> {
  /** It took off: from the ground, just after leaving it, from the air or from a wall. */
  jump: { kind: 'ground' | 'coyote' | 'air' | 'wall' };
  /** It came down on the ground at this speed. */
  land: { speed: number };
  /** It left the ground, by a jump or otherwise. */
  leaveGround: object;
  /** Its head stopped it from rising. */
  hitCeiling: { body: Body<Data>; tile?: Tile };
  /** It has been squeezed and has no way out. */
  crush: object;
}

/** A mover that runs and jumps, under a gravity of its own times `gravityScale`. */
export interface Platformer<Data = unknown> extends Mover<Data>, PlatformerSettings {
  /** Tells it from other bodies. */
  readonly kind: 'platformer';
  /** What the player holds. A press and release between two steps still counts. */
  readonly input: {
    /** From -1 for left to 1 for right. */
    move: number;
    /** Held for longer, it jumps higher. */
    jump: boolean;
    /** With `jump`, drops through a one-way platform. */
    down: boolean;
  };
  /** Listens for this platformer's events. The rules are those of `world.on`. */
  on<K extends keyof PlatformerEvents>(type: K, handler: (event: PlatformerEvents<Data>[K]) => void): Unsubscribe;
}

declare module '../../types/body.js' {
  interface BodyOfKind<Data> {
    /** A box or a circle that moves by sweeps, or a platformer. */
    mover: Mover<Data>;
    /** A mover that runs and jumps. */
    platformer: Platformer<Data>;
  }
}
