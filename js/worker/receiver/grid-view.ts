import { invalid } from '../../error.js';
import type { GridRecord } from '../protocol.js';
import type { Timeline } from './timeline.js';
import { View, type ViewState } from './view.js';

function place(name: string, value: number, count: number): number {
  if (Number.isInteger(value) && value >= 0 && value < count) return value;
  throw invalid('grid.getTile', name, `a whole number from 0 to ${count - 1}`, value);
}

export class GridView extends View {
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
    return cells[place('column', column, columns) + columns * place('row', row, rows)];
  }
}
