// Vectors such as `body.pos`, which stand for numbers in the engine.

import type { Field } from '../engine/abi.js';
import type { Vec2 } from '../types/index.js';
import { READ_AXIS, WRITE_VECTOR } from './keys.js';
import { hideFromVue, markHandle, unwrap } from './proxies.js';

export type Axis = 0 | 1;

/** Whatever has vectors in the engine: a body, a drag or a world. */
export interface VectorSource {
  [READ_AXIS](field: Field, axis: Axis): number;
  [WRITE_VECTOR](field: Field, x: unknown, y: unknown): void;
}

/**
 * A vector that holds no numbers, but reads and writes the engine's. `x` and `y` are own properties so that spreading
 * and JSON see them. All instances share the same accessors, and with them one hidden class, which keeps reads fast.
 */
export class LiveVector implements Vec2 {
  declare x: number;
  declare y: number;
  readonly #source: VectorSource;
  readonly #field: Field;

  static {
    hideFromVue(LiveVector);
  }

  static readonly #x: PropertyDescriptor & ThisType<LiveVector> = {
    enumerable: true,
    get() {
      const vector = #source in this ? this : unwrap<LiveVector>(this);
      return vector.#source[READ_AXIS](vector.#field, 0);
    },
    set(x: unknown) {
      const vector = #source in this ? this : unwrap<LiveVector>(this);
      vector.#source[WRITE_VECTOR](vector.#field, x, vector.y);
    },
  };

  static readonly #y: PropertyDescriptor & ThisType<LiveVector> = {
    enumerable: true,
    get() {
      const vector = #source in this ? this : unwrap<LiveVector>(this);
      return vector.#source[READ_AXIS](vector.#field, 1);
    },
    set(y: unknown) {
      const vector = #source in this ? this : unwrap<LiveVector>(this);
      vector.#source[WRITE_VECTOR](vector.#field, vector.x, y);
    },
  };

  constructor(source: VectorSource, field: Field) {
    this.#source = source;
    this.#field = field;
    markHandle(this);
    Object.defineProperty(this, 'x', LiveVector.#x);
    Object.defineProperty(this, 'y', LiveVector.#y);
  }

  /** Has Node's console print the numbers and not the accessors. */
  [Symbol.for('nodejs.util.inspect.custom')](): Vec2 {
    return { x: this.x, y: this.y };
  }
}
