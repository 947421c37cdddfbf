// npm run bench:small [-- --rounds N]: times the fixed costs and the worst frames of a game with 200 bodies.

import { ifValid, measureBeside, printWithChecks, readOptions } from './lib/own.mjs';
import { figure, table } from './lib/report.mjs';
import { TRIALS } from './small/trials.mjs';

const trials = Object.fromEntries(Object.entries(TRIALS).map(([name, [, run]]) => [name, run]));
const { own } = await measureBeside(trials, [], readOptions());
const lines = Object.values(own).map((result) => {
  const { name, ms, worst } = result;
  return [name, TRIALS[name][0], ifValid(result, figure(1000 * ms)), worst ? figure(1000 * worst) : '-'];
});
printWithChecks(table(['trial', 'what', 'mean, µs', 'worst, µs'], lines), own);
