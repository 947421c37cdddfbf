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

it('a lack of rest is excused only where energy rises, and a lost body never', () => {
  const [rest, energy, walls] = [{ law: 'rest' }, { law: 'energy' }, { law: 'walls' }];
  expect(unexpected([rest])).toEqual([rest]);
  expect(unexpected([energy, rest])).not.toContain(rest);
  expect(unexpected([energy, walls])).toContain(walls);
});
