import { createHash } from 'node:crypto';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { PHONE, readout } from './playing.js';
import { PATIENCE, touchscreenOf, usePlayground } from './support.js';

const open = usePlayground();

async function waitFor(page: Page, label: string, holds: (value: number) => boolean): Promise<void> {
  while (!holds(await readout(page, label))) await page.waitForTimeout(50);
}

/** Lets enough frames pass for the stage and the readouts to catch up. */
function letFramesPass(page: Page): Promise<void> {
  return page.evaluate(async () => {
    const start = performance.now();
    for (let frames = 0; frames < 3 || performance.now() < start + 200; frames++) {
      await new Promise(requestAnimationFrame);
    }
  });
}

/** What is on the stage: how many pixels, and their mean height as a share of the stage's, from the top. */
function ink(page: Page): Promise<{ pixels: number; depth: number }> {
  return page
    .locator('.stage canvas')
    .last()
    .evaluate((canvas: HTMLCanvasElement) => {
      const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let [pixels, rows] = [0, 0];
      for (let i = 0; i < data.length / 4; i++) {
        if (data[4 * i + 3] === 0) continue;
        pixels++;
        rows += Math.floor(i / canvas.width);
      }
      return { pixels, depth: rows / pixels / canvas.height };
    });
}

/** Tells any two pictures apart. `ink` does not: sideways movement changes neither of its figures. */
async function picture(page: Page): Promise<string> {
  const image = await page.locator('#stage').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  return createHash('sha256').update(image).digest('hex');
}

const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

describe('the playground', { timeout: PATIENCE }, () => {
  it('opens on 5,000 balls that fall, pile up and settle', async () => {
    const page = await open();
    await press(page, 'Pause');
    await press(page, 'Reset');
    await letFramesPass(page);
    expect(await readout(page, 'Awake')).toBe(5000);
    expect((await ink(page)).depth).toBeLessThan(0.3);

    await press(page, 'Play');
    await waitFor(page, 'Steps', (steps) => steps >= 480);
    const settled = await ink(page);
    const steps = await readout(page, 'Steps');
    expect(settled.depth).toBeGreaterThan(0.6);
    await waitFor(page, 'Steps', (later) => later >= steps + 60);
    expect((await ink(page)).depth).toBeCloseTo(settled.depth, 2);
    expect(await page.locator('figcaption').textContent()).toMatch(/^Step time\d+\.\d\d ms$/);
  });

  it('pauses, steps, resets and plays, by button and by key', async () => {
    // The gas never stands still.
    const page = await open('#gas');
    await waitFor(page, 'Steps', (steps) => steps > 0);
    await page.keyboard.press('p');
    await letFramesPass(page);
    const [steps, paused] = [await readout(page, 'Steps'), await picture(page)];
    await letFramesPass(page);
    expect([await readout(page, 'Steps'), await picture(page)]).toEqual([steps, paused]);

    await press(page, 'Step');
    await page.keyboard.press('n');
    await letFramesPass(page);
    expect(await readout(page, 'Steps')).toBe(steps + 2);
    expect(await picture(page)).not.toBe(paused);

    await press(page, 'Reset');
    expect(await readout(page, 'Steps')).toBe(0);
    await press(page, 'Play');
    await waitFor(page, 'Steps', (count) => count > 0);
  });

  it.each([
    { screen: 'desktop', options: {} },
    { screen: 'phone', options: PHONE },
  ])('runs every scene on a $screen, with overlays and a press', async ({ options }) => {
    const page = await open('#cradle', options);
    const links = await page.getByRole('navigation').getByRole('link').all();
    expect(links.length).toBeGreaterThanOrEqual(13);
    await page.getByLabel('Contacts').check();
    await page.getByLabel('Boxes').check();
    for (const link of links) {
      await link.click();
      await link.and(page.locator('[aria-current]')).waitFor();
      expect(await page.getByRole('heading').textContent()).toBe(await link.textContent());
      await page.getByText('Loading…').waitFor({ state: 'hidden' });
      await page.locator('#stage').click();
      await waitFor(page, 'Steps', (steps) => steps >= 20);
      expect((await ink(page)).pixels).toBeGreaterThan(300);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
    }
  });

  it('drives the car by key and by pedal', async () => {
    const page = await open('#car', PHONE);
    await page.keyboard.down('ArrowRight');
    await waitFor(page, 'Metres', (metres) => metres >= 2);
    await page.keyboard.up('ArrowRight');

    await press(page, 'Reset');
    expect(await readout(page, 'Metres')).toBe(0);
    const { x = 0, y = 0 } = (await page.getByRole('button', { name: 'Drive left' }).boundingBox()) ?? {};
    await (await touchscreenOf(page))('touchStart', { x: x + 20, y: y + 20 });
    await waitFor(page, 'Metres', (metres) => metres <= -2);

    await page.evaluate(() => location.assign('#gas'));
    await page.getByRole('button', { name: 'Drive left' }).waitFor({ state: 'hidden' });
  });

  it('lets the mouse carry the car off, also after a reset', async () => {
    const page = await open('#car');
    await press(page, 'Reset');
    await waitFor(page, 'Steps', (steps) => steps >= 120);
    const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('#stage').boundingBox()) ?? {};
    // The chassis is at x = 300 of 1100, and the camera holds it 40 of 600 below the middle.
    await page.mouse.move(x + (300 / 1100) * width, y + (330 / 600) * height);
    await page.mouse.down();
    await page.mouse.move(x + (800 / 1100) * width, y + 0.2 * height);
    const steps = await readout(page, 'Steps');
    await waitFor(page, 'Steps', (later) => later >= steps + 180);
    expect(await readout(page, 'Metres')).toBe(5);
  });

  it('opens the scene that the URL names, and the first for an unknown name', async () => {
    const page = await open('#spatial-hash');
    expect(await readout(page, 'By brute force')).toBe(19_900);
    expect(await readout(page, 'Pair tests')).toBeLessThan(1000);
    await page.evaluate(() => location.assign('#__proto__'));
    await page.getByRole('heading', { name: '5,000 balls' }).waitFor();
  });
});
