// The keys of rope and ragdoll definitions.

import { Field } from '../../engine/abi.js';
import { GROUP } from '../../input/field.js';
import { BREAK_FORCE, LENGTH } from '../../input/joint-def.js';
import * as rules from '../../input/rules.js';
import { SHAPE_OPTIONS } from '../../input/shapes.js';
import { form } from '../../input/writer.js';

export const ROPE_DEF = form(
  { from: rules.vector(Field.From), to: rules.vector(Field.To) },
  {
    fromBody: null,
    toBody: null,
    length: LENGTH,
    links: rules.wholeNumber(Field.Links),
    thickness: rules.number(Field.Thickness),
    mass: rules.number(Field.Mass),
    breakForce: BREAK_FORCE,
    group: GROUP,
    ...SHAPE_OPTIONS,
  },
);

export const RAGDOLL_DEF = form(
  { pos: rules.vector(Field.Pos), height: rules.number(Field.Height) },
  { mass: rules.number(Field.Mass), vel: rules.vector(Field.Vel), group: GROUP, ...SHAPE_OPTIONS },
);
