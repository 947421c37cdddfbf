// Ordinary scenes, each given by a seed. They are passive: no motors, springs, kinematic bodies or restitutions above 1.
// Only a hand, which drags or presses for the first steps, adds energy. Nothing overlaps at the start.

import { World } from 'carom';
import { at, plus, scaled } from './geometry.mjs';
import { HANDS } from './hands.mjs';
import { createProps } from './props.mjs';
import { createRandom } from './random.mjs';
import { RECTANGLE, ROOMS } from './rooms.mjs';

const KINDS = {
  solo: { fill: (add) => add.bodies(1, 1) },
  pile: { fill: (add) => add.bodies(5, 30) },
  bullets: { fill: (add) => [add.bodies(3, 12, { bullet: true }), add.bodies(3, 12)] },
  debris: { fill: (add) => [add.bodies(1, 3, { sizes: [60, 140] }), add.bodies(10, 25, { sizes: [6, 14] })] },
  joints: { fill: (add) => [add.linkage(), add.linkage(), add.bodies(0, 8)] },
  ragdolls: { fill: (add) => [add.ragdoll(), add.ragdoll(), add.bodies(0, 6)] },
  topDown: { gravity: 0, fill: (add) => [add.bodies(0, 5, { bullet: true }), add.bodies(5, 25)] },
  space: {
    gravity: 0,
    isOpen: true,
    fill: (add) => [add.linkage(), add.bodies(0, 5, { bullet: true }), add.bodies(10, 30)],
  },
};

/** Every fifth seed has one of these. */
const SOFT_KINDS = {
  jellies: { fill: (add) => [add.jellies(2, 8), add.bodies(0, 8)] },
  dragged: { hand: HANDS.drag, fill: (add) => [add.jellies(2, 6), add.bodies(1, 4)] },
  pressed: { hand: HANDS.press, fill: (add) => [add.jellies(2, 8)] },
  softSpace: { gravity: 0, isOpen: true, fill: (add) => [add.jellies(3, 8), add.bodies(0, 8)] },
};

/** The seed chooses the kind of scene, the kind of room and all that is in it. */
export function createScene(seed) {
  const random = createRandom(seed);
  const kinds = Object.entries(seed % 5 ? KINDS : SOFT_KINDS);
  const [kind, { fill, hand, gravity = 980, isOpen }] = kinds[seed % kinds.length];
  const room = isOpen ? 'open' : random.pick(Object.keys(ROOMS));
  const world = new World({ gravity: at(0, gravity) });
  const outline = isOpen ? RECTANGLE : ROOMS[room](world, random);
  fill(createProps(world, random, outline));
  const bodies = world.bodies.filter((body) => body.type === 'dynamic');
  // With no walls to turn them back, the bodies would seldom meet.
  if (isOpen) for (const body of bodies) body.vel = plus(scaled(body.vel, 0.1), scaled(body.pos, -1.5));
  const scene = { seed, kind, room, isOpen, gravity, world, outline, bodies };
  return { ...scene, jellies: bodies.filter((body) => body.kind === 'soft'), act: hand?.(scene, random) };
}
