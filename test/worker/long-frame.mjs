// A worker with a settled stack, which takes a list of frame times and reports the steps of each.

import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { World } from 'carom';
import { share } from 'carom/worker';

const world = new World({ sleep: false });
const floor = world.add({ id: 'floor', type: 'static', pos: { x: 0, y: 550 }, width: 10_000, height: 100 });
for (let i = 0; i < 5; i++) world.add({ pos: { x: 0, y: 484 - 32 * i }, width: 32, height: 32 });
for (let i = 0; i < 120; i++) world.step();
share(world, parentPort);

parentPort.addEventListener('message', async ({ data: frames }) => {
  const steps = [];
  for (const elapsed of frames) {
    steps.push(world.update(elapsed));
    await setImmediate();
  }
  parentPort.postMessage(steps);
  floor.data = 'done';
});
