// npm run bench:soft [-- --rounds N]: times a pile of soft bodies against the peers' step in `mixed_pile`.

import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import * as carom from 'carom';
import { SCENE_DIR } from './lib/catalog.mjs';
import { passes } from './lib/checks.mjs';
import { Remote } from './lib/remote.mjs';
import { median } from './lib/stats.mjs';
import { ABOUT, build, check } from './soft/pile.mjs';

const PEERS = ['box2d', 'rapier', 'rapier-simd'];
const PEER_BUDGET_MS = 15_000;
/** The blobs land in these steps, which are not timed. */
const LEAD_STEPS = 120;
const TIMED_STEPS = 180;

function softRound() {
  const pile = build(carom);
  for (let step = 0; step < LEAD_STEPS; step++) pile.world.step();
  const start = performance.now();
  for (let step = 0; step < TIMED_STEPS; step++) pile.world.step();
  const step = (performance.now() - start) / TIMED_STEPS;
  const checks = check(pile).map((each) => ({ ...each, ok: passes(each) }));
  pile.world.destroy();
  return { step, checks };
}

/** carom and the peers take turns, so that a noisy spell falls on all of them. */
async function measure(count) {
  const remotes = PEERS.map((peer) => new Remote(peer));
  const soft = [];
  const peers = PEERS.map(() => []);
  try {
    for (const remote of remotes) {
      await remote.call('open', SCENE_DIR, 'mixed_pile');
      await remote.call('warmUp');
    }
    softRound();
    for (let round = 0; round < count; round++) {
      soft.push(softRound());
      for (const [i, remote] of remotes.entries())
        peers[i].push(await remote.call('round', PEER_BUDGET_MS, round === 0));
    }
  } finally {
    for (const remote of remotes) remote.close();
  }
  return [summarise(`carom: ${ABOUT}`, soft), ...PEERS.map((peer, i) => summarise(`${peer}: mixed_pile`, peers[i]))];
}

function summarise(name, rounds) {
  const [{ checks }] = rounds;
  return { name, checks, step: median(rounds.map(({ step }) => step)), valid: checks?.every(({ ok }) => ok) ?? false };
}

const { rounds } = parseArgs({ options: { rounds: { type: 'string', default: '3' } } }).values;
if (!(Number(rounds) > 0)) throw new Error(`--rounds must be a positive number, not "${rounds}"`);

const [soft, ...peers] = await measure(Number(rounds));
const validPeers = peers.filter(({ valid }) => valid);
const fastest = Math.min(...validPeers.map(({ step }) => step));

console.log('| scene | ms per step | over the fastest valid peer |\n| --- | --- | --- |');
for (const { name, step, valid } of [soft, ...peers]) {
  const ratio = validPeers.length > 0 ? `${(step / fastest).toFixed(2)}x` : '-';
  console.log(`| ${name} | ${step.toFixed(2)} | ${valid ? ratio : 'INVALID'} |`);
}
console.log('\n| check | value | allowed |\n| --- | --- | --- |');
for (const { name, value, min = 0, max = 'any', ok } of soft.checks) {
  console.log(`| ${name} | ${Number(value.toFixed(2))}${ok ? '' : ' FAILED'} | ${min} to ${max} |`);
}
console.log(`\n${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
if (!soft.valid) process.exitCode = 1;
