// A far island, however violent, changes no bit of a chain, a machine or a lone body.

import { World } from 'carom';
import { at, plus, polar, times } from '../geometry.mjs';
import { SHAPES } from '../props.mjs';
import { createRandom } from '../random.mjs';
import { anyMass } from './masses.mjs';

const STEPS = 120;
/** Further than anything flies in that time. */
const FAR = 60_000;

/** Links that lie level from a pin, with a weight for the last. */
function addChain(world, random, x) {
  const count = random.integer(3, 20);
  const links = times(count, (i) =>
    world.add({ pos: at(x + 20 * i + 10, -500), width: 20, height: 4, mass: i === count - 1 ? anyMass(random) : 1 }),
  );
  for (const [i, a] of links.entries())
    world.addJoint({ type: 'revolute', a, b: links[i - 1], anchor: at(x + 20 * i, -500) });
  return links;
}

/** Each adds bodies near the origin, and returns them. The ground is at y = 0. */
const SUBJECTS = {
  chain: (world, random) => addChain(world, random, 0),
  cart(world, random) {
    const [y, wheelMass] = [-random.range(20, 120), anyMass(random)];
    const chassis = world.add({ pos: at(0, y - 20), width: 140, height: 20, mass: anyMass(random) });
    const spring = { frequency: 6 };
    const axle = random.pick([
      { type: 'revolute' },
      { type: 'wheel', axis: at(0, 1), spring, limits: { min: -5, max: 5 } },
    ]);
    const motor = { speed: random.range(-20, 20) };
    const wheels = [-50, 50].map((x) => world.add({ pos: at(x, y), radius: 20, mass: wheelMass, friction: 1 }));
    for (const a of wheels) world.addJoint({ ...axle, a, b: chassis, anchor: a.pos, motor });
    return [chassis, ...wheels];
  },
  crank(world, random) {
    const bar = (x, width) => world.add({ pos: at(x, -300), width, height: 10, mass: anyMass(random) });
    const [crank, rod, piston] = [bar(20, 40), bar(100, 120), bar(160, 30)];
    world.addJoint({ type: 'revolute', a: crank, anchor: at(0, -300), motor: { speed: random.range(-15, 15) } });
    world.addJoint({ type: 'revolute', a: rod, b: crank, anchor: at(40, -300) });
    world.addJoint({ type: 'revolute', a: piston, b: rod, anchor: piston.pos });
    world.addJoint({ type: 'prismatic', a: piston, anchor: piston.pos, axis: at(1, 0) });
    return [crank, rod, piston];
  },
  'lone body': (world, random) => [
    world.add({
      pos: at(0, -random.range(60, 300)),
      shapes: random.pick(Object.values(SHAPES))(random, random.range(16, 64)),
      vel: polar(random.logRange(10, 3000), random.range(0, Math.PI)),
      angularVel: random.range(-20, 20),
      mass: anyMass(random),
      restitution: random.pick([0, 0.5, 1]),
    }),
  ],
};

const addHeap = (world, random, count, spacing) =>
  times(count, (i) => {
    const pos = at(FAR + spacing * (i % 5), -15 - spacing * Math.floor(i / 5));
    return world.add({ pos, width: 30, height: 30, mass: anyMass(random), restitution: random.pick([0, 0, 0.8]) });
  });

/** Each adds bodies far away, and returns what to do to them every ten steps. */
const RIOTS = {
  'a jerked chain'(world, random) {
    const weight = addChain(world, random, FAR).at(-1);
    return () => weight.applyImpulse(polar(3000 * weight.mass, random.angle()));
  },
  'a shelled heap'(world, random) {
    addHeap(world, random, 25, 30);
    const shell = { pos: at(FAR - 200, -40), radius: 15, mass: 1000, vel: at(6000, 0) };
    return () => world.add({ ...shell, bullet: random.pick([false, true]) });
  },
  'a rammed ragdoll'(world, random) {
    world.add({ type: 'static', pos: at(FAR + 100, -500), width: 100, height: 1000 });
    world.addRagdoll({ pos: at(FAR, 0), height: random.range(40, 120) });
    return () => world.add({ pos: at(FAR - 300, -35), width: 54, height: 54, density: 20, vel: at(4000, 0) });
  },
  'an edited crush'(world, random) {
    const boxes = addHeap(world, random, 30, 8);
    return () => {
      boxes.pop().remove();
      random.pick(boxes).mass = anyMass(random);
      random.pick(boxes).type = random.pick(['static', 'dynamic']);
      world.addJoint({ type: 'weld', a: boxes[0], b: boxes.at(-1), anchor: plus(boxes[0].pos, at(5, 0)) });
    };
  },
};

const stateOf = ({ pos, angle, vel, angularVel, sleeping }) => [
  pos.x,
  pos.y,
  angle,
  vel.x,
  vel.y,
  angularVel,
  sleeping,
];

export function islands(random, own) {
  const [[subject, addSubject], [riot, addRiot]] = [SUBJECTS, RIOTS].map((all) => random.pick(Object.entries(all)));
  const [seed, isRiotFirst] = [random.integer(1, 1e9), random.pick([false, true])];
  const [calm, wild] = times(2, () => own(new World()));
  for (const world of [calm, wild]) world.add({ type: 'static', pos: at(0, 50), width: 4 * FAR, height: 100 });

  const early = isRiotFirst && addRiot(wild, random);
  const [expected, actual] = [calm, wild].map((world) => addSubject(world, createRandom(seed)));
  const stir = early || addRiot(wild, random);
  for (let step = 1; step <= STEPS; step++) {
    if (step % 10 === 1) stir();
    calm.step();
    wild.step();
    const [want, got] = [expected, actual].map((bodies) => bodies.flatMap(stateOf));
    const i = want.findIndex((value, k) => !Object.is(value, got[k]));
    if (i >= 0) return `${subject} beside ${riot}, step ${step}: ${want[i]} became ${got[i]}`;
  }
}
