// Without a motor, a kinematic body or a restitution above 1, energy never rises by 1%.

import { World } from 'carom';
import { at, times } from '../geometry.mjs';
import { RIGID_JOINTS, SPRUNG_JOINTS } from '../joints.mjs';
import { createProps } from '../props.mjs';
import { ROOMS } from '../rooms.mjs';
import { watchEnergy } from '../totals.mjs';
import { anyMass } from './masses.mjs';

const STEPS = 240;
/** The slack is for bodies that rise out of a resting overlap. */
const TOLERANCE = { share: 0.01, lift: 1, speed: 5 };

const KINDS = {
  few: { fill: (add) => add.bodies(2, 4, { sizes: [60, 140] }) },
  pile: { fill: (add) => [add.bodies(0, 3, { bullet: true }), add.bodies(8, 20)] },
  joints: { fill: (add) => [times(2, () => add.linkage(RIGID_JOINTS)), add.bodies(0, 6)] },
  pendulums: {
    fill(add, world) {
      times(2, () => add.linkage(RIGID_JOINTS));
      const [first] = world.joints;
      if (first) world.addJoint({ type: 'revolute', a: first.a, anchor: first.a.pos });
    },
  },
  // A spring holds energy for any length of time, but none at the start.
  springs: { memory: Infinity, fill: (add) => [times(2, () => add.linkage(SPRUNG_JOINTS)), add.bodies(0, 6)] },
};

export function energy(random, own) {
  const [kind, { fill, memory }] = random.pick(Object.entries(KINDS));
  const [room, gravity] = [random.pick(Object.keys(ROOMS)), random.pick([0, 980, 980])];
  const world = own(new World({ gravity: at(0, gravity) }));
  const outline = ROOMS[room](world, random);
  fill(
    createProps(world, random, outline, () => anyMass(random)),
    world,
  );
  const bodies = world.bodies.filter((body) => body.type === 'dynamic');
  const watcher = watchEnergy({ bodies, gravity, outline }, { ...TOLERANCE, memory });
  for (let step = 1; step <= STEPS; step++) {
    world.step();
    const text = watcher();
    if (text) return `${kind}, ${room}, gravity ${gravity}, step ${step}: ${text}`;
  }
}
