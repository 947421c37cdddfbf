// Checks option objects against a table of their keys, and encodes them as entries for the engine.

import type { Field } from '../engine/abi.js';
import { send } from '../engine/instance.js';
import * as check from './check.js';
import type { Layers } from './layers.js';

/** How one option is checked and encoded, and how it is decoded again. */
export interface Rule<T = unknown> {
  readonly field: Field;
  write(writer: Writer, name: string, value: unknown): void;
  read(x: number, y: number, layers: Layers): T;
}

/** The keys that an object may have. Null marks one that is valid, but which the caller deals with itself. */
export type Schema = ReadonlyMap<string, Rule | null>;

export function schema(rules: Readonly<Record<string, Rule | null>>): Schema {
  return new Map(Object.entries(rules));
}

/** The keys that an object may have, and those of them that it must have. */
export interface Form {
  readonly keys: Schema;
  readonly required: readonly string[];
}

export function form(required: Record<string, Rule>, optional: Record<string, Rule | null> = {}): Form {
  return { keys: schema({ ...required, ...optional }), required: Object.keys(required) };
}

/** Collects the entries of one call. Nothing reaches the engine until all of them have passed their checks. */
export class Writer {
  readonly numbers: number[] = [];
  readonly call: string;
  readonly layers: Layers;

  constructor(call: string, layers: Layers) {
    this.call = call;
    this.layers = layers;
  }

  put(field: Field, x: number, y = 0): void {
    this.numbers.push(field, x, y);
  }

  /** Writes each option that is not undefined. Errors name a key after `prefix`. */
  options(keys: Schema, given: check.Fields, prefix = ''): void {
    const options = Object.getPrototypeOf(given) === Object.prototype ? given : check.plainCopy(given, keys.keys());
    for (const key in options) {
      const value = options[key];
      if (value === undefined) continue;
      const rule = keys.get(key);
      if (rule) rule.write(this, prefix + key, value);
      else if (rule === undefined) check.keys(this.call, options, [...keys.keys()], prefix);
    }
  }

  /** Like `options`, but a required key that is missing fails its own rule, which words the error. */
  form({ keys, required }: Form, options: check.Fields, prefix = ''): void {
    this.options(keys, options, prefix);
    for (const key of required) if (options[key] === undefined) keys.get(key)?.write(this, prefix + key, undefined);
  }

  /** Hands the entries to the engine, and returns their count for the call that uses them. */
  send(): number {
    return send(this.call, this.numbers);
  }
}
