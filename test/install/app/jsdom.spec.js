import { expect, test } from 'vitest';

const USES = { carom: () => import('./use-carom.js'), slim: () => import('./use-slim.js') };

test('a ball lands in a world under jsdom', async () => {
  expect(navigator.userAgent).toContain('jsdom');
  const { run } = await USES[process.env.ENTRY]();
  expect((await run()).y).toBeCloseTo(490, 0);
});
