// npm run bench:profile [-- --kind scaling --scenes x,y --rounds N]: the time of each phase of carom's step.

import { parseArgs } from 'node:util';
import { buildEngines } from './compiled/build.mjs';
import { loadCompiled } from './engines/common/compiled.mjs';
import { SCENE_DIR } from './lib/catalog.mjs';
import { chooseCases, positive } from './lib/command-line.mjs';
import { describeMachine, nodeHost } from './lib/remote.mjs';
import { figure, table } from './lib/report.mjs';
import { Rig } from './lib/rig.mjs';

const PHASES = ['pairs', 'narrow phase', 'prepare', 'solve', 'continuous', 'finish'];
const BUILDS = { WebAssembly: 'carom-profile-wasm', native: 'carom-profile-native' };

/** The mean milliseconds a step in each phase, and in all. */
function timeRound(engine, test) {
  const run = new Rig(engine, test.scene());
  run.step(test.lead ?? 5);
  const totals = new Float32Array(PHASES.length);
  for (let i = 0; i < test.steps; i++) run.sim.step(totals);
  run.sim.dispose();
  const phases = Array.from(totals, (total) => total / test.steps);
  return { phases, step: phases.reduce((sum, time) => sum + time) };
}

function row(engine, test, count) {
  timeRound(engine, test);
  const rounds = Array.from({ length: count }, () => timeRound(engine, test)).sort((a, b) => a.step - b.step);
  const { phases, step } = rounds[Math.floor(count / 2)];
  return [test.name, figure(step), ...phases.map((time) => `${Math.round((100 * time) / step)}%`)];
}

const { values } = parseArgs({
  options: {
    kind: { type: 'string', default: 'speed' },
    scenes: { type: 'string' },
    rounds: { type: 'string', default: '3' },
  },
});
const rounds = positive('rounds', values.rounds);
const cases = await chooseCases(SCENE_DIR, values.kind, values.scenes?.split(','));
await buildEngines(Object.values(BUILDS));
for (const [label, name] of Object.entries(BUILDS)) {
  const engine = await loadCompiled(name, { label });
  const rows = cases.map((test) => row(engine, test, rounds));
  console.log(`${table([label, 'ms per step', ...PHASES], rows)}\n`);
}
console.log(describeMachine(nodeHost().name));
