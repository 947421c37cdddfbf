import type { Body, Geometry } from 'carom';
import { expect, it } from 'vitest';
import { createWorld, range, run, seededRandom, vec } from '../cases/support.js';
import { addMap, COIN, EMPTY, recordPairs } from './support.js';

const ROOM = ['##########', ...Array(6).fill('#........#'), '#d..--..u#', '##d.oo.u##', '##########'];

it.each(range(10))('edits of the bodies in a room of tiles leave them inside, with true contacts (seed %d)', (seed) => {
  const random = seededRandom(Math.imul(seed + 1, 0x9e37_79b1) >>> 0);
  const whole = (count: number) => Math.floor(random(0, count));
  const world = createWorld({ layers: ['other'] });
  const map = addMap(world, ROOM);
  const { begins, ends, enters, exits } = recordPairs(world);
  const spot = () => vec(random(60, 260), random(60, 160));
  const shape = (): Geometry =>
    whole(2) ? { type: 'circle', radius: random(3, 10) } : { type: 'box', width: random(6, 24), height: random(6, 24) };
  const add = () => world.add({ pos: spot(), shapes: [shape()], restitution: random(0, 0.8) });
  const calls: ((body: Body) => unknown)[] = [
    (body) => Object.assign(body, { type: 'dynamic', vel: vec(random(-4000, 4000), random(-4000, 4000)) }),
    (body) => Object.assign(body, { pos: spot(), enabled: true, type: 'dynamic' }),
    (body) => Object.assign(body, { scale: random(0.8, 1.2) }),
    (body) => Object.assign(body, { shapes: [shape()] }),
    (body) => Object.assign(body, { layer: whole(2) ? 'other' : 'default', friction: random(0, 1) }),
    (body) => Object.assign(body, { enabled: whole(2) === 0 }),
    (body) => Object.assign(body, { type: whole(3) ? 'dynamic' : 'static' }),
    (body) => [body.remove(), add()],
    () => map.setTile(4 + whole(2), 7 + whole(2), whole(2) ? EMPTY : COIN),
    () => Object.assign(map, { friction: random(0, 1) }),
    () => Object.assign(map, { enabled: false }, { enabled: true }),
  ];
  range(8).forEach(add);
  run(world, 600, (step) => {
    if (step % 3 === 0 && step < 400) calls[whole(calls.length)](world.bodies[1 + whole(8)]);
    if (step % 3 !== 2) return;
    for (const body of world.bodies.slice(1).filter(({ enabled }) => enabled)) {
      const { x, y } = body.pos;
      if (!(x > 31 && x < 289 && y > 31 && y < 289)) expect.fail(`step ${step}: a body is at (${x}, ${y})`);
      for (const { tile } of body.contacts()) {
        if (tile && tile.value !== map.getTile(tile.column, tile.row)) expect.fail(`step ${step}: a stale tile`);
      }
    }
  });
  for (const body of world.bodies.slice(1)) body.remove();
  world.step();
  expect([ends.length, exits.length]).toEqual([begins.length, enters.length]);
  expect(begins.length).toBeGreaterThan(20);
});
