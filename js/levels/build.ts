// Adds a level to a world. Files are read and checked in full before this begins, and it does not await.

import { CaromError } from '../error.js';
import type { World } from '../index.js';
import type { Body, Rect, ShapeDef, TileGrid, TileGridDef } from '../types/index.js';
import type { Place } from './files/place.js';
import type { Level, LevelObject } from './types.js';

export interface GridPlan {
  place: Place;
  name: string;
  def: TileGridDef;
  /** Its kinds come from the caller, so the file is not to blame for them. */
  hasCallersKinds?: boolean;
}

export interface ObjectPlan {
  place: Place;
  object: LevelObject;
  /** Those of its body, if it is to have one. */
  shapes?: readonly ShapeDef[];
}

export interface Plan {
  bounds: Rect;
  parts: readonly (GridPlan | ObjectPlan)[];
  /** The solid layers that scroll at their own pace in the editor. */
  parallax: readonly Place[];
}

/** Says where in the file the world's refusal comes from. */
function blame(part: GridPlan | ObjectPlan, cause: unknown): unknown {
  if (!(cause instanceof CaromError)) return cause;
  const text = cause.message.replace(/^[\w.]+: /, '');
  const isCallers = 'def' in part && part.hasCallersKinds && text.includes('kinds');
  const code = cause.code === 'invalid-argument' && !isCallers ? 'bad-file' : cause.code;
  return new CaromError(code, part.place.describe(text), { cause });
}

export function build(world: World, { bounds, parts, parallax }: Plan): Level {
  const bodies: Body[] = [];
  const grids = new Map<string, TileGrid>();
  const objects: LevelObject[] = [];

  function add(part: GridPlan | ObjectPlan): void {
    if ('def' in part) {
      const grid = world.addTileGrid(part.def);
      bodies.push(grid);
      if (!grids.has(part.name)) grids.set(part.name, grid);
      return;
    }
    const { object, shapes } = part;
    objects.push(object);
    if (!shapes) return;
    object.body = world.add({ type: 'static', pos: object.pos, angle: object.angle, shapes, data: { ...object } });
    bodies.push(object.body);
  }

  function remove(): void {
    for (const body of bodies) body.remove();
  }

  // Only the world can tell that an outline crosses itself, or that it is full. Removing the bodies again would leave
  // its free slots in another order, and so change its future.
  const before = world.snapshot();
  for (const part of parts) {
    try {
      add(part);
    } catch (error) {
      world.restore(before);
      before.destroy();
      throw blame(part, error);
    }
  }
  before.destroy();
  for (const layer of parallax) console.warn(layer.describe('is solid and has parallax, which collisions ignore'));
  return { bounds, bodies: Object.freeze(bodies), grids, objects: Object.freeze(objects), remove };
}
