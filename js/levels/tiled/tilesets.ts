// Tilesets, and finding the tile that a GID stands for.

import { isObject } from '../../input/check.js';
import { TILE_BITS } from '../cells.js';
import { Entry } from '../files/entry.js';
import type { Files } from '../files/files.js';
import type { Place } from '../files/place.js';
import { readStamps, requireKind, type Stamp } from './stamp.js';

export interface Tile {
  tileset: Entry;
  entry: Entry;
  /** What was drawn on it in the collision editor. */
  stamps: readonly Stamp[];
}

/** A tileset as one map or template numbers it. */
export interface Numbered {
  entry: Entry;
  /** The tiles that have anything of their own, by id. */
  tiles: ReadonlyMap<number, Tile>;
  firstGid: number;
}

function tileEntries(tileset: Entry): Entry[] {
  if (Array.isArray(tileset.get('tiles'))) return tileset.children('tiles', 'tile', 'id');
  // Before Tiled 1.2, JSON kept tiles by id, and their properties apart.
  const [tiles, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  return Object.keys({ ...tiles.fields, ...properties.fields }).map((id) => {
    const tile = tiles.get(id);
    return new Entry(tileset, { ...(isObject(tile) && tile), id, properties: properties.get(id) }, `tile ${id}`);
  });
}

/** The tilesets of one load. Each file is made sense of once. */
export class Tilesets {
  readonly #files: Files;
  readonly #tiles = new Map<Entry, Numbered['tiles']>();
  readonly #ofTemplates = new Map<Entry, Promise<Numbered[]>>();

  constructor(files: Files) {
    this.#files = files;
  }

  ofMap(map: Entry): Promise<Numbered[]> {
    return this.#number(map.children('tilesets', 'tileset'));
  }

  ofTemplate(template: Entry): Promise<Numbered[]> {
    const numbered = this.#ofTemplates.get(template) ?? this.#number([template.child('tileset')]);
    this.#ofTemplates.set(template, numbered);
    return numbered;
  }

  /** The tilesets that a map or template lists, by falling first GID. */
  async #number(references: readonly Entry[]): Promise<Numbered[]> {
    const files = await Promise.all(
      references.map((one) => (one.has('source') ? this.#files.follow(one, 'source') : one)),
    );
    const numbered: Numbered[] = [];
    for (const [i, reference] of references.entries()) {
      const firstGid = reference.count('firstgid');
      if (firstGid < 1 || firstGid > TILE_BITS) throw reference.expected('firstgid', `from 1 to ${TILE_BITS}`);
      const entry = reference.has('source') ? requireKind(files[i], 'tileset', 'tilewidth') : reference;
      const tiles = this.#tiles.get(entry) ?? (await this.#readTiles(entry));
      this.#tiles.set(entry, tiles);
      numbered.push({ entry, tiles, firstGid });
    }
    return numbered.sort((a, b) => b.firstGid - a.firstGid);
  }

  async #readTiles(tileset: Entry): Promise<Numbered['tiles']> {
    const tiles = new Map<number, Tile>();
    for (const entry of tileEntries(tileset)) {
      const stamps = entry.has('objectgroup') ? await readStamps(this.#files, entry.child('objectgroup')) : [];
      tiles.set(entry.count('id'), { tileset, entry, stamps });
    }
    return tiles;
  }
}

/** The tileset of a cell's value. Ids are not checked against its count, which a collection of images may pass. */
export function tilesetOf(user: Place, tilesets: readonly Numbered[], value: number): Numbered {
  const gid = value & TILE_BITS;
  let [low, high] = [0, tilesets.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (tilesets[middle].firstGid > gid) low = middle + 1;
    else high = middle;
  }
  if (low === tilesets.length) throw user.error(`no tileset has the GID ${gid}`);
  return tilesets[low];
}

export function tileOf({ entry, tiles, firstGid }: Numbered, value: number): Tile {
  const id = (value & TILE_BITS) - firstGid;
  return tiles.get(id) ?? { tileset: entry, entry: new Entry(entry, {}, `tile ${id}`), stamps: [] };
}
