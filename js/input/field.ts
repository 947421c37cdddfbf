// Groups and fields, from the user's values to entries and back.

import { Field } from '../engine/abi.js';
import { ENTRY_LENGTH } from '../engine/instance.js';
import { lastRefusal, type Refusal, refused } from '../engine/refusal.js';
import { CaromError, invalid } from '../error.js';
import type { Field as FieldDef } from '../types/index.js';
import * as check from './check.js';
import * as rules from './rules.js';
import { type Rule, schema } from './writer.js';

/** The engine has this limit too, in bytes, but sees a name only once it has been copied. */
const LONGEST_GROUP = 1024;

export const GROUP: Rule<number> = {
  ...rules.number(Field.Group),
  write(writer, name, value) {
    const group = check.string(writer.call, name, value);
    if (group.length > LONGEST_GROUP) {
      const problem = `${name} is past the limit of 1,024 bytes of UTF-8, got ${group.length} characters`;
      throw new CaromError('limit', `${writer.call}: ${problem}`);
    }
    if (/\p{Surrogate}/u.test(group)) throw invalid(writer.call, name, 'well-formed text', group);
    writer.put(Field.Group, 0);
    for (const letter of group) writer.put(Field.Letter, letter.codePointAt(0) ?? 0);
  },
};

export function readGroup(numbers: readonly number[]): string | undefined {
  if (numbers.length === 0) return undefined;
  return String.fromCodePoint(...numbers.filter((_, at) => at > ENTRY_LENGTH && at % ENTRY_LENGTH === 1));
}

const PARTS = {
  gravity: rules.vector(Field.ZoneGravity),
  pull: rules.number(Field.Pull),
  pullRadius: rules.number(Field.PullRadius),
  density: rules.number(Field.FluidDensity),
  drag: rules.number(Field.Drag),
  flow: rules.vector(Field.Flow),
};
const KEYS = schema(PARTS);

export const FIELD: Rule<number> = {
  ...rules.number(Field.Zone),
  write(writer, name, value) {
    const field = check.object(writer.call, name, value);
    writer.put(Field.Zone, 0);
    writer.options(KEYS, field, `${name}.`);
  },
};

export function readField(numbers: readonly number[]): Readonly<FieldDef> | undefined {
  if (numbers.length === 0) return undefined;
  const field: Record<string, unknown> = {};
  for (let at = 0; at < numbers.length; at += ENTRY_LENGTH) {
    for (const [key, rule] of Object.entries(PARTS)) {
      if (rule.field === numbers[at]) field[key] = rule.read(numbers[at + 1], numbers[at + 2], []);
    }
  }
  return Object.freeze(field);
}

/** The error for a refusal, if that is of a part of this definition's field. */
export function refusedField(
  call: string,
  def: check.Fields,
  refusal: Refusal = lastRefusal(),
): CaromError | undefined {
  const { field } = def;
  const [owner, part] = refusal.field.split('.');
  if (owner !== 'field' || !part || !check.isObject(field)) return undefined;
  return refused(call, field, 'field.', { ...refusal, field: part });
}
