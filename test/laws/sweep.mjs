// npm run sweep -- FROM..TO: prints each breach of a law in the scenes of these seeds, both ends included. It exits with 1
// if there is any.

import { check } from './check.mjs';
import { createScene } from './scenes.mjs';

const DEFAULT_SEEDS = '1..1200';

const [, from, to] = /^(\d+)\.\.(\d+)$/.exec(process.argv[2] ?? DEFAULT_SEEDS)?.map(Number) ?? [];
if (!(from <= to)) {
  console.error('Usage: npm run sweep -- [FROM..TO]');
  process.exit(2);
}

let broken = 0;
for (let seed = from; seed <= to; seed++) {
  const scene = createScene(seed);
  const breaches = check(scene);
  for (const { law, step, text } of breaches)
    console.log(`seed ${seed} (${scene.kind}, ${scene.room}) ${law}, step ${step}: ${text}`);
  if (breaches.length) broken++;
}
console.log(`${broken} of ${to - from + 1} scenes break a law`);
process.exitCode = broken ? 1 : 0;
