// The bodies of a mirror: by key, by id, and in order of creation.

import type { BodyRecord, Edits, GridRecord } from '../protocol.js';
import { GridView } from './grid-view.js';
import { SoftView } from './soft-view.js';
import type { Timeline } from './timeline.js';
import { View, type ViewState } from './view.js';

interface Member {
  readonly state: ViewState;
  readonly view: View;
}

const ORIGIN = [0, 0, 0];
const isBounds = ({ index }: BodyRecord): boolean => index < 0;

export class ViewRegistry {
  readonly #timeline: Timeline;
  /** Oldest first. */
  readonly #members = new Map<number, Member>();
  readonly #byId = new Map<string, View>();
  /** Removed bodies that an event may still name. */
  readonly #recentlyRemoved = new Map<number, Member>();
  #published: readonly View[] | undefined;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
  }

  /** A frozen list of the bodies, which is the same one until a body is added or removed. */
  get bodies(): readonly View[] {
    if (this.#published) return this.#published;
    const views: View[] = [];
    for (const { state, view } of this.#members.values()) if (!isBounds(state.record)) views.push(view);
    this.#published = Object.freeze(views);
    return views;
  }

  get(id: string): View | undefined {
    return this.#byId.get(id);
  }

  /** The body that an event of the newest frame names. */
  named(key: number): View {
    return (this.#members.get(key) ?? (this.#recentlyRemoved.get(key) as Member)).view;
  }

  /** Takes the edits of the newest frame. The last events of a body come with the first step after its removal. */
  apply({ bodies, removed, order, teleported, tiles }: Edits, hasStepped: boolean): void {
    if (bodies) for (const [key, fields] of bodies) this.#update(key, fields);
    if (hasStepped && this.#recentlyRemoved.size > 0) this.#recentlyRemoved.clear();
    if (tiles)
      for (const [key, cell, value] of tiles) (this.#at(key).state.record.grid as GridRecord).cells[cell] = value;
    if (teleported) for (const key of teleported) this.#at(key).state.since = this.#timeline.newest.number;
    if (removed) for (const [key, ...pose] of removed) this.#remove(key, pose);
    if (bodies) for (const [key] of bodies) this.#index(key);
    if (order) for (const key of order) this.#moveToEnd(key);
  }

  /** Removes every body where it stands. */
  clear(): void {
    for (const [key, { view }] of this.#members) this.#remove(key, [view.pos.x, view.pos.y, view.angle]);
    this.#recentlyRemoved.clear();
  }

  #at(key: number): Member {
    return this.#members.get(key) as Member;
  }

  #update(key: number, fields: Partial<BodyRecord>): void {
    const listed = this.#members.get(key);
    const member = listed ?? this.#recentlyRemoved.get(key) ?? this.#create(fields as BodyRecord);
    const { state } = member;
    Object.assign(state.record, fields);
    if (listed) return;
    state.since = this.#timeline.newest.number;
    state.fixedPose = isBounds(state.record) ? ORIGIN : undefined;
    this.#members.set(key, member);
    this.#published = undefined;
  }

  #create(record: BodyRecord): Member {
    const state: ViewState = { record, since: 0, fixedPose: undefined };
    const Kind = record.kind === 'soft' ? SoftView : record.kind === 'tiles' ? GridView : View;
    return { state, view: new Kind(state, this.#timeline) };
  }

  #remove(key: number, pose: readonly number[]): void {
    const member = this.#at(key);
    member.state.fixedPose = pose;
    if (this.#byId.get(member.view.id) === member.view) this.#byId.delete(member.view.id);
    this.#members.delete(key);
    this.#recentlyRemoved.set(key, member);
    this.#published = undefined;
  }

  /** It comes after the removals, since a removed body may have had the same id. */
  #index(key: number): void {
    const view = this.#members.get(key)?.view;
    if (view) this.#byId.set(view.id, view);
  }

  #moveToEnd(key: number): void {
    const member = this.#at(key);
    this.#members.delete(key);
    this.#members.set(key, member);
    this.#published = undefined;
  }
}
