import { CaromError } from '../../error.js';
import type { Budget } from '../limits.js';

/** A data URL is a path too, and would drown the message. */
const LONGEST_PATH = 300;

/** A file, or a part of one, that an error can blame. */
export class Place {
  readonly call: string;
  readonly budget: Budget;
  readonly path: string;
  /** The parts that lead to it, outermost first. */
  readonly trail: string;

  constructor({ call, budget }: Pick<Place, 'call' | 'budget'>, path: string, trail = '') {
    this.call = call;
    this.budget = budget;
    this.path = path;
    this.trail = trail;
  }

  describe(text: string): string {
    return `${this.call}: ${this.path.slice(0, LONGEST_PATH)}${this.trail}: ${text}`;
  }

  error(text: string, code: CaromError['code'] = 'bad-file'): CaromError {
    return new CaromError(code, this.describe(text));
  }

  /** The error for something that a library or the caller's code threw. */
  failure(text: string, cause: unknown): CaromError {
    if (cause instanceof CaromError) return cause;
    const reason = String(cause instanceof Error ? cause.message : cause).split('\n', 1)[0];
    return new CaromError('bad-file', this.describe(`${text}: ${reason}`), { cause });
  }
}
