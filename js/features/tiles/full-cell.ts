// The default shape of a tile. It is apart so that entries without the engine can import it.

import type { ShapeDef } from '../../types/index.js';

/** The shape of a tile that fills its cell, in cell units. */
export const FULL_CELL: ShapeDef = { type: 'box', width: 1, height: 1, offset: { x: 0.5, y: 0.5 } };
