// Checked as an ES module and as CommonJS, under each of TypeScript's ways to find a package.

import { type Body, World } from 'carom';
import { draw } from 'carom/canvas';
import { loadTiled } from 'carom/levels';
import { usePhysics } from 'carom/react';
import { init } from 'carom/slim';
import { share } from 'carom/worker';

export async function play(context: CanvasRenderingContext2D): Promise<Body> {
  await init();
  const world = usePhysics([{ radius: 1 }]).worldRef.current ?? new World();
  await loadTiled(world, 'level.tmx', { solid: ['ground'] });
  share(world);
  draw(context, world);
  // @ts-expect-error A radius is a number.
  world.add({ radius: 'large' });
  return world.add({ radius: 10 });
}
