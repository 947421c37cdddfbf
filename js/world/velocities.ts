// Copies the velocities of all bodies out of the engine, and into it.

import { POSE_LENGTH } from '../core/pose.js';
import type { WorldState } from '../core/world-state.js';
import { floatIndex, floats, wasm } from '../engine/instance.js';
import { lastRefusal, refusalError } from '../engine/refusal.js';
import { CaromError, outOfMemory } from '../error.js';
import { checkFloats, checkOut } from '../input/float-array.js';

export class VelocityCopier {
  /** A view on the engine's rows, kept so that a steady frame makes none. It is never handed out. */
  #rows: Float32Array = new Float32Array(0);
  /** What is returned to a caller who brings no array. */
  #spare: Float32Array = new Float32Array(0);

  #view(call: string, address: number, length: number, isFilled: 0 | 1): Float32Array {
    const start = floatIndex(wasm.world_velocities(address, isFilled));
    if (start === 0) throw outOfMemory(call);
    if (this.#rows.length !== length || floatIndex(this.#rows.byteOffset) !== start) {
      this.#rows = floats().subarray(start, start + length);
    }
    return this.#rows;
  }

  read(world: WorldState, out: Float32Array | undefined): Float32Array {
    const call = 'world.readVelocities';
    const address = world.live(call);
    const length = POSE_LENGTH * wasm.world_slot_count(address);
    if (out !== undefined) checkOut(call, out, length);
    else if (this.#spare.length !== length) this.#spare = new Float32Array(length);
    const target = out ?? this.#spare;
    if (length > 0) target.set(this.#view(call, address, length, 1));
    if (target.length > length) target.fill(Number.NaN, length);
    return target;
  }

  write(world: WorldState, velocities: Float32Array): void {
    const call = 'world.writeVelocities';
    checkFloats(call, 'velocities', velocities);
    const address = world.live(call);
    const length = POSE_LENGTH * wasm.world_slot_count(address);
    if (velocities.length < length) {
      const problem = `velocities must hold at least ${length} numbers, got ${velocities.length}`;
      throw new CaromError('invalid-argument', `${call}: ${problem}`);
    }
    if (length === 0) return;
    this.#view(call, address, length, 0).set(velocities.length > length ? velocities.subarray(0, length) : velocities);
    const at = POSE_LENGTH * wasm.world_set_velocities(address);
    if (at < 0) return;
    const refusal = lastRefusal();
    if (refusal.field !== 'vel') throw refusalError(call, refusal, `velocities[${at + 2}]`, velocities[at + 2]);
    throw refusalError(call, refusal, `the vector at velocities[${at}]`, { x: velocities[at], y: velocities[at + 1] });
  }
}
