/** The laws, at mass ratios from 1:1000 to 1000:1. `CAROM_SEEDS=FROM..TO` sets the seeds, both ends included. */

import type { World } from 'carom';
import { expect, it } from 'vitest';
import { range } from '../cases/support.js';
import { editsAtRest, editsInPile } from './properties/edits.mjs';
import { energy } from './properties/energy.mjs';
import { islands } from './properties/islands.mjs';
import { momentum } from './properties/momentum.mjs';
import { softBodies } from './properties/soft.mjs';
import { createRandom } from './random.mjs';

/** Plays one random scene, and returns a text if it breaks the law. It passes each world that it makes to `own`. */
type Property = (random: ReturnType<typeof createRandom>, own: (world: World) => World) => string | undefined;

const { CAROM_SEEDS } = process.env;

function seedsOf(text: string): number[] {
  const [, from, to] = /^(\d+)\.\.(\d+)$/.exec(text)?.map(Number) ?? [];
  if (!(from <= to)) throw new Error(`CAROM_SEEDS must be FROM..TO, not "${text}"`);
  return range(to - from + 1).map((i) => from + i);
}

function breachesOf(property: Property, seed: number): string[] {
  const worlds: World[] = [];
  try {
    const text = property(createRandom(seed), (world) => {
      worlds.push(world);
      return world;
    });
    return text ? [`seed ${seed}: ${text}`] : [];
  } catch (error) {
    return [`seed ${seed}: ${error}`];
  } finally {
    for (const world of worlds) world.destroy();
  }
}

it.each<[string, Property, string]>([
  ['a free system keeps its momentum and angular momentum', momentum, '1..150'],
  ['a passive scene gains no energy', energy, '1..100'],
  ['a far island changes no bit', islands, '1..64'],
  ['a body that was edited in a pile moves like a fresh one', editsInPile, '1..300'],
  ['a body that was edited at rest moves like a fresh one', editsAtRest, '1..200'],
  ['soft bodies under a load, a press or a drag give no energy and recover', softBodies, '1..30'],
])('%s', { timeout: CAROM_SEEDS ? 0 : undefined }, (_, property, usualSeeds) => {
  const seeds = seedsOf(CAROM_SEEDS ?? usualSeeds);
  const breaches = seeds.flatMap((seed) => breachesOf(property, seed));
  expect(breaches.length, `${breaches.join('\n')}\nbreaches in ${seeds.length} seeds`).toBe(0);
});
