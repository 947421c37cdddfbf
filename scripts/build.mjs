// npm run build. npm also runs it before packing, and when it installs carom from a git URL.

import { buildPackage } from './package.mjs';

await buildPackage();
