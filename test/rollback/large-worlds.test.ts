// A snapshot copies only the parts of a large world that are in use and that differ. Nothing may show that.

import type { Body, Snapshot, World } from 'carom';
import { expect, it } from 'vitest';
import { at, createWorld, range, seededRandom, vec } from '../cases/support.js';
import { expectSameRun, Recorder } from './support.js';

const NAMES = range(12).map((i) => `name ${i}`);

/** Adds, removes or changes a run of bodies. What it does depends only on the seed and on the state. */
function edit(world: World, seed: number): void {
  const random = seededRandom(Math.imul(seed, 0x9e37_79b1) >>> 0);
  const whole = (count: number) => Math.floor(random(0, count));
  const first = whole(world.bodies.length);
  const some = (most: number) => world.bodies.slice(first, first + 1 + whole(most));
  const place = () => vec(random(10, 590), random(10, 390));
  const remove = (bodies: readonly Body[]) => bodies.map((body) => body.remove());
  const edits = [
    () => range(whole(200)).map(() => world.add({ pos: place(), radius: 6 })),
    () => range(whole(100)).map(() => world.add({ type: 'static', pos: place(), width: 8, height: 6 })),
    () => NAMES.filter((id) => !world.get(id) && whole(2)).map((id) => world.add({ id, pos: place(), radius: 5 })),
    () => remove(some(200)),
    () => remove(some(2)),
    () => whole(3) === 0 && remove(world.bodies.filter((_, i) => i !== first)),
    () => some(3).map((body) => Object.assign(body, { data: seed, pos: place() })),
    () => some(3).map((body) => Object.assign(body, { shapes: [{ type: 'box', width: random(4, 20), height: 8 }] })),
    () => {
      const [a, b] = some(9).filter((body) => body.type === 'dynamic');
      if (b) world.addJoint({ type: 'distance', a, b, anchorA: a.pos, anchorB: b.pos });
    },
  ];
  at(edits, whole(edits.length))();
}

it.each(range(4))('hundreds of bodies come and go between restores in any order (seed %d)', (seed) => {
  const world = createWorld({ bounds: { x: 0, y: 0, width: 600, height: 400 } });
  const recorder = new Recorder(world);
  const random = seededRandom(seed + 31);
  const seen = new Set<Body>();
  const view = () => {
    const bodies = new Set(world.bodies);
    for (const body of bodies) seen.add(body);
    expect([...seen].filter((body) => body.removed === bodies.has(body))).toEqual([]);
    expect([...bodies].filter((body) => world.get(body.id) !== body)).toEqual([]);
    const shapes = JSON.stringify(world.bodies.map((body) => body.shapes));
    return [...recorder.frame(), shapes, NAMES.map((id) => world.get(id)?.index).join(), world.readPoses().join()];
  };
  const play = (from: number) =>
    range(3).flatMap((tick) => {
      edit(world, from + tick);
      return recorder.run(1);
    });

  const saved: { snapshot: Snapshot; shown: string[]; from: number; next: string[][] }[] = [];
  for (const round of range(40)) {
    const slot = Math.floor(random(0, Math.min(saved.length + 1, 5)));
    const from = 1000 * seed + 10 * round;
    edit(world, from + 5);
    const snapshot = world.snapshot(saved[slot]?.snapshot);
    saved[slot] = { snapshot, shown: view(), from, next: play(from) };
    if (random(0, 1) < 0.4) continue;
    const chosen = at(saved, Math.floor(random(0, saved.length)));
    world.restore(chosen.snapshot);
    expectSameRun([view()], [chosen.shown]);
    expectSameRun(play(chosen.from), chosen.next);
  }
  expect(seen.size).toBeGreaterThan(1000);
});
