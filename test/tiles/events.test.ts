import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  ELASTIC,
  expectNear,
  expectVec,
  only,
  record,
  run,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { addMap, addRow, COIN, EMPTY, recordPairs, SECOND, tile, touchedColumns } from './support.js';

describe('a contact with a grid', () => {
  it('names its tile in the begin and the hit, for the world and for both bodies', () => {
    const world = weightlessWorld();
    const map = addMap(world, ['....', '##2#'], { pos: vec(0, 468), friction: 0 });
    const ball = addBall(world, 80, 400, 10, { mass: 2, restitution: 0.5, vel: vec(0, 300) });
    const heard: unknown[] = [];
    for (const type of ['contactBegin', 'hit'] as const) {
      world.on(type, (event) => heard.push(event.tile));
      map.on(type, (event) => heard.push(event.tile));
      ball.on(type, (event) => {
        heard.push(event.tile);
        expect(event.b).toBe(map);
        expectVec(event.point, vec(80, 500), 1, 'point');
        expectVec(event.normal, vec(0, 1), 0.001, 'normal');
        expectNear(event.speed, 300, 3, 'speed');
        expectNear(event.impulse, 900, 18, 'impulse');
      });
    }
    run(world, 40);
    expect(heard).toEqual(Array(6).fill(tile(2, 1, SECOND)));
  });

  it('has no tile between other bodies', () => {
    const world = weightlessWorld();
    addRow(world, '#');
    const begins = record(world, 'contactBegin');
    addBall(world, 0, 0, 10, { vel: vec(300, 0) });
    addBall(world, 50, 0, 10);
    run(world, 20);
    expect(only(begins).tile).toBeUndefined();
  });

  it('is one begin for a box across three tiles, and is listed once for each', () => {
    const world = createWorld();
    const map = addRow(world, '#####');
    const { begins } = recordPairs(world);
    const box = addBox(world, 80, 470, 60, 20);
    for (const steps of [20, 120]) {
      run(world, steps);
      expect(touchedColumns(box)).toEqual([1, 2, 3]);
      expect(touchedColumns(map)).toEqual([1, 2, 3]);
    }
    expect(box.contacts().every(({ a, b, normal }) => a === box && b === map && normal.y > 0.999)).toBe(true);
    expect([box.touching(), map.touching()]).toEqual([[map], [box]]);
    expect(begins.length).toBe(1);
  });

  it('gives a hit, and no second begin, when a sliding ball meets a wall of the same grid', () => {
    const world = createWorld();
    addMap(world, ['......#', '#######'], { pos: vec(0, 468), friction: 0 });
    const [begins, hits] = [record(world, 'contactBegin'), record(world, 'hit')];
    addBall(world, 20, 490, 10, { vel: vec(300, 0) });
    run(world, 60);
    expect(begins.length).toBe(1);
    expect(only(hits).tile).toEqual(tile(6, 0));
    expectNear(only(hits).speed, 300, 3, 'speed');
  });

  it('does not begin for a near miss', () => {
    const world = weightlessWorld();
    addRow(world, '...###');
    const begins = record(world, 'contactBegin');
    const ball = addBall(world, 0, 491, 8, { vel: vec(3000, 0) });
    run(world, 20);
    expect(begins).toEqual([]);
    expectVec(ball.vel, vec(3000, 0), 0.1, 'vel');
  });

  it('lets a handler break the brick that was hit, and the ball still bounces', () => {
    const world = weightlessWorld();
    const map = addRow(world, '###', ELASTIC);
    const { begins, ends } = recordPairs(world);
    const ball = addBall(world, 48, 400, 8, { ...ELASTIC, vel: vec(0, 300) });
    ball.on('contactBegin', ({ tile }) => tile && map.setTile(tile.column, tile.row, EMPTY));
    run(world, 40);
    expect([0, 1, 2].map((column) => map.getTile(column, 0))).toEqual([1, 0, 1]);
    expectVec(ball.vel, vec(0, -300), 3, 'vel');
    expect(only(begins).tile).toEqual(tile(1, 0));
    expect(ends.length).toBe(1);
  });
});

