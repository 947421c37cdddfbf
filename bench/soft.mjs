// npm run bench:soft [-- --rounds N --peers a,b]: times a pile of soft bodies against the peers' step in `mixed_pile`.

import * as carom from 'carom';
import { ifValid, measureBeside, printWithChecks, readOptions, timed } from './lib/own.mjs';
import { figure, table, times } from './lib/report.mjs';
import { ABOUT, build, check } from './soft/pile.mjs';

/** The blobs land in these steps, which are not timed. */
const LEAD_STEPS = 120;
const TIMED_STEPS = 180;

function blobs() {
  const pile = build(carom);
  const run = (steps) => {
    for (let step = 0; step < steps; step++) pile.world.step();
  };
  run(LEAD_STEPS);
  const ms = timed(() => run(TIMED_STEPS)) / TIMED_STEPS;
  const checks = check(pile);
  pile.world.destroy();
  return { ms, checks };
}

const { own, fastest } = await measureBeside({ blobs }, ['mixed_pile'], readOptions());
const peer = fastest.mixed_pile;
const lines = [
  [`carom: ${ABOUT}`, figure(own.blobs.ms), ifValid(own.blobs, times(own.blobs.ms / peer.ms))],
  [`${peer.name}: mixed_pile`, figure(peer.ms), times(1)],
];
printWithChecks(table(['scene', 'ms per step', 'over the fastest valid peer'], lines), own);
