// The public types of ropes and ragdolls.

import type { Body } from '../../types/body.js';
import type { Vec2 } from '../../types/geometry.js';
import type { Joint } from '../../types/joint.js';
import type { ShapeOptions } from '../../types/shape.js';

/** A new rope. Its shape options are those of every link. */
export interface RopeDef extends ShapeOptions {
  /** Bodies with the same group neither collide with nor sense each other. */
  group?: string;
  /** Where it starts, in world coordinates. */
  from: Vec2;
  /** Where it ends. */
  to: Vec2;
  /** What its start is tied to; `'world'` pins it in place. Default: nothing. */
  fromBody?: Body | 'world';
  /** What its end is tied to; `'world'` pins it in place. Default: nothing. */
  toBody?: Body | 'world';
  /** Default: the distance between the ends. More makes it slack. */
  length?: number;
  /** How many bodies it is made of, up to 1,000. By default each is three times as long as thick, up to 64 of them. */
  links?: number;
  /** The full width of a link. Default 4 cm, which is 4 pixels at the default scale. */
  thickness?: number;
  /** Of the whole rope. Takes the place of density. */
  mass?: number;
  /** The tension at which any of its joints breaks. Default `Infinity`. */
  breakForce?: number;
}

/** A rope in a world. Remove one of its joints or links to cut it. */
export interface Rope<Data = unknown> {
  /** Its bodies, in order from `from`. Those that have been removed stay listed. */
  readonly links: readonly Body<Data>[];
  /** Its joints, the ties included, in order from `from`. Those that have been removed stay listed. */
  readonly joints: readonly Joint<Data>[];
  /** Removes what is left of it. Safe to call again. */
  remove(): void;
}

/** A new ragdoll, standing upright. Its shape options are those of every part. */
export interface RagdollDef extends ShapeOptions {
  /** Bodies with the same group neither collide with nor sense each other. */
  group?: string;
  /** The point between the soles of its feet. */
  pos: Vec2;
  /** From the soles to the top of the head. */
  height: number;
  /** Of the whole figure. Takes the place of density. */
  mass?: number;
  /** The velocity of every part. */
  vel?: Vec2;
}

/** The name of one of a ragdoll's bodies. */
export type RagdollPart =
  'head' | 'torso' | 'pelvis' | `${'left' | 'right'}${'UpperArm' | 'Forearm' | 'Thigh' | 'Shin'}`;

/** A ragdoll in a world. */
export interface Ragdoll<Data = unknown> {
  /** Its bodies, by name. Those that have been removed stay listed. */
  readonly parts: Readonly<Record<RagdollPart, Body<Data>>>;
  /** Its joints. Those that have been removed stay listed. */
  readonly joints: readonly Joint<Data>[];
  /** Removes what is left of it. Safe to call again. */
  remove(): void;
}
