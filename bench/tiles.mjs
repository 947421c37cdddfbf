// npm run bench:tiles [-- --rounds N --peers a,b]: measures tile grids and platformers against their targets.

import { World } from 'carom';
import { watchMemories } from './lib/footprint.mjs';
import { ifValid, measureBeside, printWithChecks, readOptions } from './lib/own.mjs';
import { figure, table } from './lib/report.mjs';
import { sum } from './lib/stats.mjs';
import { gridDef } from './tiles/map.mjs';
import { bounceBalls, buildGrid, runAndJump } from './tiles/trials.mjs';

const [SMALL, LARGE] = [200, 2000];
const MORE_GRIDS = 3;

/**
 * Bytes a cell, in WebAssembly and JavaScript together. WebAssembly memory never shrinks, so the first grid's figure
 * includes what building it needed for a moment, and the figure of further grids is what a grid holds.
 */
function bytesPerCell(def) {
  const memories = watchMemories();
  const inUse = () => {
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers + sum([...memories].map(({ buffer }) => buffer.byteLength));
  };
  const worlds = Array.from({ length: 1 + MORE_GRIDS }, () => new World());
  const levels = [inUse()];
  for (const world of worlds) {
    world.addTileGrid(def);
    world.step();
    levels.push(inUse());
  }
  for (const world of worlds) world.destroy();
  const cells = def.tiles.length ** 2;
  return { first: (levels[1] - levels[0]) / cells, held: (levels.at(-1) - levels[1]) / MORE_GRIDS / cells };
}

const options = readOptions();
const [small, large] = [gridDef(SMALL), gridDef(LARGE)];
const bytes = bytesPerCell(large);
const trials = {
  build: () => buildGrid(large),
  'small grid': () => bounceBalls(small),
  'large grid': () => bounceBalls(large),
  platformers: runAndJump,
};
const { own, fastest } = await measureBeside(trials, ['balls', 'ragdolls'], options);

const line = (name, value, limit, basis, ...results) => {
  const verdict = ifValid({ valid: results.every(({ valid }) => valid) }, value <= limit ? 'met' : 'MISSED');
  return [name, figure(value), `${figure(limit)}${basis && ` (${basis})`}`, verdict];
};
const { build, platformers, 'small grid': onSmall, 'large grid': onLarge } = own;
const { balls, ragdolls } = fastest;
const lines = [
  line('bytes a cell that a 2,000 × 2,000 grid holds', bytes.held, 4, ''),
  ['bytes a cell by which memory grows for the first grid', figure(bytes.first), '-', '-'],
  line('ms to build it', build.ms, 10 * balls.ms, `10 steps of ${balls.name} in balls`, build),
  line(
    'µs a step of 100 balls on it',
    1000 * onLarge.ms,
    1200 * onSmall.ms,
    '1.2 times that on 200 × 200',
    onLarge,
    onSmall,
  ),
  line(
    'ms a step of 1,000 platformers',
    platformers.ms,
    ragdolls.ms,
    `a step of ${ragdolls.name} in ragdolls`,
    platformers,
  ),
];
printWithChecks(table(['measure', 'carom', 'target, at most', 'verdict'], lines), own);
