// npm run api: renews the reports of the public APIs in api/, and the manual's reference page.

import { buildPackage } from './package.mjs';
import { documentCrates } from './rust.mjs';

await buildPackage();
documentCrates();
// It needs npm packages that the build has only now installed.
const { writeApi } = await import('./api/index.mjs');
writeApi();
