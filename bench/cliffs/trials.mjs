// Pairs of jobs with about the same work to do. The second of each is the one that an engine can make far too costly.

import { World } from 'carom';

/**
 * @typedef {object} Job
 * @property {World} world
 * @property {() => void} work What is timed.
 * @property {() => number} [timed] The milliseconds that count, if only a part of the work does.
 * @property {() => boolean} isRight Judges the outcome.
 *
 * @typedef {object} Cliff
 * @property {string} name
 * @property {string} about The hard job, over the easy one.
 * @property {number} bound The most that their ratio may be.
 * @property {(isHard: boolean) => Job} prepare
 */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const WEIGHTLESS = { gravity: { x: 0, y: 0 } };
const ALOOF = { layer: 'aloof', collidesWith: ['default'] };

const vec = (x, y) => ({ x, y });
const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const isAt = ({ pos }, x, y) => Math.hypot(pos.x - x, pos.y - y) < 0.5;

function repeat(count, act) {
  for (let i = 0; i < count; i++) act();
}

/** Points that fill a disc evenly. */
function disc(count, radius) {
  return list(count, (i) => {
    const distance = radius * Math.sqrt(i / count);
    return vec(distance * Math.cos(GOLDEN_ANGLE * i), distance * Math.sin(GOLDEN_ANGLE * i));
  });
}

/** Points in rows, from `top` down. */
function lattice(count, columns, spacing, top = 0) {
  return list(count, (i) => vec(spacing * (i % columns), top + spacing * Math.floor(i / columns)));
}

function heapedMovers(isHard) {
  const world = new World(WEIGHTLESS);
  const add = (pos) => (isHard ? world.addMover({ pos, radius: 10, topDown: true }) : world.add({ pos, radius: 10 }));
  const bodies = disc(300, 3).map(add);
  const isRight = () => bodies.some(({ pos }) => Math.hypot(pos.x, pos.y) > 4);
  return { world, work: () => repeat(5, () => world.step()), isRight };
}

function bunchedMovers(isHard) {
  const world = new World({ ...WEIGHTLESS, layers: ['aloof'] });
  const starts = disc(1000, isHard ? 30 : 1500);
  const movers = starts.map((pos) => world.addMover({ ...ALOOF, pos, radius: 10, topDown: true }));
  for (const mover of movers) mover.vel = vec(120, 0);
  const isRight = () => movers.every((mover, i) => isAt(mover, starts[i].x + 20, starts[i].y));
  return { world, work: () => repeat(10, () => world.step()), isRight };
}

function walkingMovers(isHard) {
  const world = new World(WEIGHTLESS);
  const add = (pos) => (isHard ? world.addMover({ pos, radius: 10, topDown: true }) : world.add({ pos, radius: 10 }));
  const bodies = lattice(5000, 100, 60).map(add);
  const vels = list(5000, (i) => vec(100 * Math.cos(GOLDEN_ANGLE * i), 100 * Math.sin(GOLDEN_ANGLE * i)));
  function walk() {
    for (const [i, body] of bodies.entries()) body.vel = vels[i];
    world.step();
  }
  repeat(30, walk);
  const isRight = () => bodies.every((body) => world.queryShape({ type: 'circle', radius: 9 }, body.pos).length === 1);
  return { world, work: () => repeat(10, walk), isRight };
}

function bunchedShots(isHard) {
  const world = new World({ ...WEIGHTLESS, layers: ['aloof'] });
  const [starts, vels] = [disc(3000, isHard ? 20 : 3000), disc(3000, 200)];
  const shots = starts.map((pos, i) => world.add({ ...ALOOF, pos, vel: vels[i], radius: 4 }));
  const isRight = () => shots.every((shot, i) => isAt(shot, starts[i].x + vels[i].x / 3, starts[i].y + vels[i].y / 3));
  return { world, work: () => repeat(20, () => world.step()), isRight };
}

function farCast(isHard) {
  const world = new World(WEIGHTLESS);
  const [nearest] = lattice(10_000, 100, 30).map((pos) => world.add({ pos, radius: 10 }));
  const aim = isHard ? 3000 : 30;
  const cast = () => world.castShape({ type: 'circle', radius: 4 }, vec(-30, -30), vec(aim, aim));
  return { world, work: () => repeat(2000, cast), isRight: () => cast()?.body === nearest };
}

function slantedShots(isHard) {
  const world = new World(WEIGHTLESS);
  const isOpen = (column, row) => (isHard ? Math.abs(row - column) <= 6 : Math.abs(row - 10) <= 4);
  world.addTileGrid({ tileSize: 8, tiles: list(600, (row) => list(600, (column) => (isOpen(column, row) ? 0 : 1))) });
  const vel = isHard ? vec(6000 * Math.SQRT1_2, 6000 * Math.SQRT1_2) : vec(6000, 0);
  const starts = list(100, (i) => vec(84 + 15 * i, isHard ? 84 + 15 * i : 84));
  const shots = starts.map((pos) => world.add({ pos, vel, radius: 2 }));
  const isRight = () => shots.every((shot, i) => isAt(shot, starts[i].x + vel.x / 2, starts[i].y + vel.y / 2));
  return { world, work: () => repeat(30, () => world.step()), isRight };
}

