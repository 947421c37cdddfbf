// Bodies that ignore each other may lie on one spot in any number. All else must still meet each of them.

import type { World } from 'carom';
import { expect, it } from 'vitest';
import {
  addBall,
  addBox,
  distance,
  ELASTIC,
  expectNear,
  ids,
  KINEMATIC,
  range,
  record,
  rotate,
  run,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const SHOT = { layer: 'shot', collidesWith: ['default'] };
const spiral = (i: number) => rotate(vec(Math.sqrt(i), 0), 2.4 * i);
const addWall = (world: World) => addBox(world, 110, 0, 20, 200, { ...KINEMATIC, ...ELASTIC });

it('each of a bunch of shots bounces off a moving body, and off no other shot', () => {
  const world = weightlessWorld({ layers: ['shot'] });
  addWall(world);
  const shots = range(300).map((i) => world.add({ ...SHOT, ...ELASTIC, pos: spiral(i), radius: 4, vel: vec(300, 0) }));
  run(world, 40);
  for (const [i, shot] of shots.entries()) {
    expectNear(distance(shot.pos, vec(2 * 96 - spiral(i).x - 200, spiral(i).y)), 0, 0.1, `shot ${i}`);
  }
});

it('a member of their layer that does not ignore it is met by its like alone', () => {
  const world = weightlessWorld({ layers: ['shot'] });
  const begins = record(world, 'contactBegin');
  for (const i of range(100)) world.add({ ...SHOT, pos: spiral(i), radius: 4 });
  const pair = [-1, 1].map((side) => addBall(world, 30 * side, 0, 4, { layer: 'shot', vel: vec(-100 * side, 0) }));
  run(world, 30);
  expect(begins.map(({ a, b }) => ids([a, b]))).toEqual([ids(pair)]);
});

it('a bunch of movers passes through itself and stops at a moving body', () => {
  const world = weightlessWorld({ layers: ['shot'] });
  addWall(world);
  const movers = range(200).map((i) => world.addMover({ ...SHOT, pos: spiral(i), radius: 10, topDown: true }));
  for (const mover of movers) mover.vel = vec(300, 0);
  run(world, 30);
  for (const [i, mover] of movers.entries())
    expectNear(distance(mover.pos, vec(90, spiral(i).y)), 0, 0.1, `mover ${i}`);
});

it('each of a bunch of sensors notices a ball', () => {
  const world = weightlessWorld();
  const enters = record(world, 'sensorEnter');
  const sensors = range(100).map((i) => world.add({ pos: spiral(i), radius: 15, sensor: true }));
  addBall(world, -60, 0, 4, { vel: vec(240, 0) });
  run(world, 30);
  expect(ids(enters.map(({ a }) => a))).toEqual(ids(sensors));
});

it('queries see a bunch as its members come, move and go', () => {
  const world = weightlessWorld({ layers: ['shot'] });
  for (const round of range(8)) {
    for (const i of range(60)) world.add({ ...SHOT, pos: spiral(i), radius: 2 + round, vel: spiral(900 * i) });
    run(world, 3);
    for (const body of world.bodies.filter((_, i) => i % 3 === round % 3)) body.remove();
    const balls = world.bodies.map((body) => ({ body, radius: (body.shapes[0] as { radius: number }).radius }));
    const holding = balls.filter(({ body, radius }) => distance(body.pos, ZERO) < radius).map(({ body }) => body);
    expect(ids(world.queryPoint(ZERO))).toEqual(ids(holding));

    const from = vec(-500, 0);
    const reach = (probe: number) =>
      Math.min(
        ...balls
          .filter(({ body, radius }) => Math.abs(body.pos.y) < radius + probe)
          .map(({ body: { pos }, radius }) => pos.x - from.x - Math.sqrt((radius + probe) ** 2 - pos.y ** 2)),
      );
    expectNear(world.raycast(from, vec(1e6, 0))?.distance ?? -1, reach(0), 0.05, 'ray');
    const hit = world.castShape({ type: 'circle', radius: 200 }, from, vec(1e6, 0));
    expectNear(hit?.distance ?? -1, reach(200), 0.05, 'cast');
  }
});
