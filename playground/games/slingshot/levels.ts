import type { Vec2 } from 'carom';
import { at } from '../../maths.js';

export const FIELD = { x: 0, y: 0, width: 1100, height: 600 };
export const GROUND = 540;

export type Stuff = 'wood' | 'stone' | 'glass' | 'powder' | 'target';

export interface Piece {
  stuff: Stuff;
  pos: Vec2;
  width: number;
  height: number;
}

/** How much one storey adds to a building. */
const STOREY = 96;

/** `level` is how far above the ground it stands. */
function block(stuff: Stuff, x: number, level: number, width: number, height = width): Piece {
  return { stuff, pos: at(x, GROUND - level - height / 2), width, height };
}

/** Two walls and a roof, with something inside. */
function room(x: number, floor: number, walls: Stuff, inside?: Stuff): Piece[] {
  const level = floor * STOREY;
  return [
    block(walls, x - 48, level, 16, STOREY - 14),
    block(walls, x + 48, level, 16, STOREY - 14),
    block('wood', x, level + STOREY - 14, 120, 14),
    ...(inside ? [block(inside, x, level, 38)] : []),
  ];
}

export const LEVELS: { name: string; shots: number; pieces: Piece[] }[] = [
  {
    name: 'The greenhouse',
    shots: 3,
    pieces: [
      ...room(700, 0, 'glass', 'target'),
      ...room(824, 0, 'glass', 'powder'),
      ...room(948, 0, 'wood', 'target'),
      ...room(824, 1, 'glass', 'target'),
      block('stone', 824, 2 * STOREY, 34),
    ],
  },
  {
    name: 'Two towers',
    shots: 3,
    pieces: [
      ...room(640, 0, 'stone'),
      ...room(640, 1, 'glass', 'powder'),
      ...room(640, 2, 'wood', 'target'),
      ...room(960, 0, 'wood', 'target'),
      ...room(960, 1, 'glass', 'powder'),
      ...room(960, 2, 'glass', 'target'),
      block('target', 800, 0, 38),
    ],
  },
  {
    name: 'The powder store',
    shots: 4,
    pieces: [
      ...[0, 1, 2].map((row) => block('stone', 560, 64 * row, 52, 64)),
      ...room(720, 0, 'stone', 'target'),
      ...room(844, 0, 'wood', 'powder'),
      ...room(968, 0, 'stone', 'target'),
      ...room(720, 1, 'glass', 'target'),
      ...room(844, 1, 'glass', 'powder'),
      ...room(968, 1, 'wood', 'target'),
      ...room(844, 2, 'stone', 'target'),
    ],
  },
];
