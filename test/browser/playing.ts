/** Reads and drives the playground as a player does. */

import type { Vec2 } from 'carom';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { usePlayground } from './support.js';

export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
/** The time from one frame to the next on Playwright's clock. */
export const FRAME_MS = 16;

export async function readoutText(page: Page, label: string): Promise<string> {
  return (await page.locator(`dt:text-is("${label}") + dd`).textContent()) ?? '';
}

export async function readout(page: Page, label: string): Promise<number> {
  return Number((await readoutText(page, label)).replaceAll(',', ''));
}

/** Opens a scene on a clock that stands still, so that a slow machine plays the same game as a fast one. */
export async function startGame(open: ReturnType<typeof usePlayground>, name: string, options = {}) {
  const page = await open('blank', options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(new URL(`./#${name}`, page.url()).href);
  await readout(page, 'Steps');

  const run = (frames: number) => page.clock.runFor(frames * FRAME_MS);
  const hold = async (key: string, frames: number) => {
    await page.keyboard.down(key);
    await run(frames);
    await page.keyboard.up(key);
  };
  const runUntil = async (label: string, holds: (value: number) => boolean, frames = 900) => {
    for (let i = 0; i < frames && !holds(await readout(page, label)); i += 15) await run(15);
    expect(await readout(page, label), label).toSatisfy(holds);
  };
  return { page, run, hold, runUntil };
}

/** A point of an element, given as shares of its width and height. */
export async function pointOf(page: Page, selector: string, across = 0.5, down = 0.5): Promise<Vec2> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
  return { x: x + across * width, y: y + down * height };
}
