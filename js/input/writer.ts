// Checks option objects against a table of their keys, and encodes them as entries for the engine.

import type { Field } from '../engine/abi.js';
import { send } from '../engine/instance.js';
import { CaromError, show } from '../error.js';
import type { Fields } from './check.js';
import type { Layers } from './layers.js';
import { suggestion } from './suggest.js';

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

/** Throws unless every key of `options` is one of `keys`. */
export function checkKeys(call: string, options: Fields, keys: readonly string[]): void {
  for (const key in options) if (!keys.includes(key)) rejectKey(call, '', options, key, keys);
}

/** Inherited keys pass, so that a DOMRect or an instance of the user's own class is as good as a plain object. */
function rejectKey(call: string, prefix: string, options: Fields, key: string, keys: readonly string[]): void {
  if (options[key] === undefined || !Object.hasOwn(options, key)) return;
  const problem = `unknown option ${show(prefix + key)} with the value ${show(options[key])}`;
  throw new CaromError('unknown-option', `${call}: ${problem}${suggestion(key, keys)}`);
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
  options(keys: Schema, options: Fields, prefix = ''): void {
    for (const key in options) {
      const value = options[key];
      if (value === undefined) continue;
      const rule = keys.get(key);
      if (rule) rule.write(this, prefix + key, value);
      else if (rule === undefined) rejectKey(this.call, prefix, options, key, [...keys.keys()]);
    }
  }

  /** Like `options`, but a required key that is missing fails its own rule, which words the error. */
  form({ keys, required }: Form, options: Fields, prefix = ''): void {
    this.options(keys, options, prefix);
    for (const key of required) if (options[key] === undefined) keys.get(key)?.write(this, prefix + key, undefined);
  }

  /** Hands the entries to the engine, and returns their count for the call that uses them. */
  send(): number {
    return send(this.call, this.numbers);
  }
}
