import type { Vec2 } from '../../types/index.js';
import { Entry } from '../files/entry.js';

/** A field that holds [x, y]. */
export function pairOf(holder: Entry, key: string): Vec2 {
  const [x, y] = holder.list(key);
  const pair = new Entry(holder, { x, y }, key);
  return { x: pair.number('x'), y: pair.number('y') };
}
