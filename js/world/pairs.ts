// Rules for how two bodies, or two layers, meet.

import { liveBody } from '../body/body.js';
import type { WorldState } from '../core/world-state.js';
import { Field } from '../engine/abi.js';
import { wasm } from '../engine/instance.js';
import { lastRefusal, refused } from '../engine/refusal.js';
import * as check from '../input/check.js';
import * as rules from '../input/rules.js';
import { schema, Writer } from '../input/writer.js';
import type { Body } from '../types/index.js';

const CALL = 'world.setPair';
const RULE = schema({
  collide: rules.flag(Field.Collide),
  friction: rules.number(Field.Friction),
  restitution: rules.number(Field.Restitution),
});

export function setPair(world: WorldState, a: unknown, b: unknown, value: unknown): void {
  const writer = new Writer(CALL, world.layers);
  const rule = value === undefined ? {} : check.object(CALL, 'rule', value);
  writer.options(RULE, rule, 'rule.');
  const areLayers = typeof a === 'string';
  const place = (name: string, given: unknown) =>
    areLayers ? check.oneOf(CALL, name, given, world.layers) : liveBody(CALL, name, given, world).index;
  const [first, second] = [place('a', a), place('b', b)];
  if (wasm.world_set_pair(world.live(CALL), areLayers ? 1 : 0, first, second, writer.send())) return;
  const refusal = lastRefusal();
  if (RULE.has(refusal.field)) throw refused(CALL, rule, 'rule.', refusal);
  throw refused(CALL, { b: areLayers ? b : (b as Body).id }, '', refusal);
}
