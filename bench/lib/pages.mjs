// Runs engines in Chromium, each in a page and process of its own.

import { fileURLToPath } from 'node:url';
import { launchChromium } from '../../scripts/chromium.mjs';
import { ROOT } from '../../scripts/shell.mjs';
import { serve } from '../../scripts/static-server.mjs';
import { builtFile } from '../engines/common/compiled.mjs';
import { engineNames, sceneFiles } from './catalog.mjs';

/** @import { Connection, Host, Plan } from './schedule.mjs' */

/** Cross-origin isolation, which Box2D's SIMD build needs. It also makes the clock fine, to 5 µs. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/**
 * Runs in the page.
 * @param {{ engine: string, files: string[], command: string, args: any[] }} call
 */
async function answer({ engine, files, command, args }) {
  const session = await import('/bench/lib/session.mjs');
  if (command !== 'open') return session[command](...args);
  const kit = await import('/bench/lib/kit.mjs');
  const modules = await Promise.all(files.map((file) => import(`/scenes/${file}`)));
  return session.open(await import(`/bench/engines/${engine}.mjs`), modules.flatMap((module) => module.default(kit)), args[1]);
}

/** @type {(plan: Omit<Plan, 'connect'>) => Promise<Host>} */
export async function chromiumHost({ engines, sceneDir }) {
  const unfit = engines.find((engine) => !engineNames().includes(engine) || engine.endsWith('-native') || engine === 'matter');
  if (unfit) throw new Error(`"${unfit}" cannot run in a page`);
  const files = sceneFiles(sceneDir);
  const browser = await launchChromium({ flags: ['--js-flags=--expose-gc'] });
  const opponents = fileURLToPath(new URL('.', builtFile('any')));
  const server = await serve({ '/scenes/': sceneDir, '/bench/opponents/': opponents, '/': ROOT }, { headers: ISOLATED });

  /** @type {(engine: string) => Connection} */
  function connect(engine) {
    const opening = browser.newPage().then(async (page) => (await page.goto(`${server.origin}/bench/lib/page.html`), page));
    return {
      call: async (command, ...args) => (await opening).evaluate(answer, { engine, files, command, args }),
      close: async () => (await opening).close(),
    };
  }
  return { name: `Chromium ${browser.version()}`, connect, close: () => browser.close().finally(server.close) };
}
