// The joint handles of one world: by slot, and in order of creation.

import type { RegisteredJoint } from './handles.js';
import { INVALIDATE, REVALIDATE } from './keys.js';

export type SavedJoints = ReadonlyMap<number, RegisteredJoint>;

export class JointRegistry {
  /** A map keeps the order of insertion, also when a slot is used again. */
  #bySlot = new Map<number, RegisteredJoint>();
  #published: readonly RegisteredJoint[] | undefined;

  /** A copy of the map, which snapshots share until a joint is added or removed. */
  #saved: SavedJoints | undefined;

  get empty(): boolean {
    return this.#bySlot.size === 0;
  }

  /** A frozen list of the joints, which is the same one until a joint is added or removed. */
  get all(): readonly RegisteredJoint[] {
    this.#published ??= Object.freeze([...this.#bySlot.values()]);
    return this.#published;
  }

  add(index: number, joint: RegisteredJoint): void {
    this.#bySlot.set(index, joint);
    this.#published = this.#saved = undefined;
  }

  /** Marks the joint in a slot as removed, and returns it. */
  invalidate(index: number): RegisteredJoint {
    const joint = this.#bySlot.get(index) as RegisteredJoint;
    joint[INVALIDATE]();
    this.#bySlot.delete(index);
    this.#published = this.#saved = undefined;
    return joint;
  }

  save(): SavedJoints {
    this.#saved ??= new Map(this.#bySlot);
    return this.#saved;
  }

  restore(saved: SavedJoints): void {
    if (saved === this.#saved) return;
    for (const joint of this.#bySlot.values()) joint[INVALIDATE]();
    for (const joint of saved.values()) joint[REVALIDATE]();
    this.#bySlot = new Map(saved);
    this.#published = undefined;
    this.#saved = saved;
  }

  clear(): void {
    for (const index of this.#bySlot.keys()) this.invalidate(index);
  }
}
