// What is read to draw something. A world and a mirror both have it.

import type { Body, Bounds, Joint, SoftBody, TileGrid } from '../index.js';

export type Drawable = Pick<
  Body,
  | 'index'
  | 'kind'
  | 'type'
  | 'shapes'
  | 'scale'
  | 'sensor'
  | 'oneWay'
  | 'enabled'
  | 'renderPos'
  | 'renderAngle'
  | 'field'
  | 'breakImpulse'
> &
  Partial<Pick<Body, 'sleeping'>>;

export type DrawableSoftBody = Drawable & Pick<SoftBody, 'renderOutline'>;
export type DrawableGrid = Drawable & Pick<TileGrid, 'columns' | 'rows' | 'tileSize' | 'kinds' | 'getTile'>;

export interface Scene {
  readonly bodies: readonly Drawable[];
  readonly bounds: Readonly<Bounds> | undefined;
  /** Only a world has them. */
  readonly joints?: readonly Joint[];
}
