// The page without a bundler, which imports the package's files as they lie.

import { outcome, smoke } from './smoke.js';

const USES = {
  carom: async () => smoke(await import('./node_modules/carom/dist/index.js')),
  async slim() {
    const slim = await import('./node_modules/carom/dist/slim.js');
    await slim.init();
    return smoke(slim);
  },
};

globalThis.result = outcome(USES[location.search.slice(1)]);
