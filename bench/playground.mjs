// npm run bench:browser -- --playground [--gpu]: times the playground's 5,000 balls while they fall and pile up.
// Chromium is headless and draws in software, unless --gpu opens a window.

import { parseArgs } from 'node:util';
import { launchPlayground } from '../scripts/playground.mjs';

const FRAMES = 600;
const VIEWPORT = { width: 1280, height: 800 };

/** Runs in the page: one step and one drawing a frame, until the pile sleeps. */
async function timeFrames(frames) {
  const { Stage } = await import('/stage.ts');
  const { balls } = await import('/scenes/balls.ts');
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const stage = new Stage(canvas);
  Object.assign(canvas.style, { width: `${stage.area.width}px`, height: `${stage.area.height}px` });

  const demo = balls.create(stage.area);
  const times = { step: [], draw: [], 'step and draw': [] };
  for (let frame = 0; frame < frames && !demo.world.bodies.at(-1).sleeping; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    demo.world.step();
    const stepped = performance.now();
    stage.render(demo);
    // A canvas only records its commands until something needs the pixels.
    (await createImageBitmap(canvas, 0, 0, 1, 1)).close();
    const drawn = performance.now();
    times.step.push(stepped - start);
    times.draw.push(drawn - stepped);
    times['step and draw'].push(drawn - start);
  }
  return times;
}

/** Runs in the playground itself, so it counts the page's layout and compositing too. */
async function measureFrameRate(frames) {
  const start = await new Promise(requestAnimationFrame);
  let end = start;
  for (let frame = 0; frame < frames; frame++) end = await new Promise(requestAnimationFrame);
  return (1000 * frames) / (end - start);
}

function summarise(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const quantile = (share) => sorted[Math.floor(share * (sorted.length - 1))];
  const mean = sorted.reduce((sum, sample) => sum + sample) / sorted.length;
  const round = (value) => Number(value.toFixed(2));
  return { 'mean, ms': round(mean), 'median, ms': round(quantile(0.5)), '99th percentile, ms': round(quantile(0.99)) };
}

const { gpu } = parseArgs({ options: { playground: { type: 'boolean' }, gpu: { type: 'boolean' } } }).values;
const { url, blankUrl, browser, close } = await launchPlayground({ gpu });
try {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(blankUrl);
  const times = await page.evaluate(timeFrames, FRAMES);
  await page.goto(url);
  const rate = await page.evaluate(measureFrameRate, times.step.length);

  console.log(`5,000 balls, ${times.step.length} frames, Chromium ${browser.version()}, ${gpu ? 'with' : 'no'} GPU`);
  console.table(Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, summarise(samples)])));
  console.log(`The playground ran at ${rate.toFixed(1)} frames a second.`);
} finally {
  await close();
}
