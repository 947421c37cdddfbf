// Times what only carom can do, in this process, with the peers' step in some speed scenes as the measure.

import { parseArgs } from 'node:util';
import { NPM_PEERS, SCENE_DIR } from './catalog.mjs';
import { passes } from './checks.mjs';
import { positive } from './command-line.mjs';
import { describeMachine, Remote } from './remote.mjs';
import { figure, table } from './report.mjs';
import { median } from './stats.mjs';

/** @import { Check } from './types.mjs' */
/** @typedef {{ ms: number, worst?: number, checks?: Check[] }} Trial */
/** @typedef {Trial & { name: string, valid: boolean }} Summary */

const PEER_BUDGET_MS = 15_000;

/** The command line's --rounds and --peers. */
export function readOptions() {
  const { values } = parseArgs({ options: { rounds: { type: 'string', default: '3' }, peers: { type: 'string', default: NPM_PEERS.join() } } });
  return { rounds: positive('rounds', values.rounds), peers: values.peers.split(',') };
}

/**
 * The milliseconds that some work takes.
 * @param {() => unknown} work
 */
export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {(name: string, trials: Trial[]) => Summary} */
function summarise(name, trials) {
  const [{ checks }] = trials;
  const [ms, worst] = [median(trials.map((trial) => trial.ms)), median(trials.map((trial) => trial.worst ?? NaN))];
  return { name, ms, worst, checks, valid: checks?.every(passes) ?? false };
}

/**
 * Runs each of carom's trials once to warm up, and then they and the peers take turns, so that a noisy spell falls on
 * all of them. `fastest` has the best valid peer of each scene.
 * @type {(trials: Record<string, () => Trial>, scenes: string[], options: { rounds: number, peers: string[] }) =>
 *   Promise<{ own: Record<string, Summary>, fastest: Record<string, Summary> }>}
 */
export async function measureBeside(trials, scenes, { rounds, peers }) {
  const rivals = scenes.flatMap((scene) => peers.map((peer) => ({ scene, peer, remote: new Remote(peer), done: /** @type {Trial[]} */ ([]) })));
  const own = Object.entries(trials).map(([name, run]) => ({ name, run, done: /** @type {Trial[]} */ ([]) }));
  try {
    for (const { scene, remote } of rivals) {
      await remote.call('open', SCENE_DIR, scene);
      await remote.call('warmUp');
    }
    for (const { run } of own) run();
    for (let round = 0; round < rounds; round++) {
      for (const { run, done } of own) done.push(run());
      for (const { remote, done } of rivals) {
        const { step, checks } = await remote.call('round', PEER_BUDGET_MS, round === 0);
        done.push({ ms: step, checks });
      }
    }
  } finally {
    for (const { remote } of rivals) remote.close();
  }
  /** @param {string} scene */
  const best = (scene) => {
    const valid = rivals.filter((rival) => rival.scene === scene).map(({ peer, done }) => summarise(peer, done)).filter((each) => each.valid);
    return valid.sort((a, b) => a.ms - b.ms)[0] ?? { name: 'no valid peer', ms: NaN, valid: false };
  };
  return {
    own: Object.fromEntries(own.map(({ name, done }) => [name, summarise(name, done)])),
    fastest: Object.fromEntries(scenes.map((scene) => [scene, best(scene)])),
  };
}

/**
 * Prints a table of results, then every check, and fails the process if one of those failed.
 * @type {(results: string, own: Record<string, Summary>) => void}
 */
export function printWithChecks(results, own) {
  const lines = Object.values(own).flatMap(({ name, checks = [] }) =>
    checks.map((check) => [name, check.name, `${figure(check.value)}${passes(check) ? '' : ' FAILED'}`, `${check.min ?? 0} to ${check.max ?? 'any'}`]),
  );
  console.log([results, table(['trial', 'check', 'value', 'allowed'], lines), describeMachine()].join('\n\n'));
  if (!Object.values(own).every(({ valid }) => valid)) process.exitCode = 1;
}

/** @type {(result: Summary, text: string) => string} */
export const ifValid = ({ valid }, text) => (valid ? text : `${text} INVALID`);
