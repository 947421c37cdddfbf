// The joint handles of one world: by slot, and in order of creation.

import { RETIRE } from '../body/internals.js';
import type { JointHandle } from './joint.js';

export class JointRoster {
  /** A map keeps the order of insertion, also when a slot is used again. */
  readonly #bySlot = new Map<number, JointHandle>();
  #published: readonly JointHandle[] | undefined;

  get empty(): boolean {
    return this.#bySlot.size === 0;
  }

  /** A frozen list of the joints, which is the same one until a joint is added or removed. */
  get all(): readonly JointHandle[] {
    this.#published ??= Object.freeze([...this.#bySlot.values()]);
    return this.#published;
  }

  add(index: number, joint: JointHandle): void {
    this.#bySlot.set(index, joint);
    this.#published = undefined;
  }

  /** Marks the joint in a slot as removed, and returns it. */
  retire(index: number): JointHandle {
    const joint = this.#bySlot.get(index) as JointHandle;
    joint[RETIRE]();
    this.#bySlot.delete(index);
    this.#published = undefined;
    return joint;
  }

  clear(): void {
    for (const index of this.#bySlot.keys()) this.retire(index);
  }
}
