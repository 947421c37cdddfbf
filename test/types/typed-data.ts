// A program that gives its world a type of data. It is compiled and never run.

import { ref } from '@vue/reactivity';
import { type Body, detectCollision, type Joint, type Platformer, World } from 'carom';
import { draw, enableDragging } from 'carom/canvas';
import { loadTiled } from 'carom/levels';
import { usePhysics } from 'carom/react';
import { World as SlimWorld } from 'carom/slim';
import { share } from 'carom/worker';
import { exactly } from './exactly.js';

interface Unit {
  health: number;
}

const isUnit = exactly<Unit | undefined>();
const pos = { x: 0, y: 0 };
const size = { pos, width: 10, height: 10 };
const circle = { type: 'circle', radius: 1 } as const;
const data = { health: 3 };

const world = new World<Unit>();
const body = world.add({ ...size, data });
const hero = world.addPlatformer({ ...size, data });
const joint = world.addJoint({ type: 'weld', a: body, b: hero, anchor: pos, data: 'anything' });
const rope = world.addRope({ from: pos, to: pos, fromBody: body });
const ragdoll = world.addRagdoll({ pos, height: 100 });

isUnit(body.data);
isUnit(hero.data);
isUnit(new SlimWorld<Unit>().add(size).data);
isUnit(world.addMover({ ...size, data }).data);
isUnit(world.addSoftBody({ ...size, data }).data);
isUnit(world.addTileGrid({ tileSize: 1, tiles: [[1]], data }).data);
isUnit(world.add(body.toJSON()).data);
isUnit(world.get('a')?.data);
isUnit(world.bodies[0].data);

isUnit(world.queryPoint(pos, { exclude: body })[0].data);
isUnit(world.queryRect({ ...pos, ...size })[0].data);
isUnit(world.queryShape(circle, pos)[0].data);
isUnit(world.raycast(pos, pos)?.body.data);
isUnit(world.raycastAll(pos, pos)[0].body.data);
isUnit(world.castShape(circle, pos, pos)?.body.data);
isUnit(world.nearest(pos)?.body.data);
isUnit(world.explode({ pos, radius: 1, strength: 1 })[0].body.data);

isUnit(joint.a.data);
isUnit(joint.b?.data);
exactly<unknown>()(joint.data);
isUnit(world.joints[0].a.data);
isUnit(world.getJoint('a')?.a.data);
isUnit(rope.links[0].data);
isUnit(rope.joints[0].a.data);
isUnit(ragdoll.parts.head.data);
isUnit(ragdoll.joints[0].a.data);
isUnit(body.joints()[0].a.data);
isUnit(body.touching()[0].data);
isUnit(body.contacts()[0].b.data);
isUnit(body.teleport(pos)[0].data);
isUnit(hero.ground?.body.data);

world.on('contactBegin', ({ a }) => isUnit(a.data));
world.on('contactEnd', ({ b }) => isUnit(b.data));
world.on('sensorEnter', ({ b }) => isUnit(b.data));
world.on('bodyBreak', ({ a, def }) => isUnit(world.add({ ...def, data: a.data }).data));
world.on('jointBreak', ({ joint }) => isUnit(joint.a.data));
world.on('escape', ({ body }) => isUnit(body.data));
body.on('hit', ({ b }) => isUnit(b.data));
hero.on('hit', ({ b }) => isUnit(b.data));
hero.on('hitCeiling', ({ body }) => isUnit(body.data));

if (body.is('platformer')) exactly<Platformer<Unit>>()(body);
if (body.is('mover')) isUnit(body.ground?.body.data);
if (body.is('soft')) isUnit(body.outline() && body.data);
if (body.is('tiles')) isUnit(body.tileSize && body.data);
if (body.is('rigid')) isUnit(body.data);
else isUnit(body.data);

// @ts-expect-error A definition's data has the world's type.
world.add({ ...size, data: 'three' });
// @ts-expect-error So has a character's.
world.addMover({ ...size, data: 'three' });
// @ts-expect-error And a soft body's.
world.addSoftBody({ ...size, data: 'three' });
// @ts-expect-error And a grid's.
world.addTileGrid({ tileSize: 1, tiles: [[1]], data: 'three' });
// @ts-expect-error And a write.
body.data = 'three';
// @ts-expect-error A body may have none.
body.data.health;
// @ts-expect-error Only a platformer has it.
if (body.is('mover')) body.input;
// @ts-expect-error Worlds of different data do not mix.
export const other: World<string> = world;

export const plain: [World, Body, Body, Joint] = [world, body, hero, joint];

export async function useEverywhere(context: CanvasRenderingContext2D): Promise<void> {
  draw(context, world);
  enableDragging(context.canvas, ref(world).value);
  share(world);
  detectCollision(body, hero);
  await loadTiled(world, 'level.tmx', { solid: ['ground'] });
  usePhysics([body.toJSON()], { onStep: (given: World<Unit>) => isUnit(given.bodies[0].data) });
}
