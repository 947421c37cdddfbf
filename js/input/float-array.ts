// Checks the typed arrays that calls read from and write to.

import { CaromError, invalid } from '../error.js';

export function checkFloats(call: string, name: string, value: Float32Array): void {
  // Not `instanceof`, which would refuse an array from another realm.
  if (value?.[Symbol.toStringTag] !== 'Float32Array') throw invalid(call, name, 'a Float32Array', value);
}

/** Checks an array that a call is to write `length` numbers to. */
export function checkOut(call: string, out: Float32Array, length: number): void {
  checkFloats(call, 'out', out);
  if (out.length < length) {
    throw new CaromError('invalid-argument', `${call}: out must hold at least ${length} numbers, got ${out.length}`);
  }
}
