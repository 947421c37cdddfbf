// The body handles of one world: by slot, by id, and in order of creation.

import { readReply } from '../engine/instance.js';
import { BOUNDS_INDEX, ID_PREFIX, type RegisteredBody } from './handles.js';
import { INVALIDATE, LISTENERS, REVALIDATE, SERIAL, SHAPES } from './keys.js';
import type { ShapeList } from './shape-list.js';

/** Which bodies a world has, and what JavaScript alone knows of each. Snapshots share it until any of that changes. */
interface Members {
  readonly bodies: readonly RegisteredBody[];
  readonly slots: readonly (RegisteredBody | undefined)[];
  readonly named: ReadonlyMap<string, RegisteredBody>;
  readonly data: readonly unknown[];
  readonly shapes: readonly ShapeList[];
}

export interface SavedBodies {
  readonly members: Members;
  readonly recentlyRemoved: readonly RegisteredBody[];
  readonly newestSerial: number;
  readonly newestStepped: number;
}

export class BodyRegistry {
  /** The body that stands for the bounds, whether or not the world has any. */
  readonly bounds: RegisteredBody;
  #slots: (RegisteredBody | undefined)[] = [];
  /** By rising serial. Removed bodies stay in it until they are half of it, so that a removal takes constant time. */
  #ordered: RegisteredBody[] = [];
  #removedInOrder = 0;
  #published: readonly RegisteredBody[] | undefined;
  #members: Members | undefined;
  /** The bodies whose id is not the generated one. */
  #named = new Map<string, RegisteredBody>();
  /** Removed bodies that an event may still name, by serial, in order of removal. */
  readonly #recentlyRemoved = new Map<number, RegisteredBody>();
  #newestSerial = 0;
  /** Bodies newer than this have been through no step, so no event can name them. */
  #newestStepped = 0;

  constructor(bounds: RegisteredBody) {
    this.bounds = bounds;
  }

  /** A frozen list of the bodies, which is the same one until a body is added or removed. */
  get all(): readonly RegisteredBody[] {
    this.#published ??= Object.freeze(this.#ordered.filter((body) => !body.removed));
    return this.#published;
  }

  /** The body in a slot that the engine has just named. */
  at(index: number): RegisteredBody {
    return index === BOUNDS_INDEX ? this.bounds : (this.#slots[index | 0] as RegisteredBody);
  }

  /** The bodies of a reply that lists slots. */
  read(reply: number): RegisteredBody[] {
    return readReply(reply, 1, (memory, at) => this.at(memory[at]));
  }

  /** The body that an event names, which may have left its slot since. */
  find(index: number, serial: number): RegisteredBody | undefined {
    const body: RegisteredBody | undefined = this.at(index);
    return body?.[SERIAL] === serial ? body : this.#recentlyRemoved.get(serial);
  }

  get(id: string): RegisteredBody | undefined {
    const named = this.#named.get(id);
    if (named || !id.startsWith(ID_PREFIX)) return named;
    const body = this.#withSerial(Number(id.slice(ID_PREFIX.length)));
    return body?.id === id && !body.removed ? body : undefined;
  }

  /** An id for a new body that was given none, or undefined if the usual one is free, as it nearly always is. */
  fallbackId(serial: number): string | undefined {
    if (this.#named.size === 0 || !this.#named.has(ID_PREFIX + serial)) return undefined;
    let id = `${ID_PREFIX + serial}+`;
    while (this.#named.has(id)) id += '+';
    return id;
  }

  add(body: RegisteredBody, id: string | undefined): void {
    this.#slots[body.index] = body;
    this.#ordered.push(body);
    this.#published = this.#members = undefined;
    this.#newestSerial = body[SERIAL];
    if (id !== undefined) this.#named.set(id, body);
  }

  remove(body: RegisteredBody): void {
    body[INVALIDATE]();
    this.#slots[body.index] = undefined;
    this.#published = this.#members = undefined;
    if (this.#named.size > 0) this.#named.delete(body.id);
    if (body[SERIAL] <= this.#newestStepped) this.#recentlyRemoved.set(body[SERIAL], body);
    else body[LISTENERS]?.setActive(false);
    if (2 * ++this.#removedInOrder > this.#ordered.length) {
      this.#ordered = this.#ordered.filter((other) => !other.removed);
      this.#removedInOrder = 0;
    }
  }

  /** Notes that the engine steps now. Returns how many removed bodies will have their last events in this step. */
  beginStep(): number {
    this.#newestStepped = this.#newestSerial;
    return this.#recentlyRemoved.size;
  }

  /** Lets go of the `count` bodies that were removed longest ago, whose listeners then fall silent. */
  releaseRemoved(count: number): void {
    if (count === 0) return;
    let left = count;
    for (const [serial, body] of this.#recentlyRemoved) {
      if (left-- === 0) break;
      body[LISTENERS]?.setActive(false);
      this.#recentlyRemoved.delete(serial);
    }
  }

  /** Notes that a body's data or shapes have changed. */
  markDirty(): void {
    this.#members = undefined;
  }

  save(): SavedBodies {
    const bodies = this.all;
    this.#members ??= {
      bodies,
      slots: this.#slots.slice(),
      named: new Map(this.#named),
      data: bodies.map((body) => body.data),
      shapes: bodies.map((body) => body[SHAPES]),
    };
    return {
      members: this.#members,
      recentlyRemoved: [...this.#recentlyRemoved.values()],
      newestSerial: this.#newestSerial,
      newestStepped: this.#newestStepped,
    };
  }

  /** Call it before the engine's restore, while the bodies that go still have their poses. */
  restore({ members, recentlyRemoved, newestSerial, newestStepped }: SavedBodies): void {
    this.releaseRemoved(this.#recentlyRemoved.size);
    if (members !== this.#members) this.#adopt(members);
    for (const body of recentlyRemoved) {
      this.#recentlyRemoved.set(body[SERIAL], body);
      body[LISTENERS]?.setActive(true);
    }
    this.#newestSerial = newestSerial;
    this.#newestStepped = newestStepped;
  }

  #adopt(members: Members): void {
    const { bodies, slots, named, data, shapes } = members;
    for (const body of this.#ordered) {
      if (body.removed || slots[body.index] === body) continue;
      body[INVALIDATE]();
      body[LISTENERS]?.setActive(false);
    }
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      body[REVALIDATE]();
      body[LISTENERS]?.setActive(true);
      if (body.data !== data[i]) body.data = data[i];
      if (body[SHAPES] !== shapes[i]) body[SHAPES] = shapes[i];
    }
    this.#slots = slots.slice();
    this.#ordered = bodies.slice();
    this.#removedInOrder = 0;
    this.#named = new Map(named);
    this.#published = bodies;
    this.#members = members;
  }

  /** Invalidates every body, the bounds included. */
  clear(): void {
    this.releaseRemoved(this.#recentlyRemoved.size);
    for (const body of [this.bounds, ...this.all]) {
      body[INVALIDATE]();
      body[LISTENERS]?.clear();
    }
    this.#slots = [];
    this.#ordered = [];
    this.#published = this.#members = undefined;
    this.#named.clear();
  }

  /** The first body, removed or not, whose serial is at least `serial`. */
  #withSerial(serial: number): RegisteredBody | undefined {
    let [low, high] = [0, this.#ordered.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#ordered[middle][SERIAL] < serial) low = middle + 1;
      else high = middle;
    }
    return this.#ordered[low];
  }
}
