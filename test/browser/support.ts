import type { Vec2 } from 'carom';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchPlayground } from '../../scripts/playground.mjs';

/** Waits are for a condition, never for a time. This only bounds how long a failure takes to show. */
export const PATIENCE = 240_000;

/** Starts the playground for the tests of a file. A page that it opens fails its test on any console error. */
export function usePlayground(): (path?: string, options?: BrowserContextOptions) => Promise<Page> {
  let playground: Awaited<ReturnType<typeof launchPlayground>>;
  beforeAll(async () => {
    playground = await launchPlayground();
  });
  afterAll(() => playground?.close());

  return async (path = '', options = {}) => {
    const page = await playground.browser.newPage({ viewport: { width: 1000, height: 600 }, ...options });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => {
      errors.push(String(error));
      // Ends whatever wait the error has made hopeless.
      void page.close();
    });
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(playground.url + path);
    return page;
  };
}

type TouchType = 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel';

/** Sends touches through the browser's own input, which Playwright's `tap` cannot hold or move. */
export async function touchscreenOf(page: Page): Promise<(type: TouchType, ...fingers: Vec2[]) => Promise<unknown>> {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })) });
}
