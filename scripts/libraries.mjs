// Build plugins for the npm libraries that are bundled into the package.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} is bundled, but has no licence file`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim()}\n`;
}

/** Writes the licence of each library that ends up in the bundle. */
export const licenceNotices = {
  name: 'licence-notices',
  generateBundle(_, files) {
    const modules = Object.values(files).flatMap((file) => file.moduleIds ?? []);
    const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
    const sections = ['The JavaScript of carom includes these libraries.\n', ...[...folders].sort().map(notice)];
    const source = sections.join(`\n${'-'.repeat(80)}\n\n`);
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
  },
};

/** Statements of fzstd, each with the check that is to follow it. */
const ZSTD_BOUNDS = [
  ['oubt += ll, spl += ll;', "if (!(oubt + ml <= buf.length)) throw new RangeError('the block is too long');"],
  ['hw[++wc] = fdt.s[st1];', "if (wc > 255) throw new Error('its Huffman table has no end');"],
];

/**
 * fzstd copies a block's matches without checking that they fit, and reads Huffman weights without counting them, so one
 * damaged bit can keep it busy for ever. This adds the checks, and stops the build if a new version has moved their places.
 */
const zstdBounds = {
  name: 'zstd-bounds',
  transform: {
    filter: { id: /[\\/]node_modules[\\/]fzstd[\\/]/ },
    handler(code) {
      for (const [statement, check] of ZSTD_BOUNDS) {
        if (!code.includes(statement)) throw new Error('fzstd has changed: see whether it still needs its bounds');
        code = code.replace(statement, `${statement} ${check}`);
      }
      // No line moves, so the source map holds.
      return { code, map: null };
    },
  },
};

/** encoding-sniffer needs only the names of encodings, but takes them from a module with 170 kB of Asian tables. */
const liteEncodings = {
  name: 'lite-encodings',
  resolveId: {
    filter: { id: /^@exodus\/bytes\/encoding\.js$/ },
    handler(_, importer) {
      return this.resolve('@exodus/bytes/encoding-lite.js', importer);
    },
  },
};

/** The changes to the level loaders' libraries. */
export const levelLibraries = [zstdBounds, liteEncodings];
