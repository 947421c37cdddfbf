// A body whose type, shapes, mass or joints were edited is within 0.01 px of a fresh one after a second.

import { World } from 'carom';
import { at, distance, plus, polar, times } from '../geometry.mjs';
import { RIGID_JOINTS } from '../joints.mjs';
import { SHAPES } from '../props.mjs';
import { createRandom } from '../random.mjs';
import { anyMass } from './masses.mjs';

const SECOND = 60;
const TYPES = ['dynamic', 'static', 'kinematic'];
const CONVEX = Object.values(SHAPES).filter((shape) => shape !== SHAPES.star);

const run = (world, steps) => times(steps, () => world.step());
const box = (width) => [{ type: 'box', width, height: 40 }];

/** A world whose ground is at y = 0. */
function createWorld() {
  const world = new World();
  world.add({ type: 'static', pos: at(0, 50), width: 40_000, height: 100 });
  return world;
}

/** Compares the centre and a point on the rim of each pair of bodies. */
function compare(edited, fresh, label) {
  const marks = (bodies) => bodies.flatMap(({ pos, angle, radius }) => [pos, plus(pos, polar(radius, angle))]);
  const expected = marks(fresh);
  const gap = Math.max(...marks(edited).map((point, i) => distance(point, expected[i])));
  if (!(gap <= 0.01)) return `${label}: ${gap.toFixed(3)} px from a fresh body`;
}

/** Each gives a body one partner at a time, so that the order of contacts cannot matter, and returns those it adds. */
const TRIALS = {
  landing: () => [],
  blow(world, body, random) {
    body.pos.y -= 5000;
    const offset = polar(150, random.angle());
    const vel = plus(body.vel, at(-8 * offset.x, -8 * offset.y));
    return [world.add({ pos: plus(body.pos, offset), vel, radius: 10, mass: anyMass(random), restitution: 0.8 })];
  },
  joint(world, body, random) {
    body.pos.y -= 5000;
    const a = world.add({ pos: plus(body.pos, polar(80, random.angle())), radius: 10, mass: anyMass(random) });
    world.addJoint({ a, b: body, ...random.pick(RIGID_JOINTS)(a, body, random) });
    return [a];
  },
};

/** The body spends a while in a pile, is edited, and is then thrown. */
export function editsInPile(random, own) {
  const shapes = (all) => random.pick(all)(random, random.range(30, 60));
  const def = {
    type: random.pick(['dynamic', ...TYPES]),
    shapes: shapes(CONVEX),
    mass: anyMass(random),
    restitution: 0.5,
  };
  const former = { type: random.pick(TYPES), shapes: shapes(Object.values(SHAPES)), mass: anyMass(random) };
  if (def.type !== 'dynamic') former.type = 'dynamic';
  const edit = random.pick(['type', 'shapes', 'mass', 'joints', 'all']);
  const keys = Object.keys(former).filter((key) => edit === key || edit === 'all');

  const world = own(createWorld());
  const body = world.add({ ...def, ...Object.fromEntries(keys.map((key) => [key, former[key]])), pos: at(0, -85) });
  const pile = [-20, -150, -195].map((y) => world.add({ pos: at(0, y), shapes: box(80), mass: anyMass(random) }));
  const tied = edit === 'joints' || edit === 'all' ? pile.slice(0, 2) : [];
  const joints = tied.map((a) => world.addJoint({ a, b: body, ...random.pick(RIGID_JOINTS)(a, body, random) }));
  run(world, random.integer(1, 90));
  for (const joint of joints) joint.remove();
  for (const key of keys) body[key] = def[key];
  for (const other of pile) other.remove();

  const motion = { vel: polar(random.range(0, 500), random.angle()), angularVel: random.range(-10, 10) };
  const state = { angle: random.angle(), pos: at(0, -100), ...(def.type !== 'static' && motion) };
  Object.assign(body, state);
  const other = own(createWorld());
  const [[trial, begin], seed] = [random.pick(Object.entries(TRIALS)), random.integer(1, 1e9)];
  const [edited, fresh] = [
    [world, body],
    [other, other.add({ ...def, ...state })],
  ].map(([each, subject]) => {
    const partners = begin(each, subject, createRandom(seed));
    run(each, SECOND);
    return [subject, ...partners];
  });
  return compare(edited, fresh, `${edit} of a ${def.type} body, then a ${trial}`);
}

/** Each makes a box that lies on the ground differ from `def`, and returns the edit that undoes it. */
const DIFFERENCES = {
  type(_, body, def, random) {
    body.type = random.pick(['static', 'kinematic']);
    return () => Object.assign(body, { type: def.type });
  },
  shapes(_, body, def, random) {
    body.shapes = box(random.range(40, 200));
    return () => Object.assign(body, { shapes: def.shapes });
  },
  mass(_, body, def, random) {
    body.mass = anyMass(random);
    return () => Object.assign(body, { mass: def.mass });
  },
  joints(world, body, _, random) {
    const a = world.add({ pos: at(0, 300), radius: 10, mass: anyMass(random) });
    const joint = world.addJoint({ type: 'distance', a, b: body, anchorA: a.pos, anchorB: body.pos });
    return () => joint.remove();
  },
};

/** The body is edited where it lies, with its contacts, and is then shoved. */
export function editsAtRest(random, own) {
  const def = { type: 'dynamic', shapes: box(random.range(60, 200)), mass: anyMass(random) };
  const [edit, differ] = random.pick(Object.entries(DIFFERENCES));
  const [world, other] = times(2, () => own(createWorld()));
  const body = world.add({ ...def, pos: at(0, -20) });
  const undo = differ(world, body, def, random);
  run(world, random.integer(10, 90));
  undo();
  const { pos, angle, vel, angularVel } = body;
  const fresh = other.add({ ...def, pos, angle, vel, angularVel });

  const [wait, shove] = [random.pick([0, 1, 20]), at(def.mass * random.range(-400, 400), 0)];
  for (const [each, subject] of [
    [world, body],
    [other, fresh],
  ]) {
    run(each, wait);
    subject.applyImpulse(shove);
    run(each, SECOND - wait);
  }
  return compare([body], [fresh], `${edit}, shoved after ${wait} steps`);
}
