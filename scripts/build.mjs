// npm run build: the package in dist/, and the playground as a static site in playground/dist/.
// npm runs this without --playground before packing, and when it installs carom from a git URL.

import { buildPackage } from './package.mjs';
import { runTool } from './shell.mjs';

await buildPackage();
if (process.argv.includes('--playground')) runTool('vite', 'vite', ['build', 'playground']);
