// Compiles crates/carom-wasm and shrinks the result.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cargoFor, TARGET_DIR, WASM_TARGET } from './rust.mjs';
import { announce, ROOT } from './shell.mjs';

const COMPILED = join(TARGET_DIR, WASM_TARGET, 'release', 'carom_wasm.wasm');
const CACHE = join(TARGET_DIR, 'wasm-opt');
const SHIPPED = join(CACHE, 'carom.wasm');
const STAMP = join(CACHE, 'input.sha256');

/** The shipped module with function names. Pass it to `init` to read a profile or the stack of a trap. */
export const NAMED_WASM = join(CACHE, 'carom.named.wasm');

/** The engine's SIMD is written out, so the compiler's own only adds bytes. The stack needs a quarter of the default. */
const CODEGEN = [
  'no-vectorize-loops',
  'no-vectorize-slp',
  'llvm-args=-unroll-runtime=false',
  'link-arg=-zstack-size=262144',
];

/** The arguments that make cargo compile as it does for the shipped module, with any more flags for rustc. */
export function codegenArguments(...more) {
  // Panic locations name source files. This keeps the builder's own folders out of the module.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = [`--remap-path-prefix=${cargoHome}=cargo`, ...CODEGEN.map((flag) => `-C${flag}`), ...more];
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

function compile() {
  const config = [...codegenArguments(), '--target-dir', TARGET_DIR];
  cargoFor(WASM_TARGET, ['build', '--release', '--package', 'carom-wasm', ...config]);
}

/** Binaryen is slow even to load, so it runs only when its input, its settings or its version change. */
async function optimizeIfChanged() {
  const hash = createHash('sha256');
  const inputs = [COMPILED, join(ROOT, 'scripts/optimize.mjs'), join(ROOT, 'node_modules/binaryen/package.json')];
  for (const input of inputs) hash.update(readFileSync(input));
  const key = hash.digest('hex');
  if ([SHIPPED, NAMED_WASM, STAMP].every(existsSync) && readFileSync(STAMP, 'utf8') === key) return;
  announce('optimising the WebAssembly');
  const { optimize } = await import('./optimize.mjs');
  const { shipped, named } = optimize(readFileSync(COMPILED));
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(SHIPPED, shipped);
  writeFileSync(NAMED_WASM, named);
  writeFileSync(STAMP, key);
}

/** The bytes of the module that ships. */
export async function buildWasm() {
  compile();
  await optimizeIfChanged();
  return readFileSync(SHIPPED);
}
