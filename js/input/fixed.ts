import { CaromError } from '../error.js';

/** Makes a write to any of these options throw. It would otherwise land on the handle and do nothing. */
export function fixAtCreation(prototype: object, owner: string, options: readonly string[]): void {
  for (const name of options) {
    Object.defineProperty(prototype, name, {
      set() {
        throw new CaromError('unsupported', `${owner}.${name}: it can be set only when the ${owner} is made`);
      },
    });
  }
}
