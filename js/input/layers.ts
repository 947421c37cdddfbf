// The names of a world's collision layers, which the engine knows only as bits.

import { CaromError, invalid } from '../error.js';
import { array, oneOf, string } from './check.js';

/** The bits of a mask. The first is the layer "default". */
const MAX_LAYERS = 32;

/** Layer names by bit. */
export type Layers = readonly string[];

export const DEFAULT_LAYERS: Layers = ['default'];

export function declareLayers(call: string, declared: unknown): Layers {
  if (declared === undefined) return DEFAULT_LAYERS;
  const layers = [...DEFAULT_LAYERS];
  for (const [i, value] of array(call, 'layers', declared).entries()) {
    const name = string(call, `layers[${i}]`, value);
    if (name === DEFAULT_LAYERS[0]) continue;
    if (layers.includes(name)) throw invalid(call, `layers[${i}]`, 'a name that is not yet in the list', name);
    if (layers.push(name) > MAX_LAYERS) {
      const count = (declared as unknown[]).length;
      throw new CaromError('limit', `${call}: layers may hold ${MAX_LAYERS - 1} names besides "default", got ${count}`);
    }
  }
  return layers;
}

/** A mask with a bit for each of `chosen`, by its place in `names`. */
export function toMask(call: string, name: string, chosen: unknown, names: readonly string[]): number {
  let mask = 0;
  for (const item of array(call, name, chosen)) mask |= 1 << oneOf(call, name, item, names);
  return mask >>> 0;
}

export function fromMask(mask: number, names: readonly string[]): readonly string[] {
  return Object.freeze(names.filter((_, bit) => (mask >>> bit) & 1));
}
