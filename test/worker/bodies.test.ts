import type { Body } from 'carom';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addBall, addFloor, createWorld, errorFrom, range, run, seededRandom, vec } from '../cases/support.js';
import { connect, describeAll, logOf } from './support.js';

describe('the bodies of a mirror', () => {
  it('match the world after any mix of edits, steps and delays, and so do its events', async () => {
    const random = seededRandom(7);
    const pick = <T>(list: readonly T[]) => list[Math.floor(random(0, list.length))];
    const place = () => vec(random(20, 180), random(20, 180));
    const world = createWorld({ bounds: { x: 0, y: 0, width: 200, height: 200 } });
    const { view, settle } = await connect(world);
    const [heard, expected] = [view, world].map((source) => logOf(source));
    await settle();
    const add = () => {
      const id = pick(['a', 'b', '__proto__', undefined]);
      if (id) world.get(id)?.remove();
      world.add({ id, pos: place(), radius: random(5, 20), sensor: random(0, 1) < 0.2 });
    };
    const edits: ((body: Body) => unknown)[] = [
      add,
      add,
      () => run(world, 3),
      () => run(world, 1),
      (body) => body.remove(),
      (body) => Object.assign(body, { pos: place() }),
      (body) => Object.assign(body, { angle: random(-3, 3) }),
      (body) => Object.assign(body, { scale: random(0.5, 2) }),
      (body) => Object.assign(body, { type: pick(['static', 'dynamic', 'kinematic']) }),
      (body) => Object.assign(body, { shapes: [{ type: 'box', width: random(5, 30), height: 10 }] }),
    ];
    for (let round = 0; round < 300; round++) {
      for (let count = random(0, 8); count > 0; count--) {
        if (world.bodies.length === 0) add();
        pick(edits)(pick(world.bodies));
        if (random(0, 1) < 0.5) await null;
      }
      if (round % 40 > 30) continue;
      await settle();
      expect(describeAll(view)).toEqual(describeAll(world));
      for (const body of view.bodies) expect(view.get(body.id)).toBe(body);
      expect(view.get('a') === undefined).toBe(world.get('a') === undefined);
    }
    expect(expected.length).toBeGreaterThan(200);
    expect(heard).toEqual(expected);
  });

  it('keep their identity, their list and their live vectors from frame to frame', async () => {
    const world = createWorld();
    const ball = addBall(world, 1, 2, 10, { data: { lives: 3 } });
    const { view, settle } = await connect(world);
    const { bodies } = view;
    const [{ pos, shapes, data }] = bodies;
    ball.scale = 2;
    run(world, 10);
    await settle();
    expect(view.bodies).toBe(bodies);
    expect(bodies[0].shapes).toBe(shapes);
    expect(bodies[0].data).toBe(data);
    expect(JSON.stringify(pos)).toBe(JSON.stringify(ball.pos));
    expect(errorFrom(() => Object.assign(pos, { x: 5 })).code).toBe('unsupported');
  });

  it('keep their last pose once removed, though another takes their slot', async () => {
    const world = createWorld();
    const ball = addBall(world, 1, 2, 10, { id: 'ball' });
    const { view, settle } = await connect(world);
    const [gone] = view.bodies;
    ball.pos = vec(3, 4);
    ball.remove();
    addBall(world, 50, 60, 10);
    await settle();
    expect([view.get('ball'), { ...gone.pos }, { ...gone.renderPos }]).toEqual([undefined, vec(3, 4), vec(3, 4)]);
  });

  it('have the data as it was when it was assigned', async () => {
    const world = createWorld();
    const { view, settle } = await connect(world);
    const data = { seen: new Set([1]) };
    const ball = addBall(world, 0, 0, 10, { data });
    data.seen.add(2);
    await settle();
    expect(view.bodies[0].data).toEqual({ seen: new Set([1]) });
    ball.data = data;
    await settle();
    expect(view.bodies[0].data).toEqual({ seen: new Set([1, 2]) });
    ball.data = undefined;
    await settle();
    expect(view.bodies[0].data).toBeUndefined();
  });

  it('have undefined for data that cannot be cloned, after one warning', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const world = createWorld();
    const data = { explode() {} };
    const [, second] = [data, 'old', 'fine'].map((each, i) =>
      addBall(world, 50 * i, 0, 10, { id: `b${i}`, data: each }),
    );
    const { view, settle } = await connect(world);
    second.data = data;
    await settle();
    expect(view.bodies.map((body) => body.data)).toEqual([undefined, undefined, 'fine']);
    expect(second.data).toBe(data);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('"b0"'), expect.anything()]]);
  });

  it('include tile grids, whose edits travel cell by cell', async () => {
    const world = createWorld();
    const tiles = range(100).map((row) => range(200).map((column) => ((row + column) % 3) - 1));
    const grid = world.addTileGrid({ pos: vec(5, 6), tileSize: { width: 16, height: 8 }, tiles });
    grid.setTile(1, 2, 2 ** 31 - 1);
    const { view, worker, settle } = await connect(world);
    const [map] = view.bodies;
    worker.bytesSent = 0;
    for (const value of range(1000)) grid.setTile(199, 99, value);
    grid.setTile(1, 0, -5);
    await settle();
    expect(worker.bytesSent).toBeLessThan(300);
    expect(describeAll(view)).toEqual(describeAll(world));
    expect([map.columns, map.rows, map.tileSize]).toEqual([200, 100, { width: 16, height: 8 }]);
    const cellsOf = (source: typeof map) => tiles.map((cells, row) => cells.map((_, x) => source.getTile?.(x, row)));
    expect(cellsOf(map)).toEqual(cellsOf(grid));
    expect(errorFrom(() => map.getTile?.(200, 0)).message).toMatch('column must be a whole number from 0 to 199');
  });

  it('include soft bodies with their outlines', async () => {
    const world = createWorld();
    addFloor(world);
    const blobs = range(3).map((i) => world.addSoftBody({ pos: vec(100 * i, 440), radius: 30, points: 8 + 4 * i }));
    const { view, settle } = await connect(world);
    blobs.shift()?.remove();
    run(world, 30);
    await settle();
    expect(describeAll(view)).toEqual(describeAll(world));
    expect(view.bodies.map((body) => body.outline?.())).toEqual([undefined, ...blobs.map((blob) => blob.outline())]);
  });
});
