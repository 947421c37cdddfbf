// Writes the TypeScript declarations of the WebAssembly's exports and enums from their Rust source.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.mjs';

const SOURCE = join(ROOT, 'crates/carom-wasm/src');
const TARGET = join(ROOT, 'js/engine/abi.ts');

const ENUM = /#\[repr\(u32\)\]\s*pub enum (\w+) \{([^}]*)\}/g;
const EXPORT = /((?:\/\/\/.*\n)*)#\[unsafe\(no_mangle\)\]\s*pub extern "C" fn (\w+)\(([^)]*)\)(?: -> ([^{]+))? \{/g;

const listItems = (text) =>
  text
    .replace(/\/\/.*/g, '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

function rustSource() {
  const paths = readdirSync(SOURCE, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const files = paths.filter((path) => path.endsWith('.rs')).sort();
  return files.map((file) => readFileSync(join(SOURCE, file), 'utf8').replaceAll('\r', '')).join('\n');
}

/** Each export of the boundary, with its parameters as pairs of name and Rust type. */
export function rustExports() {
  return [...rustSource().matchAll(EXPORT)].map(([, doc, name, parameters, result]) => ({
    doc: doc.replaceAll('///', '').replace(/\s+/g, ' ').trim(),
    name,
    parameters: listItems(parameters).map((parameter) => parameter.split(': ')),
    result,
  }));
}

function declarations() {
  const enums = new Map([...rustSource().matchAll(ENUM)].map(([, name, members]) => [name, listItems(members)]));
  const typeOf = (rust) => (enums.has(rust) ? rust : rust === 'bool' ? '0 | 1' : 'number');
  const enumBlock = ([name, members]) => [`export const enum ${name} {`, ...members.map((m) => `  ${m},`), '}', ''];
  const method = ({ doc, name, parameters, result }) => [
    `  /** ${doc} */`,
    `  ${name}(${parameters.map(([key, type]) => `${key}: ${typeOf(type)}`).join(', ')}): ${result ? typeOf(result) : 'void'};`,
  ];
  return [
    '// Generated from crates/carom-wasm by scripts/abi.mjs on every build. Do not edit.',
    '',
    ...[...enums].flatMap(enumBlock),
    'export interface Exports {',
    '  readonly memory: WebAssembly.Memory;',
    ...rustExports().flatMap(method),
    '}',
    '',
  ].join('\n');
}

export function writeAbi() {
  const text = declarations();
  if (!existsSync(TARGET) || readFileSync(TARGET, 'utf8') !== text) writeFileSync(TARGET, text);
}
