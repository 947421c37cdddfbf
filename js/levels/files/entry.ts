import { show } from '../../error.js';
import { type Fields, isObject } from '../../input/check.js';
import { Place } from './place.js';

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const LONGEST_DECIMAL = 400;
const FLAGS = new Map<unknown, boolean>([
  ...[true, 'true', 1, '1'].map((value) => [value, true] as const),
  ...[false, 'false', 0, '0'].map((value) => [value, false] as const),
]);

/** Far past any world, yet small enough that sums and products of a file's numbers stay finite. */
const LARGEST_LENGTH = 1e12;
const SMALLEST_SIZE = 1e-6;

const isDecimal = (value: unknown): boolean =>
  typeof value === 'string' && value.length <= LONGEST_DECIMAL && DECIMAL.test(value);

/**
 * An object in a file, with checked access to its fields. A number or a flag may be text, as all are in XML. A field
 * that is null counts as absent, and an absent one without a fallback is an error.
 */
export class Entry extends Place {
  readonly fields: Fields;

  constructor(parent: Place, value: unknown, label?: string) {
    super(parent, parent.path, label ? `${parent.trail}, ${label}` : parent.trail);
    if (!isObject(value) || Array.isArray(value)) throw this.error(`must be an object, got ${show(value)}`);
    this.fields = value;
  }

  get(key: string): unknown {
    return Object.hasOwn(this.fields, key) ? (this.fields[key] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  expected(key: string, what: string): Error {
    return this.error(this.has(key) ? `${key} must be ${what}, got ${show(this.get(key))}` : `${key} is missing`);
  }

  /** A number of any size. */
  real(key: string, fallback?: number): number {
    const value = this.get(key) ?? fallback;
    const number = isDecimal(value) ? Number(value) : value;
    if (typeof number === 'number' && Number.isFinite(number)) return number;
    throw this.expected(key, 'a number');
  }

  number(key: string, fallback?: number): number {
    const value = this.real(key, fallback);
    if (Math.abs(value) <= LARGEST_LENGTH) return value;
    throw this.expected(key, 'a number within ±1e12');
  }

  size(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    if (value >= SMALLEST_SIZE) return value;
    throw this.expected(key, 'above 0');
  }

  integer(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    if (Number.isInteger(value)) return value;
    throw this.expected(key, 'a whole number');
  }

  count(key: string, fallback?: number): number {
    const value = this.integer(key, fallback);
    if (value >= 0) return value;
    throw this.expected(key, '0 or more');
  }

  flag(key: string, fallback?: boolean): boolean {
    const value = FLAGS.get(this.get(key) ?? fallback);
    if (value !== undefined) return value;
    throw this.expected(key, 'true or false');
  }

  text(key: string, fallback?: string): string {
    const value = this.get(key) ?? fallback;
    if (typeof value === 'string') return value;
    throw this.expected(key, 'text');
  }

  list(key: string, fallback?: readonly unknown[]): readonly unknown[] {
    const value = this.get(key) ?? fallback;
    if (Array.isArray(value)) return value;
    throw this.expected(key, 'a list');
  }

  /** The object in a field; an empty one if the field is absent. */
  child(key: string): Entry {
    return new Entry(this, this.get(key) ?? {}, key);
  }

  /**
   * The objects in a list, if there is one, made one at a time. Errors call each by `noun` and its field `nameKey`, or
   * else by its place.
   */
  *each(key: string, noun: string, nameKey = 'name'): Generator<Entry> {
    for (const [i, item] of this.list(key, []).entries()) {
      const name = isObject(item) ? item[nameKey] : undefined;
      const label = nameKey === 'id' && typeof name === 'string' ? name.slice(0, 20) : show(name);
      yield new Entry(this, item, name === undefined ? `${key}[${i}]` : `${noun} ${label}`);
    }
  }

  /** All of `each` at once, which is counted first. */
  children(key: string, noun: string, nameKey?: string): Entry[] {
    this.budget.spend(this, 'entries', this.list(key, []).length);
    return [...this.each(key, noun, nameKey)];
  }
}
