// Plays a scene under the laws.

import { DAMPED_STEPS, DAMPING, FREE_STEPS, LAWS } from './laws.mjs';

/** Runs a scene, and returns the first breach of each law. */
export function check(scene) {
  const { world, bodies, isOpen } = scene;
  const watchers = new Map(Object.entries(LAWS).map(([name, watch]) => [name, watch(scene)]));
  const breaches = [];
  for (let step = 1; step <= FREE_STEPS + (isOpen ? 0 : DAMPED_STEPS) && watchers.has('walls'); step++) {
    scene.act?.(step);
    world.step();
    for (const [name, watcher] of watchers) {
      const text = watcher(step);
      if (!text) continue;
      breaches.push({ law: name, step, text });
      watchers.delete(name);
    }
    if (step === FREE_STEPS)
      for (const body of bodies) Object.assign(body, { damping: DAMPING, angularDamping: DAMPING });
    if (step >= FREE_STEPS + 60 && bodies.every((body) => body.sleeping)) break;
  }
  world.destroy();
  return breaches;
}
