import { expect, it } from 'vitest';
import { range } from '../cases/support.js';
import { check, EXPECTED_FAILURES, unexpected } from './check.mjs';
import { createScene } from './scenes.mjs';

const SEEDS = range(32).map((i) => i + 1);
const SEARCHED_SEEDS = 400;

it.each(SEEDS)('the scene of seed %d keeps the laws', (seed) => {
  expect(unexpected(check(createScene(seed)))).toEqual([]);
});

it.each(Object.entries(EXPECTED_FAILURES))('the law of %s is an expected failure', (name, first) => {
  const breaksIt = (i: number) => check(createScene(first + i)).some(({ law }) => law === name);
  expect(range(SEARCHED_SEEDS).some(breaksIt), 'it holds: take it out of EXPECTED_FAILURES').toBe(true);
});
