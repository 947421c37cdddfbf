// One level of an LDtk project, as a plan.

import { show } from '../../error.js';
import * as check from '../../input/check.js';
import type { Vec2 } from '../../types/index.js';
import type { Plan } from '../build.js';
import type { Entry } from '../files/entry.js';
import { Files } from '../files/files.js';
import type { Place } from '../files/place.js';
import { parseJson } from '../files/text.js';
import { type Request, requireNames } from '../request.js';
import type { LdtkOptions } from '../types.js';
import { planEntities } from './entities.js';
import { planGrid, readIntGrid } from './grid.js';
import { checkKinds, intGridNames, isValueKey, type Kinds, type Names, tileNames } from './kinds.js';
import { blameAge } from './version.js';

const LAYER_TYPES = ['IntGrid', 'Entities', 'Tiles', 'AutoLayer'];

/** What a project defines, by uid. */
interface Definitions {
  layers: ReadonlyMap<unknown, Entry>;
  /** Of the values of each layer, and of the tiles of each tileset. */
  valueNames: ReadonlyMap<unknown, Names>;
  tileNames: ReadonlyMap<unknown, Names>;
  roundEntities: ReadonlySet<unknown>;
}

function parse(place: Place, text: string): unknown {
  if (text.startsWith('<')) throw place.error('is XML, not an LDtk file; for a Tiled map use loadTiled');
  return parseJson(place, text);
}

function readDefinitions(project: Entry): Definitions {
  if (project.has('layerInstances')) throw project.error('is one level; load its project, and name it with `level`');
  if (!project.has('defs')) throw project.error('is not an LDtk project: it has no defs');
  const all = (key: string, noun: string): Entry[] => project.child('defs').children(key, noun, 'identifier');
  const byUid = <T>(defs: Entry[], read: (def: Entry) => T) => new Map(defs.map((def) => [def.get('uid'), read(def)]));
  const layers = all('layers', 'layer');
  const round = all('entities', 'entity').filter((def) => def.get('renderMode') === 'Ellipse');
  return {
    layers: byUid(layers, (def) => def),
    valueNames: byUid(layers, intGridNames),
    tileNames: byUid(all('tilesets', 'tileset'), tileNames),
    roundEntities: new Set(round.map((def) => def.get('uid'))),
  };
}

function requireKinds(project: Entry, kinds: Kinds, defs: Definitions): void {
  const isName = (key: string): boolean => !isValueKey(key);
  const known = [...defs.valueNames.values(), ...defs.tileNames.values()].flatMap((names) =>
    [...names.values()].flat(),
  );
  requireNames(project, 'kinds', [...kinds.keys()].filter(isName), 'named values and tags', known.filter(isName));
}

/** The level, and its place on its world's map. Levels in a row or a column have none. */
function findLevel(project: Entry, name: string | undefined): { level: Entry; home: Vec2 } {
  const levels = [project, ...project.children('worlds', 'world', 'identifier')].flatMap((world) =>
    world.children('levels', 'level', 'identifier').map((level) => ({ world, level })),
  );
  const found = levels.find(({ level }) => [undefined, level.text('identifier'), level.text('iid', '')].includes(name));
  if (!found) {
    const names = levels.map(({ level }) => level.text('identifier'));
    if (name !== undefined) requireNames(project, 'level', [name], 'levels', names);
    throw project.error('has no levels');
  }
  const { world, level } = found;
  const isLinear = world.text('worldLayout', '').startsWith('Linear');
  return { level, home: isLinear ? { x: 0, y: 0 } : { x: level.number('worldX', 0), y: level.number('worldY', 0) } };
}

function planLayer(layer: Entry, origin: Vec2, isSolid: boolean, kinds: Kinds, defs: Definitions): Plan['parts'] {
  const type = layer.text('__type');
  if (!LAYER_TYPES.includes(type)) throw layer.error(`the layer type ${show(type)} is not supported`, 'unsupported');
  const pos = { x: origin.x + layer.number('__pxTotalOffsetX', 0), y: origin.y + layer.number('__pxTotalOffsetY', 0) };
  if (type === 'Entities') return planEntities(layer, pos, isSolid, defs.roundEntities);
  if (!isSolid) {
    if (type === 'IntGrid') readIntGrid(layer);
    return [];
  }
  const names =
    type === 'IntGrid'
      ? defs.valueNames.get(layer.get('layerDefUid'))
      : defs.tileNames.get(layer.get('__tilesetDefUid'));
  if (!names && type === 'IntGrid') throw layer.expected('layerDefUid', 'the uid of a layer in defs');
  return [planGrid(layer, pos, kinds, names ?? new Map())];
}

async function planLevel(
  request: Request,
  files: Files,
  project: Entry,
  name: string | undefined,
  kinds: Kinds,
): Promise<Plan> {
  const { solid } = request;
  const defs = readDefinitions(project);
  requireKinds(project, kinds, defs);

  const { level, home } = findLevel(project, name);
  const holder = level.has('layerInstances') ? level : await files.follow(level, 'externalRelPath');
  holder.budget.spend(holder, 'layers', holder.list('layerInstances').length);
  const layers = holder.children('layerInstances', 'layer', '__identifier');
  const nameOf = (layer: Entry): string => layer.text('__identifier');
  const defined = Array.from(defs.layers.values(), (def) => def.text('identifier'));
  requireNames(project, 'solid', solid, 'layers', [...defined, ...layers.map(nameOf)]);
  for (const layer of layers) {
    if (layer.get('__type') !== 'Entities') layer.budget.spendGrid(layer, layer.count('__cWid'), layer.count('__cHei'));
  }

  const origin = request.pos ?? home;
  const drifts = (layer: Entry): boolean =>
    ['parallaxFactorX', 'parallaxFactorY'].some((key) => defs.layers.get(layer.get('layerDefUid'))?.number(key, 0));
  return {
    bounds: { ...origin, width: level.count('pxWid'), height: level.count('pxHei') },
    parts: layers.flatMap((layer) => planLayer(layer, origin, solid.has(nameOf(layer)), kinds, defs)),
    parallax: layers.filter((layer) => solid.has(nameOf(layer)) && drifts(layer)),
  };
}

export async function planLdtk(request: Request, options: LdtkOptions): Promise<Plan> {
  const name = options.level === undefined ? undefined : check.string(request.call, 'level', options.level);
  const kinds = checkKinds(request.call, options.kinds);
  const files = new Files(request, parse);
  const project = await files.first();
  return planLevel(request, files, project, name, kinds).catch((error) => {
    throw blameAge(project, error);
  });
}
