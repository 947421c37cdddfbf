import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { readout } from './playing.js';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();

it('the built playground runs every scene under a path of its own', { timeout: PATIENCE }, async () => {
  const outDir = await mkdtemp(join(tmpdir(), 'carom-playground-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  const root = fileURLToPath(new URL('../../playground', import.meta.url));
  const config = { root, logLevel: 'error', build: { outDir } } as const;
  await build(config);
  const server = await preview({
    ...config,
    base: '/some/where/',
    appType: 'mpa',
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());

  const page = await open('blank');
  await page.goto(`${server.resolvedUrls.local[0]}#gas`);
  for (const link of await page.getByRole('navigation').getByRole('link').all()) {
    await link.click();
    await link.and(page.locator('[aria-current]')).waitFor();
    await page.getByText('Loading…').waitFor({ state: 'hidden' });
    await expect.poll(() => readout(page, 'Steps'), { timeout: PATIENCE }).toBeGreaterThan(0);
  }
  await page.getByRole('link', { name: 'Pinball' }).click();
  expect(await page.locator('#sheet pre', { hasText: 'class Pinball' }).textContent()).toContain("from 'carom'");
});
