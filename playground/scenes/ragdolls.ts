import { World } from 'carom';
import { seededRandom } from '../maths.js';
import type { Scene } from '../scene.js';
import { openTop } from './kit.js';

const STAIRS = 12;
const LANDING = 80;
const STEPS_PER_RAGDOLL = 100;
const RAGDOLLS = 8;

export const ragdolls: Scene = {
  title: 'Ragdolls on stairs',
  description: 'Each figure is one call. Pick one up by any limb.',
  create(area) {
    const world = new World({ bounds: openTop(area) });
    const random = seededRandom();
    const tread = (0.62 * area.width - LANDING) / STAIRS;
    const rise = Math.min((area.height - 200) / STAIRS, 1.3 * tread);
    const top = area.height - STAIRS * rise;
    const steps = Array.from({ length: STAIRS }, (_, i) =>
      [i, i + 1].map((level) => ({ x: LANDING + tread * i, y: top + rise * level })),
    );
    const vertices = [{ x: 0, y: area.height }, { x: 0, y: top }, ...steps.flat()];
    world.add({ type: 'static', vertices, friction: 0.05 });

    function push(): void {
      const vel = { x: random(100, 220), y: 0 };
      const ragdoll = world.addRagdoll({ pos: { x: LANDING - 30, y: top }, height: random(130, 180), vel });
      const { torso } = ragdoll.parts;
      torso.applyImpulse({ x: random(100, 500) * torso.mass, y: 0 });
    }
    push();
    world.on('afterStep', () => {
      if (world.stepCount % STEPS_PER_RAGDOLL === 0 && world.stepCount < RAGDOLLS * STEPS_PER_RAGDOLL) push();
    });

    return { world };
  },
};
