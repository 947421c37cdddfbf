import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

const ROOT = new URL('../..', import.meta.url);
/** The examples run here, where the level files that they name are. */
const LEVELS = new URL('test/levels/fixtures', ROOT);
const PAGES = [
  'bodies-and-shapes',
  'events-and-queries',
  'joints',
  'ropes-ragdolls-soft-bodies',
  'tiles-and-levels',
  'characters',
  'rollback',
];

describe('the examples of the manual', () => {
  it.each(PAGES)('on %s, run in order, print what their comments say', (page) => {
    const text = readFileSync(new URL(`docs/${page}.md`, ROOT), 'utf8');
    const source = Array.from(text.matchAll(/```js\n(.*?)```/gs), ([, code]) => code).join('\n');
    const promised = Array.from(source.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => line);
    const env = { ...process.env, FORCE_COLOR: '0' };
    const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', source], { cwd: LEVELS, env });
    expect(printed.toString().trimEnd().split('\n')).toEqual(promised);
  });
});
