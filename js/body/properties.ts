// The properties of a body that are each one number in the engine. `BodyHandle` makes their accessors from these.

import { Field } from '../engine/abi.js';
import { SCALAR_OPTIONS } from '../input/body-def.js';
import * as rules from '../input/rules.js';
import type { Rule } from '../input/writer.js';
import type { Body } from '../types/index.js';

type Properties = { readonly [K in keyof Body]?: Rule<Body[K]> };

export const WRITABLE = {
  ...SCALAR_OPTIONS,
  scale: rules.number(Field.Scale),
  enabled: rules.flag(Field.Enabled),
  sleeping: rules.flag(Field.Sleeping),
} satisfies Properties;

export const READ_ONLY = {
  area: rules.number(Field.Area),
  radius: rules.number(Field.Radius),
  width: rules.number(Field.Width),
  height: rules.number(Field.Height),
} satisfies Properties;

/** A base class that tells the compiler of these properties. It has no members of its own. */
export const ScalarProperties = class {} as new () => Pick<Body, keyof typeof WRITABLE | keyof typeof READ_ONLY>;
