import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();

describe('the first scene of the README', { timeout: PATIENCE }, () => {
  it('shows a ball that comes to rest on the bottom of the canvas', async () => {
    const [, content] =
      readFileSync(new URL('../../README.md', import.meta.url), 'utf8').match(/```js\n(.*?)```/s) ?? [];
    const page = await open('blank');
    await page.evaluate(() => void document.body.append(document.createElement('canvas')));
    await page.addScriptTag({ type: 'module', content: `${content}; globalThis.ball = world.bodies[0];` });
    await page.waitForFunction('globalThis.ball?.sleeping');
    const alphas = await page
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) =>
        [20, 115, 125, 145].map((y) => canvas.getContext('2d')?.getImageData(150, y, 1, 1).data[3]),
      );
    expect(alphas).toEqual([0, 0, 255, 255]);
  });
});
