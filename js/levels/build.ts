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
  /** The values that no cell has. A fault in the kind of one does not fail the load. */
  spares?: readonly number[];
  /** The spare values whose kinds could not be read. */
  faulty?: readonly number[];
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

const MOST_VALUES_LISTED = 10;

/** Whether the world takes a grid of this kind alone. */
function accepts(world: World, { tileSize, kinds }: TileGridDef, value: number): boolean {
  try {
    world.addTileGrid({ tileSize, tiles: [[0]], kinds: { [value]: kinds?.[value] ?? null } }).remove();
    return true;
  } catch (error) {
    if (error instanceof CaromError) return false;
    throw error;
  }
}

/** Adds a grid, without the spare kinds that the world refuses. */
function addGrid(world: World, { def, spares = [] }: GridPlan): { grid: TileGrid; refused: readonly number[] } {
  try {
    return { grid: world.addTileGrid(def), refused: [] };
  } catch (error) {
    const refused = spares.filter((value) => def.kinds?.[value] && !accepts(world, def, value));
    if (refused.length === 0) throw error;
    const kinds = { ...def.kinds };
    for (const value of refused) delete kinds[value];
    return { grid: world.addTileGrid({ ...def, kinds }), refused };
  }
}

function describeFaulty(layer: Place, values: readonly number[]): string {
  const listed =
    values.slice(0, MOST_VALUES_LISTED).join(', ') + (values.length > MOST_VALUES_LISTED ? ' and more' : '');
  return layer.describe(
    `tiles that no cell uses have bad shapes or properties, so setTile makes full cells of: ${listed}`,
  );
}

export function build(world: World, { bounds, parts, parallax }: Plan): Level {
  const bodies: Body[] = [];
  const grids = new Map<string, TileGrid>();
  const objects: LevelObject[] = [];
  const warnings = parallax.map((layer) => layer.describe('is solid and has parallax, which collisions ignore'));

  function add(part: GridPlan | ObjectPlan): void {
    if ('def' in part) {
      const { grid, refused } = addGrid(world, part);
      const faulty = [...(part.faulty ?? []), ...refused];
      if (faulty.length > 0) warnings.push(describeFaulty(part.place, faulty));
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
  for (const warning of warnings) console.warn(warning);
  return { bounds, bodies: Object.freeze(bodies), grids, objects: Object.freeze(objects), remove };
}
