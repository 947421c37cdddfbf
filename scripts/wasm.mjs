// Compiles crates/carom-wasm and shrinks the result.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cargoFor, WASM_TARGET } from './rust.mjs';
import { announce, ROOT, runTool } from './shell.mjs';

const TARGET_DIR = join(ROOT, 'target');
const COMPILED = join(TARGET_DIR, WASM_TARGET, 'release', 'carom_wasm.wasm');
const CACHE = join(TARGET_DIR, 'wasm-opt');

/** Features are read from the module. Nothing here may change a float result, so there is no `--fast-math`. */
const OPTIMIZER_FLAGS = ['-O3', '--strip-debug', '--strip-producers', '--strip-target-features'];

function compile() {
  // Panic locations name source files. This keeps the builder's own folders out of the module.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const flags = JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`]);
  const config = ['--config', `target.${WASM_TARGET}.rustflags=${flags}`, '--target-dir', TARGET_DIR];
  cargoFor(WASM_TARGET, ['build', '--release', '--package', 'carom-wasm', ...config]);
}

/** wasm-opt is the slowest part of the build, so it runs only when its input, flags or version change. */
function optimize() {
  const [optimized, stamp] = [join(CACHE, 'carom.wasm'), join(CACHE, 'input.sha256')];
  const key = createHash('sha256')
    .update(readFileSync(COMPILED))
    .update(readFileSync(join(ROOT, 'node_modules/binaryen/package.json')))
    .update(OPTIMIZER_FLAGS.join(' '))
    .digest('hex');
  if (!existsSync(optimized) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== key) {
    announce('optimising the WebAssembly');
    mkdirSync(CACHE, { recursive: true });
    runTool('binaryen', 'wasm-opt', [COMPILED, ...OPTIMIZER_FLAGS, '--output', optimized]);
    writeFileSync(stamp, key);
  }
  return readFileSync(optimized);
}

/** The bytes of the module that ships. */
export function buildWasm() {
  compile();
  return optimize();
}
