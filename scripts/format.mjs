// npm run format: rewrites every source file in the style that `npm test` checks.

import { ensureDependencies } from './dependencies.mjs';
import { cargo, ensureLinters } from './rust.mjs';
import { runTool } from './shell.mjs';

ensureDependencies();
ensureLinters();
cargo(['fmt', '--all']);
runTool('@biomejs/biome', 'biome', ['check', '--write']);
