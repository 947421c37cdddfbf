import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();

async function readout(page: Page, label: string): Promise<number> {
  const text = await page.locator(`dt:text-is("${label}") + dd`).textContent();
  return Number(text?.replaceAll(',', ''));
}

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
  return page.locator('#stage').evaluate((canvas: HTMLCanvasElement) => {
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
    await waitFor(page, 'Awake', (awake) => awake === 0);
    const settled = await ink(page);
    expect(settled.depth).toBeGreaterThan(0.6);
    await letFramesPass(page);
    expect(await ink(page)).toEqual(settled);
    expect(await page.locator('figcaption').textContent()).toMatch(/^Step time\d+\.\d\d ms$/);
  });

  it('pauses, steps, resets and plays, by button and by key', async () => {
    const page = await open('#cradle');
    await waitFor(page, 'Steps', (steps) => steps > 0);
    await page.keyboard.press('Space');
    await letFramesPass(page);
    const [steps, picture] = [await readout(page, 'Steps'), await ink(page)];
    await letFramesPass(page);
    expect([await readout(page, 'Steps'), await ink(page)]).toEqual([steps, picture]);

    await press(page, 'Step');
    await page.keyboard.press('s');
    await letFramesPass(page);
    expect(await readout(page, 'Steps')).toBe(steps + 2);
    expect(await ink(page)).not.toEqual(picture);

    await press(page, 'Reset');
    expect(await readout(page, 'Steps')).toBe(0);
    await press(page, 'Play');
    await waitFor(page, 'Steps', (count) => count > 0);
  });

  it.each([
    { screen: 'desktop', options: {} },
    { screen: 'phone', options: { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true } },
  ])('runs every scene on a $screen, with overlays and a press', async ({ options }) => {
    const page = await open('#cradle', options);
    const links = await page.getByRole('navigation').getByRole('link').all();
    expect(links.length).toBeGreaterThanOrEqual(8);
    await page.getByLabel('Contacts').check();
    await page.getByLabel('Boxes').check();
    for (const link of links) {
      await link.click();
      await link.and(page.locator('[aria-current]')).waitFor();
      expect(await page.getByRole('heading').textContent()).toBe(await link.textContent());
      await page.locator('#stage').click();
      await waitFor(page, 'Steps', (steps) => steps >= 20);
      expect((await ink(page)).pixels).toBeGreaterThan(1000);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
    }
  });

  it('opens the scene that the URL names, and the first for an unknown name', async () => {
    const page = await open('#spatial-hash');
    expect(await readout(page, 'By brute force')).toBe(19_900);
    expect(await readout(page, 'Pair tests')).toBeLessThan(1000);
    await page.evaluate(() => location.assign('#__proto__'));
    await page.getByRole('heading', { name: '5,000 balls' }).waitFor();
  });
});
