import type { TileGrid } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addStack,
  createWorld,
  ELASTIC,
  errorFrom,
  expectNear,
  expectVec,
  only,
  range,
  run,
  runUntil,
  seededRandom,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { addMap, addRow, COIN, EMPTY, recordPairs, SECOND, SOLID, tile, touchedColumns, UP } from './support.js';

describe('setting a tile', () => {
  it('shows in reads and queries at once', () => {
    const world = createWorld();
    const map = addRow(world, '...');
    const depth = () => world.raycast(vec(40, 400), vec(40, 600))?.distance;
    expect(depth()).toBeUndefined();
    map.setTile(1, 0, SOLID);
    expectNear(depth(), 100, 0.01);
    expect(world.queryPoint(vec(40, 505))).toEqual([map]);
    map.setTile(1, 0, UP);
    expectNear(depth(), 124, 0.01);
    expect(map.tileAt(vec(40, 505))).toEqual(tile(1, 0, UP));
    map.setTile(1, 0, EMPTY);
    expect(depth()).toBeUndefined();
    expect(world.queryRect({ x: 0, y: 490, width: 100, height: 50 })).toEqual([]);
  });

  it('takes a value larger than any that the grid was made with', () => {
    const map = addRow(createWorld(), '#.#');
    map.setTile(1, 0, 100_000);
    expect(range(3).map((column) => map.getTile(column, 0))).toEqual([1, 100_000, 1]);
  });

  it('drops the whole of a sleeping stack that stood on it, and lets others sleep on', () => {
    const world = createWorld();
    const map = addRow(world, '#'.repeat(20), { pos: vec(-16, 500) });
    const stack = addStack(world, 4, 20, 500);
    const far = addBox(world, 500, 490, 20, 20);
    runUntil(world, 300, () => [...stack, far].every((box) => box.sleeping));
    map.setTile(0, 0, EMPTY);
    world.step();
    expect(far.sleeping).toBe(true);
    run(world, 29);
    for (const [i, box] of stack.entries()) expectNear(box.pos.y, 490 - 20 * i + 122.5, 5, `box ${i}`);
  });

  it('to a belt starts a sleeping box moving', () => {
    const world = createWorld();
    const map = addRow(world, '####', { kinds: { [SECOND]: { surfaceSpeed: 60 } } });
    const box = addBox(world, 16, 490, 20, 20);
    runUntil(world, 300, () => box.sleeping);
    for (const column of range(4)) map.setTile(column, 0, SECOND);
    run(world, 30);
    expectNear(box.vel.x, 60, 1, 'vx');
  });

  it('pushes out a sleeping body that the new tile overlaps', () => {
    const world = createWorld();
    const map = addMap(world, ['....', '####'], { pos: vec(0, 468) });
    const box = addBox(world, 58, 490, 20, 20, { fixedRotation: true });
    runUntil(world, 300, () => box.sleeping);
    map.setTile(2, 0, SOLID);
    run(world, 60);
    expect(box.pos.x).toBeLessThanOrEqual(54.5);
    expectNear(box.pos.y, 490, 0.5, 'y');
  });

  it('stops a ball that was about to cross the cell', () => {
    const world = weightlessWorld();
    const map = addRow(world, '......');
    const ball = addBall(world, 0, 516, 5, { vel: vec(600, 0) });
    run(world, 12);
    map.setTile(4, 0, SOLID);
    run(world, 10);
    expectNear(ball.pos.x, 123, 0.5, 'x');
  });

  it('makes solid the face that a cleared tile had covered', () => {
    const world = weightlessWorld();
    const map = addRow(world, '###', ELASTIC);
    const ball = addBall(world, -20, 516, 8, { ...ELASTIC, vel: vec(300, 0) });
    world.step();
    map.setTile(0, 0, EMPTY);
    run(world, 19);
    expectNear(ball.pos.x, 24 - (100 - 44), 1, 'x');
  });

  it('ends a contact only when the last of its tiles has gone', () => {
    const world = createWorld();
    const map = addRow(world, '#####');
    const { begins, ends } = recordPairs(world);
    const plank = addBox(world, 80, 495, 80, 10);
    run(world, 120);
    map.setTile(2, 0, EMPTY);
    map.setTile(3, 0, SECOND);
    run(world, 10);
    expect(touchedColumns(plank)).toEqual([1, 3]);
    expect([begins.length, ends.length]).toEqual([1, 0]);
    for (const column of [1, 3]) map.setTile(column, 0, EMPTY);
    world.step();
    expect([begins.length, ends.length, plank.touching().length]).toEqual([1, 1, 0]);
  });

  it('to a sensor round a sleeping body gives an enter, and clearing it an exit', () => {
    const world = createWorld();
    const map = addMap(world, ['.', '#'], { pos: vec(0, 468) });
    const { enters, exits } = recordPairs(world);
    const box = addBox(world, 16, 490, 20, 20);
    for (const value of [COIN, EMPTY]) {
      runUntil(world, 300, () => box.sleeping);
      map.setTile(0, 0, value);
      world.step();
      expect([enters.length, exits.length]).toEqual([1, value === COIN ? 0 : 1]);
    }
    expect([only(enters).tile, only(exits).tile]).toEqual([tile(0, 0, COIN), tile(0, 0, COIN)]);
  });

  it.each([1, 2, 3])('at random among moving bodies keeps every event paired (seed %d)', (seed) => {
    const random = seededRandom(seed);
    const whole = (count: number) => Math.floor(random(0, count));
    const world = createWorld({ bounds: { x: 0, y: -100, width: 320, height: 400 } });
    const map = addMap(world, Array(8).fill('.'.repeat(10)));
    const open = new Set<string>();
    const begin = (key: string) => {
      expect(open.has(key), `${key} began twice`).toBe(false);
      open.add(key);
    };
    const end = (key: string) => expect(open.delete(key), `${key} ended without a beginning`).toBe(true);
    map.on('contactBegin', ({ b }) => begin(b.id));
    map.on('contactEnd', ({ b }) => end(b.id));
    map.on('sensorEnter', ({ b, tile }) => begin(`${b.id} in ${JSON.stringify(tile)}`));
    map.on('sensorExit', ({ b, tile }) => end(`${b.id} in ${JSON.stringify(tile)}`));
    const balls = range(12).map((i) => addBall(world, 20 + 25 * i, -50, 9, { restitution: 0.9 }));
    let busiest = 0;
    run(world, 400, () => {
      for (const _ of range(2)) map.setTile(whole(10), whole(8), Math.max(EMPTY, whole(12) - 6));
      busiest = Math.max(busiest, open.size);
    });
    expect(busiest).toBeGreaterThan(3);
    expect(balls.every(({ pos }) => Number.isFinite(pos.x + pos.y))).toBe(true);
    map.enabled = false;
    world.step();
    expect([...open]).toEqual([]);
  });
});

