// A Tiled map, as a plan.

import { show } from '../../error.js';
import type { Rect, Vec2 } from '../../types/index.js';
import type { Plan } from '../build.js';
import type { Size } from '../figure.js';
import type { Entry } from '../files/entry.js';
import { Files } from '../files/files.js';
import { type Request, requireNames } from '../request.js';
import { type Chunk, measure, union, verify } from './chunks.js';
import { planGrid } from './grid.js';
import { objectIds } from './ids.js';
import { type Layer, listLayers } from './layers.js';
import { planObjects } from './objects.js';
import { requireKind } from './stamp.js';
import { Tilesets } from './tilesets.js';
import { parseTiled } from './xml.js';

function boundsOf(map: Entry, origin: Vec2, cell: Size, chunksByLayer: ReadonlyMap<Layer, readonly Chunk[]>): Rect {
  const inWorld = (from: Vec2, { x, y, width, height }: Rect): Rect => ({
    x: from.x + x * cell.width,
    y: from.y + y * cell.height,
    width: width * cell.width,
    height: height * cell.height,
  });
  const drawn = [...chunksByLayer].flatMap(([layer, chunks]) => chunks.map((chunk) => inWorld(layer.origin, chunk)));
  if (map.flag('infinite', false) && drawn.length > 0) return union(drawn);
  return inWorld(origin, { x: 0, y: 0, width: map.count('width'), height: map.count('height') });
}

export async function planTiled(request: Request): Promise<Plan> {
  const files = new Files(request, parseTiled);
  const map = await files.first();
  if (map.has('defs')) throw map.error('is an LDtk project; use loadLdtk');
  const orientation = requireKind(map, 'map', 'orientation').text('orientation');
  if (orientation !== 'orthogonal') {
    throw map.error(`the orientation ${show(orientation)} is not supported, only "orthogonal"`, 'unsupported');
  }
  const cell = { width: map.size('tilewidth'), height: map.size('tileheight') };
  const origin = request.pos ?? { x: 0, y: 0 };
  const all = listLayers(map, origin, cell, request.solid);
  const names = all.map(({ name }) => name);
  requireNames(map, 'solid', request.solid, 'layers', names);

  const layers = all.filter(({ type }) => type !== 'group');
  const tileLayers = layers.filter(({ type }) => type === 'tilelayer');
  const chunksByLayer = new Map(tileLayers.map((layer) => [layer, measure(map, layer.entry, layer.isSolid)]));
  const tilesets = new Tilesets(files);
  const ofMap = await tilesets.ofMap(map);
  const idOf = objectIds(map, layers);
  const parts: Plan['parts'][] = [];
  for (const layer of layers) {
    const chunks = chunksByLayer.get(layer);
    if (!chunks) parts.push(await planObjects(layer, files, tilesets, ofMap, idOf));
    else if (layer.isSolid) parts.push([await planGrid(layer, chunks, cell, ofMap)]);
    else await verify(layer.entry, chunks);
  }
  const drifting = layers.filter(({ isSolid, parallax }) => isSolid && (parallax.x !== 1 || parallax.y !== 1));
  return {
    bounds: boundsOf(map, origin, cell, chunksByLayer),
    parts: parts.flat(),
    parallax: drifting.map(({ entry }) => entry),
  };
}
