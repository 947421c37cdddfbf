// npm run bench:mirror [-- --rounds N]: what a mirror of 10,000 moving bodies costs the page, drawing aside, beside
// what a step costs the worker. Both run in Chromium at 60 Hz.

import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { launchPlayground } from '../scripts/playground.mjs';
import { median } from './lib/stats.mjs';

const TARGET = 1 / 20;
const WARM_UP_FRAMES = 300;
/** Rounds are short and many, so that the median leaves out those in which the system took the processor away. */
const FRAMES = 120;

/** Runs in the worker. */
async function simulate(origin) {
  const { World } = await import(`${origin}/@id/carom`);
  const { share } = await import(`${origin}/@id/carom/worker`);
  const world = new World({ gravity: { x: 0, y: 0 }, bounds: { x: 0, y: 0, width: 30_000, height: 30_000 } });
  for (let i = 0; i < 10_000; i++) {
    const pos = { x: 150 + 300 * (i % 100), y: 150 + 300 * Math.floor(i / 100) };
    const vel = { x: 550 * Math.cos(i * i), y: 550 * Math.sin(i * i) };
    world.add({ pos, vel, radius: 25, restitution: 1, friction: 0 });
  }
  let milliseconds = 0;
  world.on('beforeStep', () => {
    milliseconds -= performance.now();
  });
  world.on('afterStep', () => {
    milliseconds += performance.now();
  });
  share(world);
  world.start();
  addEventListener('message', () => postMessage({ milliseconds, steps: world.stepCount }));
}

/**
 * Runs in the page. It times all of the mirror's code: its listener, which includes decoding the message and posting
 * the receipt, and its animation frames. The clock is coarse but dithered, so a sum of many readings is sound.
 */
async function setUp(workerSource) {
  const { mirror } = await import('carom/worker');
  const worker = new Worker(URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' })));
  let milliseconds = 0;
  const timed = (callback) => (argument) => {
    const start = performance.now();
    callback(argument);
    milliseconds += performance.now() - start;
  };
  const request = requestAnimationFrame.bind(globalThis);
  globalThis.requestAnimationFrame = (callback) => {
    // Booking the frame is part of drawing: a page without a mirror does it too.
    milliseconds += performance.now();
    const id = request(timed(callback));
    milliseconds -= performance.now();
    return id;
  };
  const listen = worker.addEventListener.bind(worker);
  worker.addEventListener = (type, listener) => listen(type, timed(listener));
  const view = mirror(worker);
  view.start(() => {});
  while (view.bodies.length === 0) await new Promise(request);

  globalThis.totalsAfter = async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(request);
    worker.postMessage('totals');
    const { data } = await new Promise((resolve) => listen('message', resolve, { once: true }));
    return { page: milliseconds, worker: data.milliseconds, steps: data.steps };
  };
}

const { rounds } = parseArgs({ options: { rounds: { type: 'string', default: '15' } } }).values;
if (!(Number(rounds) > 0)) throw new Error(`--rounds must be a positive number, not "${rounds}"`);

const { blankUrl, browser, close } = await launchPlayground();
try {
  const page = await browser.newPage();
  await page.goto(blankUrl);
  await page.evaluate(setUp, `(${simulate})(${JSON.stringify(new URL(blankUrl).origin)})`);
  const totalsAfter = (frames) => page.evaluate(`totalsAfter(${frames})`);
  const ratios = [];
  console.log('| round | step in the worker, ms | mirror on the page, ms a step | ratio |\n| --- | --- | --- | --- |');
  let before = await totalsAfter(WARM_UP_FRAMES);
  for (let round = 1; round <= Number(rounds); round++) {
    const after = await totalsAfter(FRAMES);
    const [step, cost] = ['worker', 'page'].map((side) => (after[side] - before[side]) / (after.steps - before.steps));
    console.log(`| ${round} | ${step.toFixed(2)} | ${cost.toFixed(3)} | 1/${(step / cost).toFixed(0)} |`);
    ratios.push(cost / step);
    before = after;
  }
  const met = median(ratios) < TARGET;
  console.log(
    `\nMedian 1/${(1 / median(ratios)).toFixed(0)}; the target of 1/${1 / TARGET} is ${met ? 'met' : 'MISSED'}.`,
  );
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Chromium ${browser.version()}`);
  if (!met) process.exitCode = 1;
} finally {
  await close();
}
