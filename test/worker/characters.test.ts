import { expect, it } from 'vitest';
import { addFloor, createWorld, run, vec } from '../cases/support.js';
import { connect, describeAll } from './support.js';

it('a mirror follows movers and platformers, through a crouch too', async () => {
  const world = createWorld();
  addFloor(world);
  const { view, settle } = await connect(world);
  world.addMover({ pos: vec(-100, 400), radius: 10, data: 'drone' }).vel = vec(-50, 0);
  const hero = world.addPlatformer({ id: 'hero', pos: vec(0, 484), width: 20, height: 32 });
  hero.input.move = 1;
  run(world, 30);
  await settle();
  expect(describeAll(view)).toEqual(describeAll(world));
  hero.resize(20, 16);
  await settle();
  expect(describeAll(view)).toEqual(describeAll(world));
  expect(view.get('hero')).toMatchObject({ kind: 'platformer', shapes: [{ type: 'box', width: 20, height: 16 }] });
});
