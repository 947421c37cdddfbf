// Copies the poses of all bodies out of the engine.

import { POSE_LENGTH } from '../core/pose.js';
import type { WorldState } from '../core/world-state.js';
import { floatIndex, floats, wasm } from '../engine/instance.js';
import * as check from '../input/check.js';
import { checkOut } from '../input/float-array.js';

const CALL = 'world.readPoses';
const OPTION_KEYS = ['interpolated'];

function wantsInterpolated(value: unknown): boolean {
  if (value === undefined) return false;
  const options = check.object(CALL, 'options', value);
  check.keys(CALL, options, OPTION_KEYS);
  return options.interpolated !== undefined && check.boolean(CALL, 'interpolated', options.interpolated);
}

export class PoseReader {
  /** A view on the engine's poses, kept so that a steady frame makes none. It is never handed out. */
  #source: Float32Array = new Float32Array(0);
  /** What is returned to a caller who brings no array. */
  #spare: Float32Array = new Float32Array(0);

  read(world: WorldState, out: Float32Array | undefined, options: unknown): Float32Array {
    const interpolated = wantsInterpolated(options);
    const address = world.live(CALL);
    const length = POSE_LENGTH * wasm.world_slot_count(address);
    if (out !== undefined) checkOut(CALL, out, length);
    else if (this.#spare.length !== length) this.#spare = new Float32Array(length);

    const start = interpolated ? floatIndex(wasm.world_render_poses(address)) : world.posesAt;
    if (this.#source.length !== length || floatIndex(this.#source.byteOffset) !== start) {
      this.#source = floats().subarray(start, start + length);
    }
    const target = out ?? this.#spare;
    if (length > 0) target.set(this.#source);
    if (target.length > length) target.fill(Number.NaN, length);
    return target;
  }
}
