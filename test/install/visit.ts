import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import { PATIENCE } from '../browser/support.js';

/** V8 has no WebAssembly SIMD on an x64 processor without SSE4.1, and can be told that this is one. */
export const NO_SIMD = ['--js-flags=--no-enable-sse4-1'];
export const CAN_HIDE_SIMD = process.arch === 'x64';

export interface Visit<T> {
  result: T;
  /** Errors in the console, uncaught ones, and requests that failed. */
  problems: string[];
}

/** A page of the app leaves a promise of its result in a global. */
const pageResult = (page: Page) => page.evaluate(() => Reflect.get(globalThis, 'result'));

/** Starts Chromium for the tests of a file or group, and gives a way to visit a page in it. */
export function useBrowser(flags: string[] = []) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium({ flags });
  });
  afterAll(() => browser?.close());

  return async <T>(url: string, read: (page: Page) => Promise<T> = pageResult): Promise<Visit<T>> => {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
    const problems: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('response', (response) => response.status() >= 400 && problems.push(`missing: ${response.url()}`));
    try {
      await page.goto(url);
      return { result: await read(page), problems };
    } finally {
      await page.close();
    }
  };
}
