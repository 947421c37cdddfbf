// A free system keeps its momentum within 0.1% and its angular momentum within 1%, apart from what impulses add.
// The totals may be near zero, so each share is of the greatest sum of the bodies' own.

import { World } from 'carom';
import { at, cross, distance, minus, ORIGIN, plus, polar, scaled, sum, times } from '../geometry.mjs';
import { DRIVEN_JOINTS, PLAIN_JOINTS, RIGID_JOINTS, SPRUNG_JOINTS } from '../joints.mjs';
import { createProps } from '../props.mjs';
import { RECTANGLE } from '../rooms.mjs';
import { angularMomenta, centreOf, momentumOf, speedOf } from '../totals.mjs';
import { anyMass } from './masses.mjs';

const { abs, max } = Math;

const STEPS = 120;
const STEPS_BETWEEN_IMPULSES = 15;
const ALL_JOINTS = [...RIGID_JOINTS, ...SPRUNG_JOINTS, ...DRIVEN_JOINTS];

const KINDS = {
  contacts: (add) => [add.bodies(0, 3, { bullet: true }), add.bodies(8, 20)],
  linkage: (add, joints) => add.linkage(joints),
  mixed: (add, joints) => [times(3, () => add.linkage(joints)), add.bodies(0, 2, { bullet: true }), add.bodies(4, 12)],
};

/** Bodies that swirl in toward the origin. */
function addSystem(world, random, fill) {
  const joints = random.pick([PLAIN_JOINTS, RIGID_JOINTS, ALL_JOINTS, ALL_JOINTS]);
  const props = createProps(world, random, RECTANGLE, () => anyMass(random));
  while (world.bodies.length === 0) fill(props, joints);
  const [pull, swirl] = [random.logRange(1, 6), random.range(-0.3, 0.3)];
  for (const body of world.bodies) {
    const { x, y } = body.pos;
    body.vel = plus(scaled(body.vel, 0.1), scaled(at(-x - swirl * y, -y + swirl * x), pull));
  }
  return world.bodies;
}

export function momentum(random, own) {
  const [kind, fill] = random.pick(Object.entries(KINDS));
  // A body that falls asleep gives up what little momentum it has.
  const world = own(new World({ gravity: ORIGIN, sleep: false }));
  const bodies = addSystem(world, random, fill);
  let [linear, angular] = [momentumOf(bodies), sum(angularMomenta(bodies), Number)];
  let [linearScale, angularScale] = [0, 0];

  for (let step = 1; step <= STEPS; step++) {
    if (step % STEPS_BETWEEN_IMPULSES === 0) {
      const body = random.pick(bodies);
      const impulse = polar(body.mass * random.logRange(10, 1000), random.angle());
      const point = plus(body.centerOfMass, polar(random.range(0, 0.3 * body.radius), random.angle()));
      body.applyImpulse(impulse, point);
      linear = plus(linear, impulse);
      angular += cross(minus(point, centreOf(bodies)), impulse);
    }
    linearScale = max(
      linearScale,
      sum(bodies, (body) => body.mass * speedOf(body)),
    );
    angularScale = max(angularScale, sum(angularMomenta(bodies), abs));
    world.step();
    const terms = angularMomenta(bodies);
    const drift = distance(momentumOf(bodies), linear) / linearScale;
    const twist = abs(sum(terms, Number) - angular) / max(angularScale, sum(terms, abs));
    if (!(drift <= 0.001)) return `${kind}, step ${step}: momentum changed by ${(100 * drift).toFixed(2)}%`;
    if (!(twist <= 0.01)) return `${kind}, step ${step}: angular momentum changed by ${(100 * twist).toFixed(1)}%`;
  }
}
