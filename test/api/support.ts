import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { World, type WorldOptions } from 'carom';
import { expect } from 'vitest';
import { inline } from '../../scripts/inline.mjs';
import { ZERO } from '../cases/support.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const weightless = (options?: WorldOptions) => new World({ gravity: ZERO, ...options });

/** A world with a static floor whose top is at y = 500. */
export function withFloor(options?: WorldOptions) {
  const world = new World(options);
  const floor = world.add({ id: 'floor', type: 'static', pos: { x: 0, y: 550 }, width: 10_000, height: 100 });
  return { world, floor };
}

/** Lets a test pass what the types forbid. */
export const bad = (value: unknown) => value as never;

/** Compares lists by identity: `toEqual` cannot tell joints apart, since all their fields are private. */
export function expectSame<T>(actual: readonly T[], expected: readonly T[]): void {
  expect(actual.map((item) => expected.indexOf(item))).toEqual(expected.map((_, i) => i));
}

/** Runs a module in a new Node process, where the engine has not loaded yet, and parses the JSON that it prints. */
export function inFreshProcess(source: string, flags: string[] = []): unknown {
  const args = [...flags, '--input-type=module', '--eval', source];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }));
}

/** A stretch of the inlined WebAssembly that any bundler writes as it is. */
export function inlinedSample(): string {
  const { text } = inline(readFileSync(`${ROOT}/dist/carom.wasm`));
  return /[^'`$\\<]{60}/.exec(text.slice(5000))?.[0] ?? text;
}
