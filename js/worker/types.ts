// The public types of `carom/worker`.

import type { Body, BodyDef, SoftBody, TileGrid, Unsubscribe } from '../types/index.js';

/**
 * A body of the worker's world, to read only. `pos` and `angle` are the newest that have arrived, and `renderPos` and
 * `renderAngle` are the ones to draw. `data` is cloned when it is assigned. Soft bodies and tile grids have their own
 * members too. A removed body keeps its last values, but for an empty outline.
 */
export type BodyView = Readonly<
  Pick<
    Body,
    | 'id'
    | 'kind'
    | 'type'
    | 'pos'
    | 'angle'
    | 'renderPos'
    | 'renderAngle'
    | 'shapes'
    | 'scale'
    | 'enabled'
    | 'data'
    | 'field'
    | 'breakImpulse'
    | 'localCenterOfMass'
  > &
    Partial<Pick<SoftBody, 'outline'> & Pick<TileGrid, 'columns' | 'rows' | 'tileSize' | 'getTile'>>
>;

/** A `Worker` or a `MessagePort`, of a browser or of Node. */
export interface MessageTarget {
  /** Sends a message to the other end. */
  postMessage(message: unknown): void;
}

/** The page's picture of a world that runs in a worker. It is empty until the first frame arrives. */
export interface Mirror {
  /** Every body but the bounds, oldest first. It is the same array until a body is added or removed. */
  readonly bodies: readonly BodyView[];
  /** The body with this id, if there is one. */
  get(id: string): BodyView | undefined;
  /** Listens for bodies that break: `a` has been removed, `b` struck it, and `def` was its `toJSON()`. */
  on(type: 'bodyBreak', handler: (event: { a: BodyView; b: BodyView; def: BodyDef }) => void): Unsubscribe;
  /** Listens for the world's other events, which arrive with the frame that shows their step. A body may be gone. */
  on(
    type: 'contactBegin' | 'contactEnd' | 'hit' | 'sensorEnter' | 'sensorExit',
    handler: (event: { a: BodyView; b: BodyView }) => void,
  ): Unsubscribe;
  /**
   * Interpolates the render poses and then calls `onFrame`, on every animation frame until the returned function is
   * called. While it is not started, the render poses are the newest ones. It follows the world's `timeScale`.
   */
  start(onFrame: () => void): Unsubscribe;
  /** Stops the loop, the events and the worker's frames, and keeps the last picture. The port stays open. */
  close(): void;
}
