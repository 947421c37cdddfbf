/** Loads levels drawn in Tiled and LDtk. It uses only the public API of the world it is given, and loads no engine. */

import type { World } from '../index.js';
import type { Host } from '../types/host.js';
import { build } from './build.js';
import { planLdtk } from './ldtk/project.js';
import { checkRequest } from './request.js';
import { planTiled } from './tiled/map.js';
import type { LdtkOptions, Level, LevelObject, LevelOptions } from './types.js';

export type { Level, LevelObject, LevelOptions };

/**
 * Adds an orthogonal Tiled map, in XML or JSON, to a world. Each solid tile layer becomes a tile grid whose values are
 * GIDs, and each object on a solid layer a static body. A load that fails adds nothing.
 *
 * ```js
 * const level = await loadTiled(world, 'levels/cave.tmx', { solid: ['Ground'] });
 * const start = level.objects.find((object) => object.name === 'start');
 * ```
 */
export async function loadTiled(world: World, path: string | Host<'URL'>, options: LevelOptions): Promise<Level> {
  const request = checkRequest('loadTiled', world, path, options);
  return build(world, await planTiled(request));
}

/**
 * Adds one level of an LDtk project to a world. Each solid layer of cells becomes a tile grid, and each entity on a
 * solid layer a static body. A load that fails adds nothing.
 *
 * ```js
 * const level = await loadLdtk(world, 'game.ldtk', { solid: ['Collisions'], kinds: { ladder: { sensor: true } } });
 * ```
 */
export async function loadLdtk(world: World, path: string | Host<'URL'>, options: LdtkOptions): Promise<Level> {
  const request = checkRequest('loadLdtk', world, path, options, ['level', 'kinds']);
  return build(world, await planLdtk(request, options));
}
