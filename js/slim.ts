// The entry `carom/slim`, which loads the WebAssembly as a file of its own.

import { load } from './engine/load.js';

export { detectCollision } from './collision/detect.js';
export { aabbOverlap, circleOverlap, circleRectCollision } from './collision/overlap.js';
export { SpatialHash } from './collision/spatial-hash.js';
export { CaromError } from './error.js';
export type * from './types/index.js';
export { World } from './world/world.js';

/**
 * Loads the engine. Await it before making a world. Without a source it loads the `carom.wasm` that lies beside this
 * module. Once the engine has loaded, through any entry, further calls do nothing.
 */
export function init(source?: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  return load(() => source ?? new URL('./carom.wasm', import.meta.url));
}
