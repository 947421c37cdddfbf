// A fault in a part of a file counts only if the level uses that part.

import { CaromError } from '../../error.js';

/** A value, or what kept it from being read. */
export type Deferred<T> = T | CaromError;

/** Returns a fault of a file, and throws anything else. A limit is of the whole load, so it cannot wait. */
export function defer(error: unknown): CaromError {
  if (error instanceof CaromError && (error.code === 'bad-file' || error.code === 'unsupported')) return error;
  throw error;
}

export function need<T>(value: Deferred<T>): T {
  if (value instanceof CaromError) throw value;
  return value;
}
