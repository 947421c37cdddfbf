// A mirror's tile grid, which has its own copy of the cells.

import { allowProxies } from '../../core/proxies.js';
import * as check from '../../input/check.js';
import type { GridRecord } from '../protocol.js';
import type { Timeline } from './timeline.js';
import { View, type ViewState } from './view.js';

export class GridView extends View {
  static {
    allowProxies(GridView, (value) => #record in value);
  }

  readonly #record: { grid: GridRecord };

  constructor(state: ViewState, timeline: Timeline) {
    super(state, timeline);
    this.#record = state.record as { grid: GridRecord };
  }

  get columns(): number {
    return this.#record.grid.columns;
  }

  get rows(): number {
    return this.#record.grid.rows;
  }

  get tileSize(): GridRecord['tileSize'] {
    return this.#record.grid.tileSize;
  }

  /** For `draw`. */
  get kinds(): GridRecord['kinds'] {
    return this.#record.grid.kinds;
  }

  getTile(column: number, row: number): number {
    const { cells, columns, rows } = this.#record.grid;
    const call = 'grid.getTile';
    return cells[check.index(call, 'column', column, columns) + columns * check.index(call, 'row', row, rows)];
  }
}
