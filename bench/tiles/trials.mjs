// What bench:tiles times.

import { World } from 'carom';
import { timed } from '../lib/own.mjs';
import { random } from '../lib/random.mjs';
import { mean } from '../lib/stats.mjs';
import { FALLING, gridDef, inRoom, keptByTiles, ONE_WAY, RISING, TILE } from './map.mjs';

const BALL_STEPS = 3000;
const BALL_SPEED = 300;
const RUNNERS = 1000;
const RUNNER_STEPS = 300;

/** Adds the grid and takes the first step, in case work is put off until then. */
export function buildGrid(def) {
  const world = new World();
  let grid;
  const ms = timed(() => {
    grid = world.addTileGrid(def);
    world.step();
  });
  const rand = random(1);
  const samples = Array.from({ length: 2000 }, () => [rand(0, grid.columns), rand(0, grid.rows)].map(Math.floor));
  const wrong = samples.filter(([column, row]) => grid.getTile(column, row) !== def.tiles[row][column]);
  world.destroy();
  return { ms, checks: [{ name: 'wrong cells of 2,000', value: wrong.length, max: 0 }] };
}

/** 100 elastic balls, each bouncing about a room of its own. */
export function bounceBalls(def) {
  const world = new World({ gravity: { x: 0, y: 0 }, sleep: false });
  world.addTileGrid(def);
  const rand = random(2);
  const starts = Array.from({ length: 100 }, (_, i) => inRoom(i, 8, 14, rand(3, 18), rand(2, 6)));
  const balls = starts.map((pos) => {
    const heading = rand(0, 2 * Math.PI);
    const vel = { x: BALL_SPEED * Math.cos(heading), y: BALL_SPEED * Math.sin(heading) };
    return world.add({ pos, vel, radius: 5, restitution: 1, friction: 0 });
  });
  const ms = timed(() => {
    for (let step = 0; step < BALL_STEPS; step++) world.step();
  });
  const kept = (100 * mean(balls.map(({ vel }) => Math.hypot(vel.x, vel.y)))) / BALL_SPEED;
  const checks = [...keptByTiles(balls, starts), { name: 'speed kept %', value: kept, min: 90, max: 110 }];
  world.destroy();
  return { ms: ms / BALL_STEPS, checks };
}

/** Runs to and fro, and holds jump for a third of a second in every second and a half. */
function steer({ input }, time) {
  input.move = time % 200 < 100 ? 1 : -1;
  input.jump = time % 90 < 20;
}

/** Platformers, two to a room. Only the step is timed, not the writing of input. */
export function runAndJump() {
  const world = new World();
  world.addTileGrid(gridDef(480));
  const rand = random(3);
  const starts = Array.from({ length: RUNNERS }, (_, i) => inRoom(i >> 1, 20, 26, i % 2 ? 6.5 : 15, 8));
  const runners = starts.map((pos) => world.addPlatformer({ pos, width: 12, height: 24 }));
  const phases = runners.map(() => Math.floor(rand(0, 1800)));
  const stoodOn = runners.map(() => new Set());
  let [ms, jumps, travel] = [0, 0, 0];
  for (let step = 0; step < RUNNER_STEPS; step++) {
    for (const [i, runner] of runners.entries()) steer(runner, step + phases[i]);
    const before = runners.map(({ pos, grounded }) => ({ x: pos.x, grounded }));
    ms += timed(() => world.step());
    for (const [i, { pos, vel, ground, input }] of runners.entries()) {
      travel += Math.abs(pos.x - before[i].x);
      if (before[i].grounded && !ground && input.jump && vel.y < 0) jumps++;
      stoodOn[i].add(ground?.tile?.value);
    }
  }
  const share = (...values) =>
    (100 * stoodOn.filter((seen) => values.some((value) => seen.has(value))).length) / RUNNERS;
  const checks = [
    ...keptByTiles(runners, starts),
    { name: 'mean tiles run', value: travel / RUNNERS / TILE, min: 20 },
    { name: 'mean jumps', value: jumps / RUNNERS, min: 2, max: 4.5 },
    { name: 'stood on a slope %', value: share(RISING, FALLING), min: 25 },
    { name: 'stood on a one-way tile %', value: share(ONE_WAY), min: 25 },
  ];
  world.destroy();
  return { ms: ms / RUNNER_STEPS, checks };
}
