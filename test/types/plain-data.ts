// A program that names no type of data, for which none may be inferred. It is compiled and never run.

import { type Body, type BodyDef, type ContactEvent, type Hit, type Platformer, World, type WorldEvents } from 'carom';
import { usePhysics } from 'carom/react';
import type { Mirror } from 'carom/worker';
import { exactly } from './exactly.js';

const isUnknown = exactly<unknown>();
const world = new World({ gravity: { x: 0, y: 0 } });
const body = world.add({ radius: 1, data: 1 });

isUnknown(body.data);
body.data = 'another type';
world.add({ radius: 1, data: null });
usePhysics([{ radius: 1, data: 1 }]).addBody({ radius: 1, data: 'another type' });
world.on('hit', (event: ContactEvent) => isUnknown(event.a.data));
if (body.is('platformer')) exactly<Platformer>()(body);

export declare const members: [Body['data'], BodyDef['data'], Hit['body']['data'], WorldEvents['hit']['a']['data']];
exactly<[unknown, unknown, unknown, unknown]>()(members);

export interface Enemy extends Body {
  data: { health: number };
}
export const enemy = body as Enemy;
export const hero = body as Platformer;

export class Game extends World {
  override add(def: BodyDef): Body {
    return super.add({ ...def, data: this });
  }
}
exactly<World>()(null as unknown as InstanceType<typeof World>);

export function listen(view: Mirror, name: Parameters<Mirror['on']>[0] = 'hit'): void {
  view.on(name, ({ a }) => isUnknown(a.data));
  view.on('bodyBreak', ({ def }) => exactly<BodyDef>()(def));
}
