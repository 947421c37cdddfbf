// Three of the speed scenes, each at 2,000 and at 20,000 bodies.

import { swarm } from '../speed/01-flying.mjs';
import { balls, mixedPile } from '../speed/02-piles.mjs';

/** @import { SceneFile, SpeedCase } from '../../lib/types.mjs' */

/** @type {(small: SpeedCase, large: SpeedCase) => SpeedCase[]} */
const pair = (...sizes) =>
  sizes.map((test, i) => {
    const bodies = [2000, 20_000][i];
    return { ...test, kind: 'scaling', name: `${test.name}_${bodies}`, family: test.name, bodies };
  });

/** @type {SceneFile} */
export default (kit) => [
  ...pair(balls(kit, 2000), balls(kit, 20_000)),
  ...pair(mixedPile(kit, 1), mixedPile(kit, 10)),
  ...pair(swarm(kit, 50, 40), swarm(kit, 160, 125)),
];
