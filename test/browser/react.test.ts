import { describe, expect, it } from 'vitest';
import { bundleKit, CLEAN_LIFETIME, VERSIONS } from '../react/support.js';
import { PATIENCE, usePlayground } from './support.js';

const open = usePlayground();

describe.each(VERSIONS)('usePhysics in React %i', { timeout: PATIENCE }, (version) => {
  it('runs one world under StrictMode and leaves nothing behind', async () => {
    const page = await open('blank');
    await page.addScriptTag({ content: await bundleKit(version) });
    expect(await page.evaluate('kit.React.version')).toMatch(`${version}.`);
    expect(await page.evaluate('kit.strictModeLifetime()')).toEqual(CLEAN_LIFETIME);
  });
});
