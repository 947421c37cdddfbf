// npm run bench:profile [-- --kind scaling --scenes x,y --rounds N]: the time of each phase of carom's step, and
// counts of its work.

import { parseArgs } from 'node:util';
import { buildEngines } from './compiled/build.mjs';
import { loadCompiled } from './engines/common/compiled.mjs';
import { SCENE_DIR } from './lib/catalog.mjs';
import { chooseCases, positive } from './lib/command-line.mjs';
import { describeMachine, nodeHost } from './lib/remote.mjs';
import { figure, table } from './lib/report.mjs';
import { Rig } from './lib/rig.mjs';

const PHASES = ['pairs', 'narrow phase', 'prepare', 'solve', 'continuous', 'finish'];
const COUNTERS = [
  'new pairs',
  'manifolds',
  'iterated',
  'weighed by sub-steps',
  'raised islands',
  'direct islands',
  'closed islands',
  'factorisations',
  'sweeps',
  'impacts',
];
const BUILDS = { WebAssembly: 'carom-profile-wasm', native: 'carom-profile-native' };

/** The means for a step: milliseconds in each phase and in all, and each count. */
function timeRound(engine, test) {
  const run = new Rig(engine, test.scene());
  run.step(test.lead ?? 5);
  const totals = new Float32Array(PHASES.length + COUNTERS.length);
  for (let i = 0; i < test.steps; i++) run.sim.step(totals);
  run.sim.dispose();
  const means = Array.from(totals, (total) => total / test.steps);
  const [phases, counts] = [means.slice(0, PHASES.length), means.slice(PHASES.length)];
  return { name: test.name, phases, counts, step: phases.reduce((sum, time) => sum + time) };
}

function medianRound(engine, test, count) {
  timeRound(engine, test);
  const rounds = Array.from({ length: count }, () => timeRound(engine, test)).sort((a, b) => a.step - b.step);
  return rounds[Math.floor(count / 2)];
}

const phaseRow = ({ name, phases, step }) => [
  name,
  figure(step),
  ...phases.map((time) => `${Math.round((100 * time) / step)}%`),
];
const countRow = ({ name, counts }) => [name, ...counts.map((count) => count.toFixed(count > 0 && count < 10 ? 1 : 0))];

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
  const results = cases.map((test) => medianRound(engine, test, rounds));
  console.log(`${table([label, 'ms per step', ...PHASES], results.map(phaseRow))}\n`);
  // Every build does the same work.
  if (label === 'native') console.log(`${table(['In a step', ...COUNTERS], results.map(countRow))}\n`);
}
console.log(describeMachine(nodeHost().name));
