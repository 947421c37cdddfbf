// The inside of a world, which its bodies, vectors and loop share. It lives for as long as any of them does.

import { BOUNDS_INDEX, BodyHandle } from '../body/body.js';
import { READ_AXIS, WRITE_VECTOR } from '../body/internals.js';
import type { Axis, VectorSource } from '../body/live-vector.js';
import { ShapeLists } from '../body/shape-list.js';
import type { Field } from '../engine/abi.js';
import { Finalizer } from '../engine/finalizer.js';
import { doubles, floatIndex, replyStart, wasm } from '../engine/instance.js';
import { refusedValue } from '../engine/refusal.js';
import { CaromError, show } from '../error.js';
import { Dispatcher } from '../events/dispatcher.js';
import { refusedBody, writeBodyOptions, writeBodyShapes } from '../input/body-def.js';
import * as check from '../input/check.js';
import type { Layers } from '../input/layers.js';
import { Writer } from '../input/writer.js';
import { BOUNDS_ID, Roster } from './roster.js';

const finalizer = new Finalizer((address) => wasm.world_free(address));

export class WorldState implements VectorSource {
  /** Where the world is in the engine's memory, or 0 once it has been destroyed. */
  address: number;
  /** Where its poses start in `floats()`. */
  posesAt = 0;
  readonly layers: Layers;
  readonly shapeLists = new ShapeLists();
  readonly roster: Roster;
  readonly events: Dispatcher;

  constructor(address: number, layers: Layers) {
    this.address = address;
    this.layers = layers;
    this.roster = new Roster(new BodyHandle(this, BOUNDS_INDEX, 0, BOUNDS_ID, this.shapeLists.from([], 0)));
    this.events = new Dispatcher(this.roster, (record) => wasm.world_record_events(this.address, record ? 1 : 0));
    finalizer.watch(this, address);
  }

  get destroyed(): boolean {
    return this.address === 0;
  }

  /** The address, provided that the world is still there. Take it last: reading an argument can run user code. */
  live(call: string): number {
    if (this.address === 0) throw new CaromError('destroyed', `${call}: the world has been destroyed`);
    return this.address;
  }

  [READ_AXIS](_: Field, axis: Axis): number {
    return wasm.world_gravity(this.live('world.gravity'), axis);
  }

  [WRITE_VECTOR](_: Field, x: unknown, y: unknown): void {
    this.setGravity({ x, y });
  }

  setGravity(value: unknown): void {
    const call = 'world.gravity';
    const { x, y } = check.vector(call, 'gravity', value);
    if (!wasm.world_set_gravity(this.live(call), x, y)) throw refusedValue(call, 'gravity', { x, y });
  }

  add(value: unknown): BodyHandle {
    const call = 'world.add';
    const def = check.object(call, 'def', value);
    const writer = new Writer(call, this.layers);
    writeBodyOptions(writer, def);
    const firstShape = writer.numbers.length;
    writeBodyShapes(writer, def);
    const givenId = def.id === undefined ? undefined : this.#freeId(call, def.id);

    const reply = wasm.body_add(this.live(call), writer.send());
    if (reply === 0) throw refusedBody(call, this.layers, def);
    this.posesAt = floatIndex(wasm.world_poses(this.address));

    const index = doubles()[replyStart(reply)] | 0;
    const serial = doubles()[replyStart(reply) + 1] >>> 0;
    const id = givenId ?? this.roster.spareId(serial);
    const body = new BodyHandle(this, index, serial, id, this.shapeLists.from(writer.numbers, firstShape));
    this.roster.add(body, id);
    body.data = def.data;
    return body;
  }

  remove(body: BodyHandle): void {
    this.roster.remove(body);
    wasm.body_remove(this.address, body.index);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.events.close();
    this.roster.clear();
    finalizer.freeNow(this, this.address);
    this.address = 0;
  }

  #freeId(call: string, value: unknown): string {
    const id = check.string(call, 'id', value);
    if (id !== BOUNDS_ID && !this.roster.get(id)) return id;
    const holder = id === BOUNDS_ID ? "the world's bounds" : 'another body';
    throw new CaromError('duplicate-id', `${call}: id ${show(id)} already belongs to ${holder}`);
  }
}