describe('sensor tiles', () => {
  const COINS = [2, 3, 4].map((column) => tile(column, 0, COIN));

  it.each([
    ['dynamic', 300],
    ['dynamic', 20_000],
    ['kinematic', 300],
    ['kinematic', 20_000],
  ] as const)('each report a %s visitor at %d px/s, in order, and do not slow it', (type, speed) => {
    const world = weightlessWorld();
    const map = addRow(world, '..ooo');
    const { begins, enters, exits } = recordPairs(world);
    const ball = addBall(world, 0, 516, 5, { type, vel: vec(speed, 0) });
    run(world, 60);
    expect(enters.map((event) => event.tile)).toEqual(COINS);
    expect(exits.map((event) => event.tile)).toEqual(COINS);
    expect([...enters, ...exits].every(({ a, b }) => a === map && b === ball)).toBe(true);
    expect([begins.length, ball.vel.x]).toEqual([0, speed]);
  });

  it('name the tile as it was in the exit that clearing it causes', () => {
    const world = weightlessWorld();
    const map = addRow(world, '..ooo');
    const { enters, exits } = recordPairs(world);
    map.on('sensorEnter', ({ tile }) => tile && map.setTile(tile.column, tile.row, EMPTY));
    addBall(world, 0, 516, 5, { vel: vec(300, 0) });
    run(world, 60);
    expect(enters.map((event) => event.tile)).toEqual(COINS);
    expect(exits.map((event) => event.tile)).toEqual(COINS);
  });

  it('are not reached behind a wall', () => {
    const world = weightlessWorld();
    addRow(world, '..#o', ELASTIC);
    const { enters } = recordPairs(world);
    const ball = addBall(world, 0, 516, 5, { ...ELASTIC, vel: vec(9000, 0) });
    run(world, 5);
    expect(enters).toEqual([]);
    expectNear(ball.vel.x, -9000, 90, 'vx');
  });

  it('see no static body and no other sensor', () => {
    const world = weightlessWorld();
    addRow(world, 'ooo');
    const { enters } = recordPairs(world);
    addBall(world, 16, 526, 5, { type: 'static' });
    addBall(world, 0, 506, 5, { sensor: true, vel: vec(300, 0) });
    run(world, 30);
    expect(enters).toEqual([]);
  });

  it('keep a sleeping visitor, and do not hide the floor beneath', () => {
    const world = createWorld();
    const map = addMap(world, ['o', '#'], { pos: vec(0, 468) });
    const { enters, exits } = recordPairs(world);
    const box = addBox(world, 16, 400, 10, 10);
    run(world, 180);
    expectNear(box.pos.y, 495, 0.5, 'y');
    expect([box.sleeping, enters.length, exits.length]).toEqual([true, 1, 0]);
    expect(box.touching()).toEqual([map]);
  });

  it('are skipped by queries unless asked for', () => {
    const world = createWorld();
    const map = addRow(world, '.o#');
    const [from, to] = [vec(0, 516), vec(200, 516)];
    expect(world.raycast(from, to)?.tile).toEqual(tile(2, 0));
    expect(world.raycast(from, to, { sensors: true })?.tile).toEqual(tile(1, 0, COIN));
    expect(world.queryPoint(vec(48, 516))).toEqual([]);
    expect(world.queryPoint(vec(48, 516), { sensors: true })).toEqual([map]);
  });
});

it('a moving sensor enters a solid floor once and leaves it once, however many tiles it crosses', () => {
  const world = weightlessWorld();
  const map = addRow(world, '..####');
  const { enters, exits } = recordPairs(world);
  const probe = addBall(world, 0, 516, 5, { type: 'kinematic', sensor: true, vel: vec(300, 0) });
  run(world, 60);
  expect([only(enters).a, only(enters).b, only(exits).b]).toEqual([probe, map, map]);
});
