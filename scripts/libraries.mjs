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

const AFTER_LITERALS = 'oubt += ll, spl += ll;';

/**
 * fzstd copies a block's matches without checking that they fit, so a dozen bytes can keep it busy for minutes. This
 * adds the check, and stops the build if a new version has moved the place for it.
 */
const boundZstd = {
  name: 'bounded-zstd',
  transform: {
    filter: { id: /[\\/]node_modules[\\/]fzstd[\\/]/ },
    handler(code) {
      if (!code.includes(AFTER_LITERALS)) throw new Error('fzstd has changed: see whether it still needs its bound');
      const check = "if (oubt + ml > buf.length) throw new RangeError('the block is too long');";
      // No line moves, so the source map holds.
      return { code: code.replace(AFTER_LITERALS, `${AFTER_LITERALS} ${check}`), map: null };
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
export const boundedZstd = [boundZstd, liteEncodings];
