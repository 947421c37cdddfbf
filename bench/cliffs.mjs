// npm run bench:cliffs [-- --rounds N --only A,B]:
// times jobs that could cost far more than their work, each against an easy twin.

import { parseArgs } from 'node:util';
import { CLIFFS } from './cliffs/trials.mjs';
import { positive } from './lib/command-line.mjs';
import { describeMachine } from './lib/remote.mjs';
import { figure, table } from './lib/report.mjs';

/** The milliseconds of CPU that a job takes, and whether its outcome is right. */
function measure({ world, work, isRight, timed }) {
  globalThis.gc?.();
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  const result = { ms: timed?.() ?? (user + system) / 1000, valid: isRight() };
  world.destroy();
  return result;
}

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '7' }, only: { type: 'string' } } });
const rounds = positive('rounds', values.rounds);

const chosen = CLIFFS.filter(({ name }) => values.only?.split(',').includes(name) ?? true);
const lines = chosen.map(({ name, about, bound, prepare }) => {
  const turns = Array.from({ length: rounds }, () => [true, false].map((isHard) => measure(prepare(isHard))));
  const [hard, easy] = [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side].ms)));
  const valid = turns.flat().every((result) => result.valid);
  const verdict = valid ? (hard <= bound * easy ? 'met' : 'MISSED') : 'INVALID';
  if (verdict !== 'met') process.exitCode = 1;
  return [name, about, figure(hard), figure(easy), figure(hard / easy), `${bound}`, verdict];
});
console.log(table(['cliff', 'what', 'hard, ms', 'easy, ms', 'ratio', 'at most', 'verdict'], lines));
console.log(`\n${describeMachine()}`);
