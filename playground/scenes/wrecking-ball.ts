import { World } from 'carom';
import { polar } from '../maths.js';
import type { Scene } from '../scene.js';
import { addBlock, openTop } from './kit.js';

const RADIUS = 42;
const CHAIN = 340;
const STOREYS = 5;
const STOREY_HEIGHT = 64;
const BAY = 66;
const BEAM = 12;

export const wreckingBall: Scene = {
  title: 'Wrecking ball',
  description: 'The ball weighs as much as 200 links of its chain. Drag it back for another swing.',
  create(area) {
    const world = new World({ bounds: openTop(area) });
    const hook = { x: area.width / 2 + 30, y: area.height - CHAIN - 2 * RADIUS - 60 };
    addBlock(world, 0, hook.y - 20, hook.x + 20, 16);

    const along = (distance: number) => polar(distance, Math.PI - 0.5, hook);
    const ball = world.add({ pos: along(CHAIN + RADIUS), radius: RADIUS, mass: 10 });
    world.addRope({ from: hook, to: along(CHAIN), fromBody: 'world', toBody: ball, links: 20, mass: 1, thickness: 8 });

    for (let storey = 0; storey < STOREYS; storey++) {
      const floor = area.height - storey * STOREY_HEIGHT;
      const height = STOREY_HEIGHT - BEAM;
      for (let bay = 0; bay < 3; bay++) {
        const x = hook.x + 50 + BAY * bay;
        for (const side of [-1, 1]) {
          world.add({ pos: { x: x + side * (BAY / 2 - 9), y: floor - height / 2 }, width: BEAM, height });
        }
        world.add({ pos: { x, y: floor - height - BEAM / 2 }, width: BAY - 1, height: BEAM });
      }
    }

    return { world };
  },
};
