// Makes movers and platformers from their definitions.

import type { HandleClass, WorldState } from '../../core/world-state.js';
import { wasm } from '../../engine/instance.js';
import { refused } from '../../engine/refusal.js';
import { writeBodyShapes } from '../../input/body-def.js';
import * as check from '../../input/check.js';
import { Writer } from '../../input/writer.js';
import type { MoverHandle } from './mover.js';
import { PlatformerHandle } from './platformer.js';
import { MOVER_DEF, PLATFORMER_DEF } from './settings.js';

export function addCharacter<T extends MoverHandle>(
  call: string,
  world: WorldState,
  Handle: HandleClass<T>,
  value: unknown,
): T {
  const isPlatformer = (Handle as unknown) === PlatformerHandle;
  const def = check.object(call, 'def', value);
  const writer = new Writer(call, world.layers);
  writer.form(isPlatformer ? PLATFORMER_DEF : MOVER_DEF, def);
  const firstShape = writer.numbers.length;
  if (isPlatformer) check.finite(call, 'width', def.width);
  writeBodyShapes(writer, def, '', 'radius or width with height');
  const { data } = def;
  const id = world.checkNewId(call, def.id);
  const reply = wasm.character_add(world.live(call), isPlatformer ? 1 : 0, writer.send());
  if (reply === 0) throw refused(call, def);
  const body = world.registerReply(Handle, reply, id, world.shapeLists.from(writer.numbers, firstShape));
  body.data = data;
  return body;
}
