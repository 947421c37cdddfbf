import type { Snapshot } from 'carom';
import { mirror, share } from 'carom/worker';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  addBall,
  addFloor,
  createWorld,
  DT,
  range,
  run,
  seededRandom,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { animate, channel, connect, describeAll } from './support.js';

describe('a mirror of a world that is restored', () => {
  it('follows it to any snapshot, also to one from before it was shared', async () => {
    const random = seededRandom(11);
    const pick = <T>(list: readonly T[]) => list[Math.floor(random(0, list.length))];
    const world = createWorld({ bounds: { x: 0, y: 0, width: 200, height: 200 } });
    const grid = world.addTileGrid({ id: 'map', pos: vec(0, 180), tileSize: 20, tiles: [range(10)] });
    const snapshots: Snapshot[] = [];
    const rigid = () => pick(world.bodies.filter(({ kind }) => kind === 'rigid'));
    const edits = [
      () => addBall(world, random(20, 180), 50, random(5, 15), { data: random(0, 1) }),
      () => world.get('named') ?? addBall(world, 100, 50, 10, { id: 'named' }),
      () => world.get('blob')?.remove() ?? world.addSoftBody({ id: 'blob', pos: vec(50, 50), radius: 20, points: 8 }),
      () => rigid()?.remove(),
      () => Object.assign(rigid() ?? {}, { scale: random(0.5, 1.5), data: random(0, 1) }),
      () => Object.assign(rigid() ?? {}, { shapes: [{ type: 'box', width: random(5, 30), height: 10 }] }),
      () => grid.setTile(pick(range(10)), 0, pick(range(3))),
      () => run(world, 4),
      () => snapshots.push(world.snapshot()),
      () => snapshots.length > 0 && world.restore(pick(snapshots)),
    ];
    for (const _ of range(40)) pick(edits)();
    const { view, settle } = await connect(world);
    const named: unknown[] = [];
    for (const name of ['contactBegin', 'contactEnd'] as const) view.on(name, ({ a, b }) => named.push(a.id, b.id));
    for (const _ of range(300)) {
      for (let count = random(0, 6); count > 0; count--) pick(edits)();
      await settle();
      expect(describeAll(view)).toEqual(describeAll(world));
      for (const body of view.bodies) expect(view.get(body.id)).toBe(body);
      const [shown, real] = [view, world].map((source) => {
        const [map, blob] = ['map', 'blob'].map((id) => source.get(id) as ReturnType<typeof view.get>);
        return [range(10).map((column) => map?.getTile?.(column, 0)), blob?.outline?.()];
      });
      expect(shown).toEqual(real);
    }
    expect(named.length).toBeGreaterThan(20);
    expect(named).not.toContain(undefined);
  });

  it.each(['sharing', 'a restore'])('names a body that it met by %s, when the next restore ends it', async (start) => {
    const world = createWorld();
    const floor = addFloor(world);
    const ball = addBall(world, 0, 490, 10, { id: 'ball' });
    world.on('contactEnd', () => {});
    world.step();
    const resting = world.snapshot();
    ball.remove();
    const gone = world.snapshot();

    if (start === 'sharing') world.restore(resting);
    const { worker, page, settle } = channel();
    const view = mirror(page);
    onTestFinished(() => view.close());
    const heard: string[] = [];
    view.on('contactEnd', ({ a, b }) => heard.push(a.id, b.id));
    share(world, worker);
    if (start === 'a restore') world.restore(resting);
    world.restore(gone);
    world.step();
    await settle();
    expect(heard.sort()).toEqual(['ball', floor.id].sort());
  });

  it('keeps the views of the bodies that last, and sends nothing about them', async () => {
    const world = createWorld();
    addFloor(world);
    for (const i of range(100)) addBall(world, 30 * i, 0, 10, { data: { i } });
    const snapshot = world.snapshot();
    const { view, worker, settle } = await connect(world);
    const { bodies } = view;
    worker.bytesSent = 0;
    run(world, 5);
    world.restore(snapshot);
    await settle();
    expect(view.bodies).toBe(bodies);
    expect(worker.bytesSent).toBeLessThan(200);
  });

  it('glides on through rollbacks, but jumps back to a checkpoint', async () => {
    const world = weightlessWorld();
    addBall(world, 0, 0, 10, { vel: vec(300, 0) });
    const checkpoint = world.snapshot();
    const { view, settle } = await connect(world);
    const fire = animate(view);
    const { renderPos } = view.bodies[0];
    const moves: number[] = [];
    for (const frame of range(240)) {
      const { x } = renderPos;
      if (frame % 2 === 0) {
        world.restore(checkpoint);
        run(world, 1 + frame / 2);
      }
      await settle();
      fire((frame * DT) / 2);
      moves.push(renderPos.x - x);
    }
    for (const move of moves.slice(10)) expect(move).toBeCloseTo(2.5, 0);
    world.restore(checkpoint);
    await settle();
    fire(120 * DT);
    expect(renderPos.x).toBe(0);
  });
});
