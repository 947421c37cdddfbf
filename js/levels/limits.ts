// What one load may use. A small file can describe a vast level, so each amount is counted before it is spent.

/** The file, or the part of one, that an amount belongs to. */
interface Spender {
  error(text: string, code: 'limit'): Error;
}

const LIMITS = {
  files: [4_096, 'files that a level refers to'],
  bytes: [128_000_000, 'bytes in the files of a level'],
  tags: [2_000_000, 'XML tags in a level'],
  attributes: [6_000_000, 'XML attributes and entities in a level'],
  brackets: [8_000_000, 'JSON objects and arrays in a level'],
  entries: [1_000_000, 'tilesets, tiles, objects and other definitions in a level'],
  layers: [4_096, 'layers in a level'],
  chunks: [100_000, 'chunks in a level'],
  cells: [64_000_000, 'cells in a level'],
  rows: [1_000_000, 'rows, summed over the solid layers'],
  values: [1_000_000, 'different tiles, summed over the solid layers'],
  objects: [200_000, 'objects and tile shapes in a level'],
  points: [2_000_000, 'points of outlines in a level'],
  writtenPoints: [2_000_000, 'points of outlines in the XML of a level'],
  properties: [2_000_000, 'properties in a level'],
  side: [65_536, 'columns or rows in a layer'],
  depth: [64, 'levels of nesting'],
  templates: [1, 'template behind an object'],
} as const;

type Quantity = keyof typeof LIMITS;

export function pastLimit(place: Spender, quantity: Quantity): Error {
  const [most, unit] = LIMITS[quantity];
  return place.error(`is past the limit of ${most.toLocaleString('en-US')} ${unit}`, 'limit');
}

export function within(place: Spender, quantity: Quantity, amount: number): number {
  if (amount > LIMITS[quantity][0]) throw pastLimit(place, quantity);
  return amount;
}

/** The running totals of one load. */
export class Budget {
  readonly #spent = new Map<Quantity, number>();

  spend(place: Spender, quantity: Quantity, amount = 1): void {
    this.#spent.set(quantity, within(place, quantity, (this.#spent.get(quantity) ?? 0) + amount));
  }

  /** Spends the cells of a grid, less those that are `counted` already. */
  spendGrid(place: Spender, columns: number, rows: number, counted = 0): void {
    this.spend(place, 'cells', within(place, 'side', columns) * within(place, 'side', rows) - counted);
  }
}
