// A broad phase for the user's own objects. The engine holds their boxes, and this holds the objects.

import { allowProxies, markHandle } from '../core/proxies.js';
import { Finalizer } from '../engine/finalizer.js';
import { readReply, requireEngine, wasm } from '../engine/instance.js';
import { refusedValue } from '../engine/refusal.js';
import { CaromError } from '../error.js';
import * as check from '../input/check.js';
import type { CircleLike, Rect, RectLike, Vec2 } from '../types/index.js';
import { heightOf, radiusOf, widthOf, xOf, yOf } from './overlap.js';

const finalizer = new Finalizer((address) => wasm.grid_free(address));

/** The box of a rectangle, a circle or a point, told apart by the size that it has. */
function boxOf(call: string, name: string, value: unknown): Rect {
  const area = check.object(call, name, value);
  const x = xOf(call, name, area);
  const y = yOf(call, name, area);
  if ((area.width ?? area.w ?? area.height ?? area.h) !== undefined) {
    return { x, y, width: widthOf(call, name, area), height: heightOf(call, name, area) };
  }
  const radius = (area.radius ?? area.r) === undefined ? 0 : radiusOf(call, name, area);
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/** Finds which of your own objects overlap, each pair exactly once, whatever their sizes. It needs no world. */
export class SpatialHash<T> {
  static {
    allowProxies(SpatialHash, (value) => #address in value);
  }

  /** Where the hash is in the engine's memory, or 0 once it has been destroyed. */
  #address: number;
  /** The engine knows an item by its place in `#items`. */
  readonly #keys = new Map<T, number>();
  readonly #items: (T | undefined)[] = [];
  readonly #freeKeys: number[] = [];

  /** An empty hash. Without `cellSize` it picks one to suit its items. */
  constructor(cellSize?: number) {
    const call = 'new SpatialHash';
    requireEngine(call);
    this.#address = wasm.grid_new(check.optionalFinite(call, 'cellSize', cellSize));
    if (this.#address === 0) throw refusedValue(call, 'cellSize', cellSize);
    markHandle(this);
    finalizer.watch(this, this.#address);
  }

  /**
   * Adds an item, or moves it if it is already in. It covers `area`, or else its own `x`, `y` and size as they are
   * now. A circle covers its bounding box.
   */
  insert(item: T, area?: RectLike | CircleLike | Vec2): void {
    const call = 'hash.insert';
    const name = area === undefined ? 'item' : 'area';
    const box = boxOf(call, name, area === undefined ? item : area);
    const known = this.#keys.get(item);
    const key = known ?? this.#freeKeys.at(-1) ?? this.#items.length;
    if (!wasm.grid_insert(this.#live(call), key, box.x, box.y, box.width, box.height)) {
      throw refusedValue(call, name, box);
    }
    if (known !== undefined) return;
    this.#freeKeys.pop();
    this.#keys.set(item, key);
    this.#items[key] = item;
  }

  /** Takes an item out, if it is in. */
  remove(item: T): void {
    const address = this.#live('hash.remove');
    const key = this.#keys.get(item);
    if (key === undefined) return;
    wasm.grid_remove(address, key);
    this.#keys.delete(item);
    this.#items[key] = undefined;
    this.#freeKeys.push(key);
  }

  /** Takes every item out. */
  clear(): void {
    wasm.grid_clear(this.#live('hash.clear'));
    this.#forgetItems();
  }

  /** The items that overlap a rectangle, a circle's bounding box or a point. */
  query(area: RectLike | CircleLike | Vec2): T[] {
    const call = 'hash.query';
    const box = boxOf(call, 'area', area);
    const reply = wasm.grid_query(this.#live(call), box.x, box.y, box.width, box.height);
    if (reply === 0) throw refusedValue(call, 'area', box);
    return readReply(reply, 1, (memory, at) => this.#item(memory[at]));
  }

  /** Every two items that overlap. */
  pairs(): [T, T][] {
    const reply = wasm.grid_pairs(this.#live('hash.pairs'));
    if (reply === 0) throw refusedValue('hash.pairs', 'the number of pairs', undefined);
    return readReply(reply, 2, (memory, at) => [this.#item(memory[at]), this.#item(memory[at + 1])]);
  }

  /** Frees its memory. Safe to call again. A hash that nothing refers to is freed in time without this. */
  destroy(): void {
    if (this.#address === 0) return;
    finalizer.freeNow(this, this.#address);
    this.#address = 0;
    this.#forgetItems();
  }

  #live(call: string): number {
    if (this.#address === 0) throw new CaromError('destroyed', `${call}: the spatial hash has been destroyed`);
    return this.#address;
  }

  #item(key: number): T {
    return this.#items[key | 0] as T;
  }

  #forgetItems(): void {
    this.#keys.clear();
    this.#items.length = 0;
    this.#freeKeys.length = 0;
  }
}
