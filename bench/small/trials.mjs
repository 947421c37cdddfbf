// What bench:small times: the things that a game of 200 bodies does, through the public API and in pixels.

import { World } from 'carom';
import { timed } from '../lib/own.mjs';
import { random } from '../lib/random.mjs';
import { largest, mean } from '../lib/stats.mjs';

const BODIES = 200;
const FRAMES = 1000;
const EPISODES = 20;
/** A worst frame is looked for in this many steps after its cause. */
const AFTERMATH = 10;
const BOUNDS = { x: 0, y: 0, width: 1280, height: 720 };

const exactly = (name, value, expected) => ({ name, value, min: expected, max: expected });
const awake = (world) => world.bodies.filter((body) => !body.sleeping).length;

function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

/** Circles and boxes on a lattice of 20 by 10, flying in every direction. */
function flier(i, rand) {
  const heading = rand(0, 2 * Math.PI);
  const pos = { x: 70 + 60 * (i % 20), y: 45 + 70 * (Math.floor(i / 20) % 10) };
  const vel = { x: 250 * Math.cos(heading), y: 250 * Math.sin(heading) };
  return { pos, vel, restitution: 1, friction: 0, ...(i % 2 ? { radius: 9 } : { width: 16, height: 16 }) };
}

function arcade(count = BODIES) {
  const world = new World({ gravity: { x: 0, y: 0 }, bounds: BOUNDS });
  const rand = random(1);
  for (let i = 0; i < count; i++) world.add(flier(i, rand));
  return world;
}

/** A wall of bricks in staggered rows, which is one island, asleep. */
function sleepingWall() {
  const world = new World({ bounds: BOUNDS });
  for (let i = 0; i < BODIES; i++) {
    const row = Math.floor(i / 25);
    world.add({ pos: { x: 140 + 40 * (i % 25) + 10 * (row % 2), y: 710 - 20 * row }, width: 38, height: 20 });
  }
  run(world, 240);
  return world;
}

/** Checks that a world of fliers is whole, and frees it. */
function finish(world, count = BODIES) {
  const inside = world.bodies.filter(
    ({ pos }) => pos.x > 0 && pos.x < BOUNDS.width && pos.y > 0 && pos.y < BOUNDS.height,
  );
  const checks = [exactly('bodies in the room', inside.length, count), exactly('awake', awake(world), count)];
  world.destroy();
  return checks;
}

/** The mean and the worst of `count` runs of `work`, each after an untimed `prepare`. */
function sample(work, prepare = () => {}, count = FRAMES) {
  const times = Array.from({ length: count }, (_, i) => {
    prepare();
    return timed(() => work(i));
  });
  return { ms: mean(times), worst: largest(times) };
}

/** For steps that are too short to time one by one. */
function idle(world) {
  const steps = 50 * FRAMES;
  const before = world.stepCount;
  const ms = timed(() => run(world, steps)) / steps;
  const checks = [exactly('steps', world.stepCount - before, steps), exactly('awake', awake(world), 0)];
  world.destroy();
  return { ms, checks };
}

function busyStep() {
  const world = arcade();
  return { ...sample(() => world.step()), checks: finish(world) };
}

function readPositions() {
  const world = arcade();
  let total = 0;
  const read = () => {
    total = 0;
    for (const body of world.bodies) total += body.pos.x + body.pos.y + body.angle;
  };
  const result = sample(read, () => world.step());
  const error = Math.abs(total - world.readPoses().reduce((sum, value) => sum + value));
  return { ...result, checks: [{ name: 'difference from readPoses', value: error, max: 0.01 }, ...finish(world)] };
}

function stepWithEvents() {
  const world = arcade();
  const counts = { contactBegin: 0, contactEnd: 0, hit: 0 };
  for (const type of Object.keys(counts)) world.on(type, () => counts[type]++);
  const result = sample(() => world.step());
  const { contactBegin, contactEnd, hit } = counts;
  const checks = [
    { name: 'events a step', value: (contactBegin + contactEnd + hit) / FRAMES, min: 5 },
    { name: 'contacts not ended', value: contactBegin - contactEnd, min: 0, max: BODIES },
  ];
  return { ...result, checks: [...checks, ...finish(world)] };
}

function addAndRemove() {
  const world = arcade();
  const rand = random(2);
  const defs = Array.from({ length: BODIES }, (_, i) => flier(i, rand));
  const queue = [...world.bodies];
  const replaceTen = (frame) => {
    for (let i = 0; i < 10; i++) {
      queue.shift().remove();
      queue.push(world.add(defs[(10 * frame + i) % BODIES]));
    }
  };
  return { ...sample(replaceTen, () => world.step()), checks: finish(world) };
}

/** The slowest frame from `cause` on, in a fresh world each time. `judge` sees the world before and after. */
function worstFrame(create, cause, judge) {
  let checks;
  const peaks = Array.from({ length: EPISODES }, () => {
    const world = create();
    const awakeBefore = awake(world);
    const frame = (i) => {
      if (i === 0) cause(world);
      world.step();
    };
    const { worst } = sample(frame, undefined, AFTERMATH);
    checks = judge(world, awakeBefore);
    return worst;
  });
  return { ms: mean(peaks), worst: largest(peaks), checks };
}

function wakeIsland() {
  const kick = (world) => world.bodies.at(-1).applyImpulse({ x: -10, y: 10 });
  return worstFrame(sleepingWall, kick, (world, before) => [exactly('awake before', before, 0), ...finish(world)]);
}

function spawnBurst() {
  const rand = random(3);
  const sparks = Array.from({ length: BODIES }, (_, i) => {
    const [x, y] = [7 * ((i % 20) - 9.5), 7 * (Math.floor(i / 20) - 4.5)];
    return {
      pos: { x: 640 + x, y: 360 + y },
      vel: { x: x * rand(4, 8), y: y * rand(4, 8) },
      radius: 3,
      restitution: 0.5,
    };
  });
  const create = () => {
    const world = arcade();
    run(world, 30);
    return world;
  };
  const burst = (world) => sparks.map((def) => world.add(def));
  return worstFrame(create, burst, (world) => finish(world, 2 * BODIES));
}

/** Each trial, by its name, with what one measured unit of it is. */
export const TRIALS = {
  empty: ['a step of an empty world', () => idle(arcade(0))],
  asleep: ['a step with all asleep', () => idle(sleepingWall())],
  step: ['a step with all bouncing', busyStep],
  events: ['the same step, with listeners for contacts and hits', stepWithEvents],
  read: ['reading `pos` and `angle` of all', readPositions],
  churn: ['removing 10 bodies and adding 10', addAndRemove],
  wake: ['the worst frame of waking a wall of 200', wakeIsland],
  burst: ['the worst frame of spawning 200 more', spawnBurst],
};
