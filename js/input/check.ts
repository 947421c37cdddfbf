// Checks of type. Ranges are the engine's to check. Each takes the call and the name to blame, then the value.

import { CaromError, invalid, show } from '../error.js';
import type { Rect, Vec2 } from '../types/index.js';
import { suggestion } from './suggest.js';

export type Fields = Readonly<Record<string, unknown>>;

const isFiniteNumber = Number.isFinite as (value: unknown) => value is number;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

export function object(call: string, name: string, value: unknown): Fields {
  if (isObject(value) && !Array.isArray(value)) return value;
  throw invalid(call, name, 'an object', value);
}

export function array(call: string, name: string, value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw invalid(call, name, 'an array', value);
}

export function finite(call: string, name: string, value: unknown): number {
  if (isFiniteNumber(value)) return value;
  throw invalid(call, name, 'a finite number', value);
}

/** An absent number becomes NaN, which is how the engine is told that there is none. */
export function optionalFinite(call: string, name: string, value: unknown): number {
  return value === undefined ? Number.NaN : finite(call, name, value);
}

export function boolean(call: string, name: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw invalid(call, name, 'true or false', value);
}

export function string(call: string, name: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw invalid(call, name, 'a string', value);
}

export function callback(call: string, name: string, value: unknown): void {
  if (typeof value !== 'function') throw invalid(call, name, 'a function', value);
}

/** The place of `value` among `choices`. */
export function oneOf(call: string, name: string, value: unknown, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  if (index >= 0) return index;
  const error = invalid(call, name, `one of ${choices.map(show).join(', ')}`, value);
  if (typeof value === 'string') error.message += suggestion(value, choices);
  throw error;
}

/** A whole number below `count`. */
export function index(call: string, name: string, value: unknown, count: number): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) < count) return value as number;
  throw invalid(call, name, `a whole number from 0 to ${count - 1}`, value);
}

/** Throws for a key that is not `known`. Inherited keys pass, so that a DOMRect is as good as a plain object. */
export function keys(call: string, options: Fields, known: readonly string[], prefix = ''): void {
  for (const key in options) {
    if (known.includes(key) || options[key] === undefined || !Object.hasOwn(options, key)) continue;
    const problem = `unknown option ${show(prefix + key)} with the value ${show(options[key])}`;
    const hint = suggestion(key, known) || `; the options are ${known.join(', ')}`;
    throw new CaromError('unknown-option', `${call}: ${problem}${hint}`);
  }
}

/** A copy in which the `known` keys are its own, even if they were a class's getters, which no loop over keys sees. */
export function plainCopy(options: Fields, known: Iterable<string>): Record<string, unknown> {
  const copy = { ...options };
  for (const key of known) if (options[key] !== undefined) copy[key] ??= options[key];
  return copy;
}

/** The error for a value that lacks a finite number under one of `keys`. */
export function badNumbers(call: string, name: string, value: unknown, keys = ['x', 'y']): CaromError {
  if (!isObject(value) || Array.isArray(value)) return invalid(call, name, `an object { ${keys.join(', ')} }`, value);
  const key = keys.find((key) => !isFiniteNumber(value[key])) ?? keys[0];
  return invalid(call, `${name}.${key}`, 'a finite number', value[key]);
}

/** A copy, if it is a vector. Each number is read once, since a getter could give another that nobody has checked. */
export function asVector(value: unknown): Vec2 | undefined {
  if (!isObject(value)) return undefined;
  const { x, y } = value;
  return isFiniteNumber(x) && isFiniteNumber(y) ? { x, y } : undefined;
}

export function vector(call: string, name: string, value: unknown): Vec2 {
  const copy = asVector(value);
  if (copy) return copy;
  throw badNumbers(call, name, value);
}

export function rect(call: string, name: string, value: unknown): Rect {
  const { x, y, width, height } = (value ?? {}) as Rect;
  const isRect = isFiniteNumber(x) && isFiniteNumber(y) && isFiniteNumber(width) && isFiniteNumber(height);
  if (isRect) return { x, y, width, height };
  throw badNumbers(call, name, value, ['x', 'y', 'width', 'height']);
}
