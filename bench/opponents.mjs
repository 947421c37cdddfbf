// npm run bench:opponents [-- NAME...]: builds the engines that are compiled from source.

import { fail } from '../scripts/shell.mjs';
import { buildEngines, COMPILED_ENGINES } from './compiled/build.mjs';

const names = process.argv.slice(2);
const unknown = names.find((name) => !COMPILED_ENGINES.includes(name));
if (unknown) fail(`unknown engine "${unknown}"; known: ${COMPILED_ENGINES.join(', ')}`);
await buildEngines(names.length > 0 ? names : COMPILED_ENGINES);
