// @vitest-environment jsdom

import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { World } from 'carom';
import { loadLdtk, loadTiled } from 'carom/levels';
import { expect, onTestFinished, test } from 'vitest';

const FOLDER = join(import.meta.dirname, 'fixtures');

test.each<[string, (path: string) => string | URL]>([
  ['an absolute path', (path) => path],
  ['a relative path', (path) => relative(process.cwd(), path)],
  ["Node's URL", (path) => pathToFileURL(path)],
  ["jsdom's URL", (path) => new window.URL(pathToFileURL(path).href)],
])('under jsdom, %s is read from the disk', async (_, form) => {
  const world = new World();
  onTestFinished(() => world.destroy());
  const cave = await loadTiled(world, form(join(FOLDER, 'cave.tmx')), { solid: ['Ground'] });
  const cellar = await loadLdtk(world, form(join(FOLDER, 'game.ldtk')), { solid: ['Collisions'], level: 'Cellar' });
  expect([cave.objects[0].type, cellar.grids.get('Collisions')?.getTile(1, 0)]).toEqual(['crate', 1]);
});
