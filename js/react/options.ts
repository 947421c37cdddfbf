// The arguments of `usePhysics`: their checks, and how a change in them is noticed.

import type { ContactEvent, World, WorldOptions } from '../index.js';
import * as check from '../input/check.js';
import { WORLD_OPTIONS } from '../input/world-options.js';

/** A world's options and the hook's own. `gravity`, `bounds`, `timeScale`, `paused` and callbacks follow re-renders. */
export interface PhysicsOptions extends WorldOptions {
  /** Stops time. `onFrame` is still called, so that a paused world is drawn. */
  paused?: boolean;
  /** Called before each fixed step: the place to read input and apply forces. */
  onStep?(world: World, dt: number): void;
  /** Called on each animation frame, after its steps: the place to draw. */
  onFrame?(world: World): void;
  /** Called after the step in which two bodies begin to touch. */
  onContact?(event: ContactEvent): void;
}

const CALL = 'usePhysics';
const CALLBACKS = ['onStep', 'onFrame', 'onContact'];

/** The values of the world's own options are checked when it is made. */
export function checkArguments(initialBodies: unknown, value: unknown): void {
  check.array(CALL, 'initialBodies', initialBodies);
  const options = check.object(CALL, 'options', value);
  check.keys(CALL, options, [...WORLD_OPTIONS.keys(), 'paused', ...CALLBACKS]);
  if (options.paused !== undefined) check.boolean(CALL, 'paused', options.paused);
  for (const name of CALLBACKS) if (options[name] !== undefined) check.callback(CALL, name, options[name]);
}

export function worldOptionsOf({ paused, onStep, onFrame, onContact, ...options }: PhysicsOptions): WorldOptions {
  return options;
}

/** What `gravity` stands for, also when it is left out. */
export function gravityOf({ gravity }: PhysicsOptions, pixelsPerMeter = 100): NonNullable<WorldOptions['gravity']> {
  return gravity === undefined ? { x: 0, y: 9.8 * pixelsPerMeter } : gravity;
}

/** Texts that are equal for equal values, whatever the order of their keys. */
export function fingerprintsOf({ gravity, bounds }: PhysicsOptions): { gravity: string; bounds: string } {
  return {
    gravity: JSON.stringify(gravity, ['x', 'y']),
    bounds: JSON.stringify(bounds, ['x', 'y', 'width', 'height', ...Object.keys(bounds ?? {}).sort()]),
  };
}