function longOutline(isHard) {
  const world = new World();
  const points = isHard ? 4000 : 100;
  const hills = list(points, (i) => vec(10 * i, 40 * Math.sin(i / 15) + ((7 * i) % 5) / 3));
  const vertices = [...hills, vec(10 * points, 300), vec(0, 300)];
  const work = () => list(4000 / points, (i) => world.add({ type: 'static', pos: vec(1000 * i, 0), vertices }));
  const isRight = () => list(40, (i) => world.queryPoint(vec(1000 * i + 503, 200))).every(({ length }) => length === 1);
  return { world, work, isRight };
}

/** Each of `count` steps is rolled back to, with `act` done before and after the snapshot. */
function rollBack(world, count, act) {
  let snapshot = world.snapshot();
  const work = () =>
    repeat(count, () => {
      act();
      snapshot = world.snapshot(snapshot);
      act();
      world.restore(snapshot);
      world.step();
    });
  const isRight = () => {
    const hash = world.hash();
    world.restore(snapshot);
    world.step();
    return world.hash() === hash;
  };
  return { world, work, isRight };
}

function rollbackAfterDebris(isHard) {
  const world = new World({ bounds: { x: -20, y: -20, width: 5000, height: 5000 } });
  const addBall = (pos) => world.add({ pos, radius: 10 });
  lattice(19, 20, 30).forEach(addBall);
  const debris = lattice(isHard ? 20_000 : 0, 150, 30, 30).map(addBall);
  // One ball comes last, so that the free slots lie between those in use.
  addBall(vec(600, 0));
  world.step();
  for (const body of debris) body.remove();
  repeat(60, () => world.step());
  return rollBack(world, 200, () => {});
}

function rollbackAmongStatics(isHard) {
  const world = new World(WEIGHTLESS);
  for (const pos of lattice(20_000, 150, 40)) world.add({ type: 'static', pos, width: 20, height: 20 });
  return rollBack(world, 30, () => isHard && world.add({ pos: vec(-99, 0), vel: vec(-900, 0), radius: 3 }));
}

/** Boxes that touch nothing, and bob in water with no drag or else fall. */
function floatingBodies(isHard) {
  const world = new World();
  const sea = { type: 'static', pos: vec(30_000, 500), width: 70_000, height: 1000, sensor: true };
  if (isHard) world.add({ ...sea, field: { density: 1 } });
  const boxes = list(1000, (i) => world.add({ pos: vec(60 * i, -3), width: 40, height: 20, angle: 0.1, density: 0.5 }));
  world.step();
  const work = () => repeat(60, () => world.step());
  const isRight = () => boxes.every(({ pos, sleeping }) => !sleeping && (isHard ? Math.abs(pos.y) < 4 : pos.y > 490));
  return { world, work, isRight };
}

/** A flock that wheels about, with every velocity written before each step. Either the writes are timed, or the steps. */
function steering(isHard) {
  const world = new World(WEIGHTLESS);
  const balls = lattice(5000, 70, 24).map((pos) => world.add({ pos, radius: 8 }));
  const rows = new Float32Array(3 * balls.length);
  let [step, ms] = [0, 0];
  function frame() {
    step++;
    for (let i = 0; i < balls.length; i++) {
      const heading = i * GOLDEN_ANGLE + 0.03 * step;
      [rows[3 * i], rows[3 * i + 1]] = [100 * Math.cos(heading), 100 * Math.sin(heading)];
    }
    const start = performance.now();
    world.writeVelocities(rows);
    const between = performance.now();
    world.step();
    ms += isHard ? between - start : performance.now() - between;
  }
  repeat(20, frame);
  ms = 0;
  const isRight = () => {
    world.writeVelocities(rows);
    return balls.every((ball, i) => ball.vel.x === rows[3 * i]);
  };
  return { world, work: () => repeat(40, frame), isRight, timed: () => ms };
}

/** @type {Cliff[]} */
export const CLIFFS = [
  ['heaped_movers', '300 movers on one spot, over 300 dynamic balls', 4, heapedMovers],
  ['bunched_movers', '1,000 movers that ignore each other, bunched over spread out', 3, bunchedMovers],
  ['walking_movers', '5,000 movers that walk into each other, over 5,000 dynamic balls', 1.5, walkingMovers],
  ['bunched_shots', '3,000 shots that ignore each other, bunched over spread out', 3, bunchedShots],
  ['far_cast', 'a cast at the nearest of 10,000 bodies, aimed far over near', 3, farCast],
  ['slanted_shots', '100 fast shots in a tunnel of tiles, diagonal over level', 4, slantedShots],
  ['long_outline', 'adding a polygon of 4,000 points, over forty of 100', 3, longOutline],
  ['rollback_debris', 'rollback of 20 balls after 20,000 came and went, over in a new world', 3, rollbackAfterDebris],
  ['rollback_statics', 'rollback among 20,000 static bodies, with shots fired over without', 3, rollbackAmongStatics],
  ['floating_bodies', '1,000 boxes that bob in water, over 1,000 that fall', 2, floatingBodies],
  ['steering', 'writing the velocities of 5,000 balls, over stepping them', 0.1, steering],
].map(([name, about, bound, prepare]) => ({ name, about, bound, prepare }));
