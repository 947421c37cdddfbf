// The objects of an object layer.

import type { ShapeOptions, Vec2 } from '../../types/index.js';
import { apply, chain, IDENTITY, move, originOf } from '../affine.js';
import type { ObjectPlan } from '../build.js';
import { toGeometry } from '../figure.js';
import type { Files } from '../files/files.js';
import { surfaceOf } from '../surface.js';
import type { LevelObject } from '../types.js';
import { isGid, toValue } from './data.js';
import type { IdOf } from './ids.js';
import { type Layer, layerSurface } from './layers.js';
import { classOf, propertiesOf } from './properties.js';
import { drawingOf, readStamps, type Stamp } from './stamp.js';
import { imageSize, type Piece, piecesOf, placement, toShape } from './tile-shapes.js';
import { type Numbered, type Tile, type Tilesets, tileOf, tilesetOf } from './tilesets.js';

/** Row by row, as the points lie on a tile. */
const ALIGNMENTS = 'topleft top topright left center right bottomleft bottom bottomright'.split(' ');

interface Look {
  /** In the object's frame. */
  centre: Vec2;
  /** What it collides with, about its centre. */
  pieces: readonly Piece[];
  /** The one piece that stands for it. */
  outline?: Piece;
  tile?: Tile;
}

function plainLook(stamp: Stamp): Look {
  const { centre, figures, box } = drawingOf(stamp);
  const pieces = figures.map((figure) => ({ figure, map: IDENTITY }));
  return { centre, pieces, outline: box && pieces.length > 1 ? { figure: box, map: IDENTITY } : pieces[0] };
}

function tileLook(stamp: Stamp, tile: Tile, value: number): Look {
  const image = imageSize(tile);
  const [width, height] = (['width', 'height'] as const).map((key) => stamp.number(key) || image[key]);
  const alignment = tile.tileset.text('objectalignment', 'unspecified');
  const anchor = ALIGNMENTS.indexOf(alignment === 'unspecified' ? 'bottomleft' : alignment);
  if (anchor < 0) throw tile.tileset.expected('objectalignment', `one of ${ALIGNMENTS.join(', ')}`);
  const corner = move((-width * (anchor % 3)) / 2, height * (1 - Math.floor(anchor / 3) / 2));
  const placed = chain(placement(tile, value, { width, height }), corner);
  const centre = originOf(placed);
  const map = chain(placed, move(-centre.x, -centre.y));
  const whole: Piece = { figure: { type: 'box', ...image }, map };
  const pieces = piecesOf(tile, map);
  return {
    centre,
    tile,
    pieces: pieces.length > 0 ? pieces : [whole],
    outline: pieces.length === 1 ? pieces[0] : whole,
  };
}

/** The tile of a tile object as a cell's value, or 0. */
function valueFor(stamp: Stamp): number {
  const source = stamp.source('gid');
  const gid = source.count('gid', 0);
  if (!isGid(gid)) throw source.expected('gid', 'a GID');
  return toValue(gid);
}

function planObject(layer: Layer, surface: ShapeOptions, id: string, stamp: Stamp, look: Look): ObjectPlan {
  const { own, base } = stamp;
  const { centre, pieces, outline, tile } = look;
  const [inherited, stated] = [tile ? propertiesOf(tile.entry) : {}, stamp.properties()];
  const object: LevelObject = {
    id,
    name: stamp.source('name').text('name', ''),
    type: classOf(own) || classOf(base) || (tile ? classOf(tile.entry) : ''),
    layer: layer.name,
    pos: apply(chain(stamp.frame, move(layer.origin.x, layer.origin.y)), centre),
    angle: stamp.angle,
    ...(outline && { shape: toGeometry(outline.figure, outline.map) }),
    ...(!tile && pieces.length > 1 && { parts: pieces.map(({ figure, map }) => toGeometry(figure, map)) }),
    properties: { ...inherited, ...stated },
  };
  if (!layer.isSolid || pieces.length === 0) return { place: own, object };
  const defaults = { ...surface, ...(tile && surfaceOf(tile.entry, inherited)) };
  const overrides = surfaceOf(own, stated);
  return { place: own, object, shapes: pieces.map((piece) => toShape(piece, defaults, overrides)) };
}

/** `ofMap` are the map's tilesets. A GID that comes from a template counts in the template's own. */
export async function planObjects(
  layer: Layer,
  files: Files,
  tilesets: Tilesets,
  ofMap: readonly Numbered[],
  idOf: IdOf,
): Promise<ObjectPlan[]> {
  const surface = layer.isSolid ? layerSurface(layer) : {};
  const plans: ObjectPlan[] = [];
  for (const stamp of await readStamps(files, layer.entry)) {
    const { own, template } = stamp;
    const value = valueFor(stamp);
    const numbered = value !== 0 && template && !own.has('gid') ? await tilesets.ofTemplate(template) : ofMap;
    const tile = value === 0 ? undefined : tileOf(tilesetOf(stamp.source('gid'), numbered, value), value);
    plans.push(planObject(layer, surface, idOf(own), stamp, tile ? tileLook(stamp, tile, value) : plainLook(stamp)));
  }
  return plans;
}
