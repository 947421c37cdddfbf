// Tilesets, and finding the tile that a GID stands for.

import { CaromError } from '../../error.js';
import { isObject } from '../../input/check.js';
import { TILE_BITS } from '../cells.js';
import { type Deferred, defer, need } from '../files/deferred.js';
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

export interface Tileset {
  entry: Entry;
  /** The tiles that have anything of their own, by id. */
  tiles: ReadonlyMap<number, Deferred<Tile>>;
}

/** A tileset as one map or template numbers it. */
export interface Numbered {
  tileset: Deferred<Tileset>;
  firstGid: number;
}

/** The tileset for automapping rules is inside the editor, and is never a file. Its tiles have no shapes. */
const BUILT_IN = /^(qrc)?:\//;
const BUILT_IN_TILESET = { tilewidth: 32, tileheight: 32 };

const isEmpty = ({ tileset }: Numbered): boolean =>
  !(tileset instanceof CaromError) && tileset.tiles.size === 0 && String(tileset.entry.get('tilecount')) === '0';

function tileEntries(tileset: Entry): Entry[] {
  if (Array.isArray(tileset.get('tiles'))) return tileset.children('tiles', 'tile', 'id');
  // Before Tiled 1.2, JSON kept tiles by id, and their properties apart.
  const [tiles, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  for (const { fields } of [tiles, properties]) tileset.budget.spend(tileset, 'entries', Object.keys(fields).length);
  return Object.keys({ ...tiles.fields, ...properties.fields }).map((id) => {
    const tile = tiles.get(id);
    return new Entry(tileset, { ...(isObject(tile) && tile), id, properties: properties.get(id) }, `tile ${id}`);
  });
}

/** The tilesets of one load. Each file is made sense of once. */
export class Tilesets {
  readonly #files: Files;
  readonly #read = new Map<Entry, Deferred<Tileset>>();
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

  /**
   * The tilesets that a map or template lists, by falling first GID. An empty one takes up no GIDs, so the next starts
   * at the same number. Of those that share a number, the last that has tiles comes first.
   */
  async #number(references: readonly Entry[]): Promise<Numbered[]> {
    const entries = await Promise.all(references.map((reference) => this.#open(reference).catch(defer)));
    const numbered: Numbered[] = [];
    for (const [i, reference] of references.entries()) {
      const firstGid = reference.count('firstgid');
      if (firstGid < 1 || firstGid > TILE_BITS) throw reference.expected('firstgid', `from 1 to ${TILE_BITS}`);
      const entry = entries[i];
      numbered.push({ firstGid, tileset: entry instanceof CaromError ? entry : await this.#tilesetIn(entry) });
    }
    return numbered.reverse().sort((a, b) => b.firstGid - a.firstGid || Number(isEmpty(a)) - Number(isEmpty(b)));
  }

  async #open(reference: Entry): Promise<Entry> {
    if (!reference.has('source')) return reference;
    if (BUILT_IN.test(reference.text('source'))) return new Entry(reference, BUILT_IN_TILESET);
    return requireKind(await this.#files.follow(reference, 'source'), 'tileset', 'tilewidth');
  }

  async #tilesetIn(entry: Entry): Promise<Deferred<Tileset>> {
    const tileset = this.#read.get(entry) ?? (await this.#readTiles(entry).catch(defer));
    this.#read.set(entry, tileset);
    return tileset;
  }

  async #readTiles(tileset: Entry): Promise<Tileset> {
    const tiles = new Map<number, Deferred<Tile>>();
    for (const entry of tileEntries(tileset)) {
      tiles.set(entry.count('id'), await this.#readTile(tileset, entry).catch(defer));
    }
    return { entry: tileset, tiles };
  }

  async #readTile(tileset: Entry, entry: Entry): Promise<Tile> {
    const stamps = entry.has('objectgroup') ? await readStamps(this.#files, entry.child('objectgroup')) : [];
    return { tileset, entry, stamps };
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

/** Throws if the tile or its tileset could not be read. */
export function tileOf({ tileset, firstGid }: Numbered, value: number): Tile {
  const { entry, tiles } = need(tileset);
  const id = (value & TILE_BITS) - firstGid;
  return need(tiles.get(id) ?? { tileset: entry, entry: new Entry(entry, {}, `tile ${id}`), stamps: [] });
}
