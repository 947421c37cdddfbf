// npm run sweep -- FROM..TO: prints each breach of a law in the scenes of these seeds, both ends included. It exits with 1
// if any is not expected.

import { check, unexpected } from './check.mjs';
import { createScene } from './scenes.mjs';

const DEFAULT_SEEDS = '1..1200';

const [, from, to] = /^(\d+)\.\.(\d+)$/.exec(process.argv[2] ?? DEFAULT_SEEDS)?.map(Number) ?? [];
if (!(from <= to)) {
  console.error('Usage: npm run sweep -- [FROM..TO]');
  process.exit(2);
}

let [broken, faulty] = [0, 0];
for (let seed = from; seed <= to; seed++) {
  const scene = createScene(seed);
  const breaches = check(scene);
  const faults = unexpected(breaches);
  for (const breach of breaches) {
    const note = faults.includes(breach) ? '' : ' (expected)';
    console.log(
      `seed ${seed} (${scene.kind}, ${scene.room}) ${breach.law}, step ${breach.step}: ${breach.text}${note}`,
    );
  }
  if (breaches.length) broken++;
  if (faults.length) faulty++;
}
console.log(`${broken} of ${to - from + 1} scenes break a law, ${faulty} of them unexpectedly`);
process.exitCode = faulty ? 1 : 0;
