// Names that a handle refuses to be given, since the value would land on it as a new property and do nothing.

import { CaromError } from '../error.js';

/** A getter of the same name stays. */
function refuse(prototype: object, owner: string, name: string, advice: string): void {
  Object.defineProperty(prototype, name, {
    configurable: true,
    set() {
      throw new CaromError('unsupported', `${owner}.${name}: ${advice}`);
    },
  });
}

/** Makes a write to any of these options throw. */
export function fixAtCreation(prototype: object, owner: string, options: readonly string[]): void {
  for (const name of options) refuse(prototype, owner, name, `it can be set only when the ${owner} is made`);
}

/** Makes a write to another engine's property throw. `names` lists them, with spaces between, under what to use. */
export function refuseForeignNames(prototype: object, owner: string, names: Readonly<Record<string, string>>): void {
  for (const [instead, list] of Object.entries(names)) {
    for (const name of list.split(' ')) refuse(prototype, owner, name, `a write would do nothing; use ${instead}`);
  }
}
