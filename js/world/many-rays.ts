// Casts many rays in one call to the engine.

import type { WorldState } from '../core/world-state.js';
import { floatIndex, floats, wasm } from '../engine/instance.js';
import { lastRefusal, refusalError } from '../engine/refusal.js';
import { CaromError, outOfMemory } from '../error.js';
import { checkFloats, checkOut } from '../input/float-array.js';
import { sendFilter } from './queries.js';

const CALL = 'world.raycastMany';
/** The numbers of a ray, and of its result. */
const RAY_LENGTH = 4;

function refusedRay(rays: Float32Array, ray: number): CaromError {
  const refusal = lastRefusal();
  const at = RAY_LENGTH * ray + (refusal.field === 'to' ? 2 : 0);
  return refusalError(CALL, refusal, `the point at rays[${at}]`, { x: rays[at], y: rays[at + 1] });
}

export class RayCaster {
  /** What is returned to a caller who brings no array. */
  #spare: Float32Array = new Float32Array(0);

  cast(world: WorldState, rays: Float32Array, out: Float32Array | undefined, filter: unknown): Float32Array {
    // The filter goes first, since a getter in it could change the arrays or cast rays of its own.
    const entries = sendFilter(CALL, world, filter);
    checkFloats(CALL, 'rays', rays);
    const { length } = rays;
    if (length % RAY_LENGTH !== 0) {
      throw new CaromError('invalid-argument', `${CALL}: rays must hold four numbers for each ray, got ${length}`);
    }
    if (out !== undefined) checkOut(CALL, out, length);
    const [address, count] = [world.live(CALL), length / RAY_LENGTH];

    const start = floatIndex(wasm.rays_reserve(count));
    if (start === 0) throw outOfMemory(CALL);
    if (length > 0) floats().set(rays, start);
    const done = wasm.raycast_many(address, entries, count);
    if (done < count) throw refusedRay(rays, done);

    if (out === undefined && this.#spare.length !== length) this.#spare = new Float32Array(length);
    const target = out ?? this.#spare;
    if (length > 0) target.set(floats().subarray(start, start + length));
    if (target.length > length) target.fill(Number.NaN, length);
    return target;
  }
}
