import type { BodyDef, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, createWorld, DT, ELASTIC, range, run, vec, weightlessWorld } from '../cases/support.js';
import { animate, connect, describeAll } from './support.js';

const WATER = { density: 2, drag: 1, flow: vec(30, 0) };

function addPaneAndBird(world: World) {
  const pane = world.add({ id: 'pane', type: 'static', pos: vec(100, 0), width: 10, height: 80, breakImpulse: 1 });
  addBall(world, 60, 0, 10, { id: 'bird', vel: vec(600, 0), mass: 1 });
  return pane;
}

describe('a mirror', () => {
  it('has the field of a body and of a grid, through writes and a restore', async () => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 500, height: 500 } });
    const pool = world.add({ type: 'static', radius: 50, sensor: true, field: WATER });
    const grid = world.addTileGrid({ tileSize: 10, tiles: [[1]], sensor: true, field: { pull: 5 } });
    addBall(world, 200, 200, 10);
    const { view, settle } = await connect(world);
    const fields = () => view.bodies.map(({ field }) => field);
    expect(fields()).toEqual([WATER, { pull: 5 }, undefined]);

    const snapshot = world.snapshot();
    pool.field = { ...WATER, flow: vec(30, 1) };
    grid.field = undefined;
    await settle();
    expect(fields()).toEqual([{ ...WATER, flow: vec(30, 1) }, undefined, undefined]);
    world.restore(snapshot);
    await settle();
    expect(fields()).toEqual([WATER, { pull: 5 }, undefined]);
  });

  it('is not sent a field or a centre of mass again that a restore left as it was', async () => {
    const world = createWorld();
    world.add({ type: 'static', radius: 50, sensor: true, field: WATER });
    const { worker } = await connect(world);
    world.restore(world.snapshot());
    await null;
    expect(worker.outbox.map(({ data }) => data.edits)).toEqual([{}]);
  });

  it('has the centre of mass of a body, whatever moved it', async () => {
    const world = weightlessWorld();
    const disc = { type: 'circle', radius: 10 } as const;
    const body = world.add({
      shapes: [
        { ...disc, density: 1 },
        { ...disc, offset: vec(40, 0) },
      ],
    });
    const { view, settle } = await connect(world);
    const writes = [{}, { density: 3 }, { shapes: [disc] }, { localCenterOfMass: vec(5, 0) }];
    const seen: number[] = [];
    for (const write of writes) {
      Object.assign(body, write);
      await settle();
      seen.push(Math.round(view.bodies[0].localCenterOfMass.x));
    }
    expect(seen).toEqual([20, 30, 0, 5]);
  });

  it('tells of a body that broke, with its definition, and no longer lists it', async () => {
    const world = weightlessWorld();
    const pane = addPaneAndBird(world);
    const def = pane.toJSON();
    // A game's own handler may fill the definition in.
    world.on('bodyBreak', (event) => Object.assign(event.def, { id: 'shard', data: () => {} }));
    const { view, settle } = await connect(world);
    const shown = view.get('pane');
    const breaks: [boolean, string, BodyDef][] = [];
    view.on('bodyBreak', ({ a, b, def }) => breaks.push([a === shown, b.id, def]));
    await settle();
    expect(shown.breakImpulse).toBe(1);
    run(world, 10);
    await settle();
    expect(breaks).toEqual([[true, 'bird', def]]);
    expect(view.bodies.map(({ id }) => id)).toEqual(['bird']);
  });

  it('loses a broken body though nobody listens, even one that it was never shown', async () => {
    const world = weightlessWorld();
    const { view, settle } = await connect(world);
    for (const isShown of [true, false]) {
      const pane = addPaneAndBird(world);
      if (isShown) await settle();
      run(world, 10);
      await settle();
      expect([pane.removed, describeAll(view)]).toEqual([true, describeAll(world)]);
      world.get('bird').remove();
    }
  });

  it('keeps a break among the events of a page that has fallen far behind', async () => {
    const world = weightlessWorld();
    for (const k of range(100)) {
      const y = 200 + 30 * k;
      for (const x of [-20, 20]) world.add({ type: 'static', pos: vec(x, y), width: 10, height: 20 });
      addBall(world, 0, y, 5, { ...ELASTIC, vel: vec(600, 0) });
    }
    const pane = addPaneAndBird(world);
    pane.breakImpulse = 300;
    const bird = world.get('bird');
    Object.assign(bird, { pos: vec(85, 0), vel: vec(20, 0), acc: vec(100, 0) });
    const { view, settle } = await connect(world);
    const log: string[] = [];
    let hits = 0;
    view.on('hit', () => hits++);
    for (const name of ['contactBegin', 'bodyBreak', 'contactEnd'] as const) {
      view.on(name as 'hit', ({ a, b }) => [a.id, b.id].includes('pane') && log.push(name));
    }
    await settle();
    run(world, 5);
    bird.vel = vec(600, 0);
    run(world, 400);
    await settle();
    expect(hits).toBeLessThan(10_000);
    expect(log).toEqual(['bodyBreak']);
  });

  it('jumps with every body that a teleport moves, in place and in angle', async () => {
    const world = weightlessWorld();
    const [cart, load] = [addBall(world, 0, 0, 10), addBall(world, 50, 0, 10)];
    world.addJoint({ type: 'weld', a: cart, b: load, anchor: vec(25, 0) });
    const { view, settle } = await connect(world);
    const fire = animate(view);
    const poses = new Set<string>();
    for (const frame of range(60)) {
      if (frame === 30) cart.teleport(vec(0, 0), Math.PI / 2);
      if (frame % 3 === 0) world.step();
      await settle();
      fire((frame * DT) / 3);
      const numbers = view.bodies.flatMap(({ renderPos, renderAngle }) => [
        renderPos.x,
        renderPos.y,
        100 * renderAngle,
      ]);
      poses.add(numbers.map(Math.round).join());
    }
    expect([...poses]).toEqual(['0,0,0,50,0,0', '0,0,157,0,50,157']);
  });
});
