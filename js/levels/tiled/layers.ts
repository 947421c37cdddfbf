// The tree of a map's layers, as a list.

import { show } from '../../error.js';
import type { ShapeOptions, Vec2 } from '../../types/index.js';
import type { Size } from '../figure.js';
import type { Entry } from '../files/entry.js';
import { within } from '../limits.js';
import { surfaceOf } from '../surface.js';
import { propertiesOf } from './properties.js';

const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'];

/** A layer or group, with all that it takes from the groups round it. */
export interface Layer {
  entry: Entry;
  type: string;
  name: string;
  /** Where its origin is in the world. */
  origin: Vec2;
  parallax: Vec2;
  isSolid: boolean;
  group?: Layer;
}

export function listLayers(map: Entry, origin: Vec2, cell: Size, solid: ReadonlySet<string>): Layer[] {
  const layers: Layer[] = [];
  const visit = (holder: Entry, group: Layer | undefined, depth: number): void => {
    map.budget.spend(map, 'layers', holder.list('layers', []).length);
    for (const entry of holder.each('layers', 'layer')) {
      within(map, 'depth', depth);
      const [type, name] = [entry.text('type'), entry.text('name', '')];
      if (!TYPES.includes(type)) throw entry.error(`the layer type ${show(type)} is not supported`, 'unsupported');
      const { x, y } = group?.origin ?? origin;
      const pace = group?.parallax ?? { x: 1, y: 1 };
      // Only a tile layer is drawn at its x and y, which are in cells.
      const [column, row] = ['x', 'y'].map((key) => (type === 'tilelayer' ? entry.number(key, 0) : 0));
      const layer = {
        entry,
        type,
        name,
        origin: {
          x: x + entry.number('offsetx', 0) + column * cell.width,
          y: y + entry.number('offsety', 0) + row * cell.height,
        },
        parallax: { x: pace.x * entry.number('parallaxx', 1), y: pace.y * entry.number('parallaxy', 1) },
        isSolid: solid.has(name) || (group?.isSolid ?? false),
        group,
      };
      if (type !== 'imagelayer') layers.push(layer);
      if (type === 'group') visit(entry, layer, depth + 1);
    }
  };
  visit(map, undefined, 1);
  return layers;
}

/** The shape options that a layer and its groups give to all that is on it. */
export function layerSurface({ entry, group }: Layer): ShapeOptions {
  return { ...(group && layerSurface(group)), ...surfaceOf(entry, propertiesOf(entry)) };
}
