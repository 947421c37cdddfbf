// Checks of type. Ranges are the engine's to check. Each takes the call and the name to blame, then the value.

import { type CaromError, invalid, show } from '../error.js';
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

export function isVector(value: unknown): value is Vec2 {
  return isObject(value) && isFiniteNumber(value.x) && isFiniteNumber(value.y);
}

/** The error for a value that lacks a finite number under one of `keys`. */
export function badNumbers(call: string, name: string, value: unknown, keys = ['x', 'y']): CaromError {
  if (!isObject(value) || Array.isArray(value)) return invalid(call, name, `an object { ${keys.join(', ')} }`, value);
  const key = keys.find((key) => !isFiniteNumber(value[key])) ?? keys[0];
  return invalid(call, `${name}.${key}`, 'a finite number', value[key]);
}

export function vector(call: string, name: string, value: unknown): Vec2 {
  if (isVector(value)) return value;
  throw badNumbers(call, name, value);
}

export function rect(call: string, name: string, value: unknown): Rect {
  const isRect = isObject(value) && isFiniteNumber(value.width) && isFiniteNumber(value.height) && isVector(value);
  if (isRect) return value as unknown as Rect;
  throw badNumbers(call, name, value, ['x', 'y', 'width', 'height']);
}
