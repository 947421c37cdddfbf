// Installs npm dependencies when they are missing or out of date.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, ROOT, run } from './shell.mjs';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Whether each package of `versions` is installed in `folder` at exactly its version. */
function isInstalled(folder, versions) {
  return Object.entries(versions).every(([name, version]) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === version;
  });
}

function npm(folder, ...command) {
  announce(`installing the npm dependencies of ${folder}`);
  // Scripts are off because this package's own `prepare` would call back into the build. An outer npm hands its flags
  // down through the environment, so those that would stop this install are overridden.
  const flags = [
    '--ignore-scripts',
    '--include=dev',
    '--no-dry-run',
    '--no-global',
    '--no-json',
    '--no-audit',
    '--no-fund',
  ];
  run('npm', [...command, ...flags], { cwd: folder, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}

export function ensureDependencies() {
  const { packages } = readJson(ROOT, 'package-lock.json');
  const names = Object.keys(readJson(ROOT, 'package.json').devDependencies);
  const locked = Object.fromEntries(names.map((name) => [name, packages[`node_modules/${name}`]?.version]));
  if (!isInstalled(ROOT, locked)) npm(ROOT, 'ci');
}

/**
 * The engines that carom is measured against. They are dependencies of `bench/` alone, at exact versions. They need no
 * other package, so with their peers left out the install is reproducible without a lock file.
 */
export function ensureBenchDependencies() {
  const folder = join(ROOT, 'bench');
  if (!isInstalled(folder, readJson(folder, 'package.json').dependencies)) npm(folder, 'install', '--legacy-peer-deps');
}
