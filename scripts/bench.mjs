// npm run bench and each npm run bench:NAME: runs a script of bench/ against a fresh build.

import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ensureChromium } from './chromium.mjs';
import { ensureBenchDependencies } from './dependencies.mjs';
import { buildPackage } from './package.mjs';
import { ROOT, run } from './shell.mjs';

const [script, ...args] = process.argv.slice(2);

await buildPackage();
ensureBenchDependencies();
if (script === 'browser.mjs' || script === 'mirror.mjs') ensureChromium();
const link = join(ROOT, 'bench', 'node_modules', 'carom');
if (!existsSync(link)) symlinkSync(ROOT, link, 'junction');
run(process.execPath, ['--expose-gc', join('bench', script), ...args]);
