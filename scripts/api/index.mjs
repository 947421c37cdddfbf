// The committed records of the public APIs. The package must be built, and the crate documented.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { announce, fail, ROOT } from '../shell.mjs';
import { readEntries } from './declarations.mjs';
import { javascriptReport, referencePage } from './javascript.mjs';
import { rustReport } from './rust.mjs';

function records() {
  const entries = readEntries();
  return Object.entries({
    'api/javascript.txt': javascriptReport(entries),
    'api/rust.txt': rustReport(),
    'docs/api.md': referencePage(entries),
  });
}

export function writeApi() {
  for (const [file, text] of records()) {
    mkdirSync(dirname(join(ROOT, file)), { recursive: true });
    writeFileSync(join(ROOT, file), text);
    announce(`wrote ${file}`);
  }
}

const committed = (file) =>
  existsSync(join(ROOT, file)) ? readFileSync(join(ROOT, file), 'utf8').replaceAll('\r', '') : '';

export function checkApi() {
  const stale = records()
    .filter(([file, text]) => committed(file) !== text)
    .map(([file]) => file);
  if (stale.length === 0) return;
  fail(
    `out of date: ${stale.join(', ')}. Run \`npm run api\` and read the diff: a line lost from api/ may break users.`,
  );
}
