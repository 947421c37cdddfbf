import type { Page } from 'playwright-core';

declare global {
  const carom: typeof import('carom') & typeof import('carom/canvas') & typeof import('carom/worker');
  /** Of a 200 x 200 canvas. */
  const context: CanvasRenderingContext2D;
}

export const SIZE = 200;

/** Gives a blank page the globals `carom` and `context`. */
export async function withCanvas(page: Page): Promise<Page> {
  await page.evaluate(`(async () => {
    globalThis.carom = { ...(await import('carom')), ...(await import('carom/canvas')), ...(await import('carom/worker')) };
    globalThis.context = Object.assign(document.createElement('canvas'), { width: ${SIZE}, height: ${SIZE} }).getContext('2d');
  })()`);
  return page;
}

/** The opacity of every pixel, after which the canvas is cleared. */
export async function takeAlphas(page: Page): Promise<(x: number, y: number) => number> {
  const alphas = await page.evaluate((size) => {
    const { data } = context.getImageData(0, 0, size, size);
    context.reset();
    return data.filter((_, i) => i % 4 === 3);
  }, SIZE);
  return (x, y) => alphas[y * SIZE + x];
}
