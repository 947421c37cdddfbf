/**
 * What `share` and `mirror` say to each other.
 *
 * A mirror says `hello` when it opens and whenever it gets an `offer`, so either side may start first. The worker
 * answers with a stream of frames, of which the first describes every body and the rest only what changed.
 */

import type { Body, BodyDef, BodyEvents, Bounds, TileKind } from '../types/index.js';

export type EventName = keyof BodyEvents;

export interface GridRecord {
  columns: number;
  rows: number;
  tileSize: { readonly width: number; readonly height: number };
  kinds: Readonly<Record<number, TileKind | null>>;
  /** Row by row. */
  cells: Int32Array;
}

/** The properties of a body that are copied as they are. */
export const COPIED = [
  'id',
  'index',
  'kind',
  'type',
  'shapes',
  'scale',
  'sensor',
  'oneWay',
  'enabled',
  'breakImpulse',
] as const;
/** Those that give a new object whenever they are read, and so are compared by value. */
export const COMPARED = ['field', 'localCenterOfMass'] as const;

/** All that a mirror knows of a body, but for its pose. */
export interface BodyRecord extends Pick<Body, (typeof COPIED | typeof COMPARED)[number] | 'data'> {
  grid?: GridRecord;
}

/** Bodies are named by keys, which unlike ids and indices are never used again. */
export interface Edits {
  /** In the first frame of a stream, the mirror that it is for. */
  opens?: number;
  /** Null takes the bounds away. */
  bounds?: Readonly<Bounds> | null;
  /** The whole record of a body that is new to the mirror, and of any other the fields that changed. */
  bodies?: [key: number, fields: Partial<BodyRecord>][];
  removed?: [key: number, x: number, y: number, angle: number][];
  /** Every key, oldest body first, after a restore has brought bodies back. */
  order?: number[];
  teleported?: number[];
  tiles?: [key: number, cell: number, value: number][];
  events?: [name: EventName, a: number, b: number, def?: BodyDef][];
  /** Nothing may be interpolated from earlier frames. */
  cut?: boolean;
}

export interface Frame {
  carom: 'frame';
  stream: number;
  /** Simulated seconds. It never falls, even when the world is restored. */
  time: number;
  /** The simulated seconds that now pass in a real one. */
  pace: number;
  /** Floats: the poses by index, and then for each soft body its index, its number of points and the points. */
  buffer: ArrayBuffer;
  outlinesStart: number;
  outlinesEnd: number;
  edits: Edits;
}

export type WorkerMessage = { carom: 'offer' } | Frame | { carom: 'destroyed'; stream: number };

export interface Hello {
  carom: 'hello';
  mirror: number;
  /** When the mirror opened, by `Date.now`. */
  openedAt: number;
  /** The events that it has listeners for. It says `hello` again when they change. */
  events: EventName[];
}

export type PageMessage =
  Hello | { carom: 'receipt'; stream: number; buffers: ArrayBuffer[] } | { carom: 'goodbye'; mirror: number };

/** One receipt stands for this many frames, because posting a message is most of what a frame costs the page. */
export const FRAMES_PER_RECEIPT = 4;
/** The worker sends no more while this many frames lack a receipt. */
export const MAX_FRAMES_IN_FLIGHT = 8;
