// The one error class, and the wording that most messages share.

/** What carom throws. The call that throws it has changed nothing, and the message says what was wrong. */
export class CaromError extends Error {
  /** The kind of mistake, for code to switch on. */
  declare readonly code:
    | 'invalid-argument'
    | 'unknown-option'
    | 'duplicate-id'
    | 'removed'
    | 'destroyed'
    | 'reentrant'
    | 'limit'
    | 'not-initialized'
    | 'unsupported'
    | 'bad-file';

  /** An error of the kind `code`. */
  constructor(code: CaromError['code'], message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = 'CaromError';
    this.code = code;
  }
}

/** A short description of any value. It runs none of the value's own conversions, which could throw. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return value && typeof value === 'object' ? 'an object' : String(value);
}

/** The error for a value that is not what `call` expects in its argument or field `name`. */
export function invalid(call: string, name: string, expected: string, value: unknown): CaromError {
  return new CaromError('invalid-argument', `${call}: ${name} must be ${expected}, got ${show(value)}`);
}

export const outOfMemory = (call: string): CaromError => new CaromError('limit', `${call}: out of memory`);
