import { expect, it } from 'vitest';
import { range } from '../cases/support.js';
import { check } from './check.mjs';
import { createScene } from './scenes.mjs';

const SEEDS = range(32).map((i) => i + 1);

it.each(SEEDS)('the scene of seed %d keeps the laws', (seed) => {
  expect(check(createScene(seed))).toEqual([]);
});
