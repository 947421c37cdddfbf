// npm start: builds the package and serves the playground. Arguments go to Vite.

import { buildPackage } from './package.mjs';
import { runTool } from './shell.mjs';

await buildPackage();
runTool('vite', 'vite', ['playground', '--config', 'playground/vite.config.ts', ...process.argv.slice(2)]);