describe('a grid', () => {
  it.each(
    Object.entries({
      removed: (map: TileGrid) => map.remove(),
      disabled: (map: TileGrid) => Object.assign(map, { enabled: false }),
      teleported: (map: TileGrid) => Object.assign(map, { pos: vec(9000, 0) }),
    }),
  )('that is %s ends its contacts and overlaps, drops what slept on it, and leaves queries at once', (_, takeAway) => {
    const world = createWorld();
    const map = addMap(world, ['oo', '##'], { pos: vec(0, 468) });
    const { ends, exits } = recordPairs(world);
    const box = addBox(world, 32, 490, 20, 20);
    runUntil(world, 300, () => box.sleeping);
    takeAway(map);
    expect(world.queryPoint(vec(16, 516))).toEqual([]);
    world.step();
    expect([only(ends).a.id, only(ends).b.id]).toContain('map');
    expect(exits.map((event) => event.tile?.column).sort()).toEqual([0, 1]);
    run(world, 29);
    expectNear(box.pos.y, 490 + 122.5, 5, 'y');
  });

  it('is solid where it was teleported to, and finds its tiles there', () => {
    const world = createWorld();
    const map = addRow(world, '.#');
    const ball = addBall(world, -952, 0, 10);
    world.step();
    map.pos = vec(-1000, 100);
    expect(map.tileAt(vec(-952, 110))).toEqual(tile(1, 0));
    expect(map.tileAt(vec(48, 510))).toBeNull();
    run(world, 60);
    expectVec(ball.pos, vec(-952, 90), 0.5, 'pos');
  });

  it('keeps the edits that were made while it was disabled', () => {
    const world = createWorld();
    const map = addRow(world, '#.');
    map.enabled = false;
    map.setTile(1, 0, SOLID);
    const ball = addBall(world, 48, 480, 10);
    world.step();
    map.enabled = true;
    run(world, 60);
    expectVec(ball.pos, vec(48, 490), 0.5, 'pos');
  });

  it('that was removed says so, and leaves the next grid alone', () => {
    const world = createWorld();
    const map = addRow(world, '#');
    map.remove();
    const heir = addRow(world, '2');
    map.remove();
    expect([map.removed, map.id, map.pos.y]).toEqual([true, 'map', 500]);
    for (const use of [() => map.getTile(0, 0), () => map.setTile(0, 0, 0), () => map.tileAt(vec(1, 501))]) {
      expect(errorFrom(use).code).toBe('removed');
    }
    expect(heir.getTile(0, 0)).toBe(SECOND);
  });
});
