// npm run bench:soft [-- --rounds N --peers a,b]: times piles of soft bodies against the peers' step in `mixed_pile`.

import * as carom from 'carom';
import { ifValid, measureBeside, printWithChecks, readOptions, timed } from './lib/own.mjs';
import { figure, table, times } from './lib/report.mjs';
import { about, build, check } from './soft/pile.mjs';

/** The blobs land in these steps, which are not timed. */
const LEAD_STEPS = 120;
const TIMED_STEPS = 180;

/** @param {number} count */
function measure(count) {
  const pile = build(carom, count);
  const run = (steps) => {
    for (let step = 0; step < steps; step++) pile.world.step();
  };
  run(LEAD_STEPS);
  const ms = timed(() => run(TIMED_STEPS)) / TIMED_STEPS;
  const checks = check(pile);
  pile.world.destroy();
  return { ms, checks };
}

const trials = { blobs: () => measure(100), manyBlobs: () => measure(1000) };
const { own, fastest } = await measureBeside(trials, ['mixed_pile'], readOptions());
const peer = fastest.mixed_pile;
const lines = [
  [`carom: ${about(100)}`, figure(own.blobs.ms), ifValid(own.blobs, times(own.blobs.ms / peer.ms))],
  [`carom: ${about(1000)}`, figure(own.manyBlobs.ms), ifValid(own.manyBlobs, times(own.manyBlobs.ms / peer.ms))],
  [`${peer.name}: mixed_pile`, figure(peer.ms), times(1)],
];
printWithChecks(table(['scene', 'ms per step', 'over the fastest valid peer'], lines), own);
console.log(`1,000 blobs take ${(own.manyBlobs.ms / own.blobs.ms).toFixed(1)} times as long as 100.`);
