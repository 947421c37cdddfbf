// npm run bench:browser: measures engines in Chromium, or with --playground the playground's step and drawing.

import { NPM_PEERS } from './lib/catalog.mjs';
import { runYardstick } from './lib/command-line.mjs';
import { chromiumHost } from './lib/pages.mjs';

if (process.argv.includes('--playground')) await import('./playground.mjs');
else await runYardstick({ engines: `carom,${NPM_PEERS}`, kinds: ['speed', 'scaling'], openHost: chromiumHost });
