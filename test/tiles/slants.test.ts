// A fast body on a slant is paired with the tiles along its way alone. It must meet all that it would otherwise.

import type { Vec2, World } from 'carom';
import { expect, it } from 'vitest';
import {
  addBall,
  addBox,
  DT,
  ELASTIC,
  expectNear,
  range,
  record,
  rotate,
  run,
  STATIC,
  seededRandom,
  vec,
  weightlessWorld,
} from '../cases/support.js';

const TILE = 8;

const addTiles = (world: World, count: number, isSet: (column: number, row: number) => boolean, options = {}) =>
  world.addTileGrid({
    tileSize: TILE,
    tiles: range(count).map((row) => range(count).map((column) => Number(isSet(column, row)))),
    ...options,
  });

it.each(range(6))('a shot enters each sensor tile on its way once, and no other (seed %d)', (seed) => {
  const random = seededRandom(977 * seed + 5);
  const world = weightlessWorld();
  addTiles(world, 140, () => true, { sensor: true });
  const enters = record(world, 'sensorEnter');
  const [start, radius] = [vec(random(550, 570), random(550, 570)), random(1, 8)];
  const vel = rotate(vec(6000, 0), random(0.5, 1.05) + (seed * Math.PI) / 2);
  addBall(world, start.x, start.y, radius, { vel });
  run(world, 5);

  const way = range(2001).map((i) => vec(start.x + (vel.x * 5 * DT * i) / 2000, start.y + (vel.y * 5 * DT * i) / 2000));
  const depths = new Map<string, number>();
  for (const { x, y } of way) {
    for (const cell of range(25)) {
      const [column, row] = [Math.floor(x / TILE) + (cell % 5) - 2, Math.floor(y / TILE) + Math.floor(cell / 5) - 2];
      const outside = (at: number, index: number) => Math.max(Math.abs(at - TILE * (index + 0.5)) - TILE / 2, 0);
      const [key, depth] = [`${column} ${row}`, radius - Math.hypot(outside(x, column), outside(y, row))];
      depths.set(key, Math.max(depth, depths.get(key) ?? depth));
    }
  }
  const deeperThan = (least: number) => [...depths].filter(([, depth]) => depth > least).map(([key]) => key);
  const entered = enters.map(({ tile }) => `${tile?.column} ${tile?.row}`);
  expect(new Set(entered).size).toBe(entered.length);
  expect(entered).toEqual(expect.arrayContaining(deeperThan(0.3)));
  expect(deeperThan(-0.3)).toEqual(expect.arrayContaining(entered));
});

it('a shot that is turned aside within its box is stopped by tiles there', () => {
  const world = weightlessWorld();
  // Its step leads from (20, 20) to (420, 420). The plate turns it up at y = 260, toward the tiles that end at y = 160.
  addTiles(world, 60, (column, row) => row === 19 && column > 35, ELASTIC);
  addBox(world, 260, 267, 30, 10, { ...STATIC, ...ELASTIC });
  const shot = addBall(world, 20, 20, 2, { ...ELASTIC, vel: vec(24_000, 24_000) });
  world.step();
  expectNear(shot.pos.x, 420, 0.5, 'x');
  expectNear(shot.pos.y, 162 + (160 - 98), 0.5, 'y');
});

it('a shot that is sent another way between steps is stopped by tiles that it had passed by', () => {
  const world = weightlessWorld();
  addTiles(world, 120, (column, row) => column === 54 && row < 45);
  const shot = addBall(world, 20, 20, 2, { vel: vec(24_000, 24_000) });
  world.step();
  Object.assign(shot, { pos: vec(380, 100), vel: vec(6000, 0) });
  world.step();
  expectNear(shot.pos.x, 430, 0.5, 'x');
});

it('shots that strike each other and pillars keep their energy, and stay out of the tiles', () => {
  const world = weightlessWorld();
  const isRock = (column: number, row: number) =>
    column % 79 === 0 || row % 79 === 0 || (column % 16 > 12 && row % 16 > 12);
  addTiles(world, 80, isRock, ELASTIC);
  const shots = range(40).map((i) =>
    addBall(world, 20 + 14 * i, 40, 3, { ...ELASTIC, vel: rotate(vec(6000, 0), 2.4 * i) }),
  );
  const isFree = ({ x, y }: Vec2) =>
    Math.min(x, y) > 0 && Math.max(x, y) < 640 && !isRock(Math.floor(x / TILE), Math.floor(y / TILE));
  run(world, 200, (step) =>
    expect(
      shots.map(({ pos }) => pos).filter((pos) => !isFree(pos)),
      `step ${step}`,
    ).toEqual([]),
  );
  const squares = shots.reduce((sum, { vel }) => sum + vel.x ** 2 + vel.y ** 2, 0);
  expectNear(Math.sqrt(squares / shots.length), 6000, 30, 'mean speed');
});
