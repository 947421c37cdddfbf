// The handle on a joint, of any type.

import { INVALIDATE, REVALIDATE } from '../core/keys.js';
import { allowProxies, Reference, SELF } from '../core/proxies.js';
import type { WorldState } from '../core/world-state.js';
import { Field } from '../engine/abi.js';
import { wasm } from '../engine/instance.js';
import { CaromError } from '../error.js';
import { FOREIGN_JOINT_NAMES } from '../input/foreign-names.js';
import { LENGTH, refusedJoint, SETTINGS, type Setting, writeSetting } from '../input/joint-def.js';
import { fixAtCreation, refuseForeignNames } from '../input/refused-writes.js';
import { Writer } from '../input/writer.js';
import type { Body, Joint, Limits, Motor, Spring, Vec2 } from '../types/index.js';

/** A handle on a joint in the engine. It holds no state of the simulation. */
export class JointHandle implements Joint {
  static {
    allowProxies(JointHandle, (value) => #world in value);
    refuseForeignNames(JointHandle.prototype, 'joint', FOREIGN_JOINT_NAMES);
    fixAtCreation(JointHandle.prototype, 'joint', ['breakForce', 'collide', 'anchor', 'axis']);
  }

  readonly [SELF] = new Reference(this);
  readonly #world: WorldState;
  readonly #index: number;
  readonly #type: Joint['type'];
  readonly #a: Body;
  readonly #b: Body | undefined;
  #removed = false;

  constructor(world: WorldState, index: number, type: Joint['type'], a: Body, b: Body | undefined) {
    this.#world = world;
    this.#index = index;
    this.#type = type;
    this.#a = a;
    this.#b = b;
  }

  /** The address of its world in the engine, provided that the joint is still there. */
  #address(call: string): number {
    if (!this.#removed) return this.#world.address;
    if (this.#world.destroyed) throw new CaromError('destroyed', `${call}: the joint's world has been destroyed`);
    throw new CaromError('removed', `${call}: the ${this.#type} joint has been removed`);
  }

  /** NaN if the joint has no such number. */
  #number(call: string, field: Field, axis = 0): number {
    return wasm.joint_number(this.#address(call), this.#index, field, axis);
  }

  #vector(call: string, field: Field): Vec2 {
    return Object.freeze({ x: this.#number(call, field, 0), y: this.#number(call, field, 1) });
  }

  #setting<K extends Setting>(name: K): Joint[K] {
    let setting: Record<string, number> | undefined;
    for (const [key, rule] of SETTINGS[name].keys) {
      const value = rule ? this.#number(`joint.${name}`, rule.field) : Number.NaN;
      if (!Number.isNaN(value)) setting = { ...setting, [key]: value };
    }
    return Object.freeze(setting) as Joint[K];
  }

  #set(name: Setting | 'length', field: Field, value: unknown): void {
    const call = `joint.${name}`;
    const writer = new Writer(call, this.#world.layers);
    if (name === 'length') LENGTH.write(writer, name, value);
    else writeSetting(writer, name, value);
    if (!wasm.joint_set(this.#address(call), this.#index, field, writer.send())) {
      throw refusedJoint(call, { [name]: value });
    }
  }

  [INVALIDATE](): void {
    this.#removed = true;
  }

  [REVALIDATE](): void {
    this.#removed = false;
  }

  get type(): Joint['type'] {
    return this.#type;
  }

  get a(): Body {
    return this.#a;
  }

  get b(): Body | undefined {
    return this.#b;
  }

  get removed(): boolean {
    return this.#removed;
  }

  get anchorA(): Vec2 {
    return this.#vector('joint.anchorA', Field.AnchorA);
  }

  get anchorB(): Vec2 {
    return this.#vector('joint.anchorB', Field.AnchorB);
  }

  get angle(): number {
    return this.#number('joint.angle', Field.Angle);
  }

  get translation(): number {
    return this.#number('joint.translation', Field.Translation);
  }

  get force(): Vec2 {
    return this.#vector('joint.force', Field.Force);
  }

  get torque(): number {
    return this.#number('joint.torque', Field.Torque);
  }

  get length(): number | undefined {
    const length = this.#number('joint.length', Field.Length);
    return Number.isNaN(length) ? undefined : length;
  }

  set length(length: number | undefined) {
    this.#set('length', Field.Length, length);
  }

  get limits(): Readonly<Limits> | undefined {
    return this.#setting('limits');
  }

  set limits(limits: Limits | undefined) {
    this.#set('limits', Field.Limits, limits);
  }

  get motor(): Readonly<Motor> | undefined {
    return this.#setting('motor');
  }

  set motor(motor: Motor | undefined) {
    this.#set('motor', Field.Motor, motor);
  }

  get spring(): Readonly<Spring> | undefined {
    return this.#setting('spring');
  }

  set spring(spring: Spring | undefined) {
    this.#set('spring', Field.Spring, spring);
  }

  remove(): void {
    if (this.#removed) return;
    this.#world.joints.invalidate(this.#index);
    wasm.joint_remove(this.#world.address, this.#index);
  }
}
