// A mirror's body, whose pose is interpolated between two keyframes.

import { READ_AXIS, WRITE_VECTOR } from '../../core/keys.js';
import { type Axis, LiveVector, type VectorSource } from '../../core/live-vector.js';
import { ANGLE } from '../../core/pose.js';
import { allowProxies, markHandle } from '../../core/proxies.js';
import { Field } from '../../engine/abi.js';
import { CaromError } from '../../error.js';
import type { Body, ShapeDef, Vec2 } from '../../types/index.js';
import type { BodyRecord } from '../protocol.js';
import type { BodyView } from '../types.js';
import type { Timeline } from './timeline.js';

const TURN = 2 * Math.PI;

/** The same direction, in (-π, π]. */
const wrap = (angle: number): number => angle + TURN * Math.floor((Math.PI - angle) / TURN);

/** What a view reads. Only the registry writes it. */
export interface ViewState {
  readonly record: BodyRecord;
  /** The number of the frame in which the body appeared or was last teleported. No earlier pose is its own. */
  since: number;
  /** The pose of a body that has none in the frames: the bounds, or one that has been removed. */
  fixedPose: readonly number[] | undefined;
}

/** A body of a mirror. It holds no pose and works one out when asked, so a frame costs nothing for each body. */
export class View implements BodyView, VectorSource {
  static {
    allowProxies(View, (value) => #state in value);
  }

  readonly #state: ViewState;
  readonly #timeline: Timeline;
  #pos: LiveVector | undefined;
  #renderPos: LiveVector | undefined;

  constructor(state: ViewState, timeline: Timeline) {
    markHandle(this);
    this.#state = state;
    this.#timeline = timeline;
  }

  #pose(component: number): number {
    const { fixedPose, record } = this.#state;
    return fixedPose ? fixedPose[component] : this.#timeline.newest.pose(record.index, component);
  }

  #renderPose(component: number): number {
    const { fixedPose, record, since } = this.#state;
    if (fixedPose) return fixedPose[component];
    const timeline = this.#timeline;
    const earlier = timeline.earlier(since);
    const start = earlier.pose(record.index, component);
    const change = timeline.later(earlier).pose(record.index, component) - start;
    if (change === 0) return start;
    return component === ANGLE ? wrap(start + timeline.blend * wrap(change)) : start + timeline.blend * change;
  }

  [READ_AXIS](field: Field, axis: Axis): number {
    return field === Field.Pos ? this.#pose(axis) : this.#renderPose(axis);
  }

  [WRITE_VECTOR](): void {
    throw new CaromError('unsupported', 'mirror: its bodies are read-only; send the worker a message');
  }

  get pos(): Vec2 {
    this.#pos ??= new LiveVector(this, Field.Pos);
    return this.#pos;
  }

  get renderPos(): Vec2 {
    this.#renderPos ??= new LiveVector(this, Field.RenderPos);
    return this.#renderPos;
  }

  get angle(): number {
    return this.#pose(ANGLE);
  }

  get renderAngle(): number {
    return this.#renderPose(ANGLE);
  }

  get id(): string {
    return this.#state.record.id;
  }

  get kind(): Body['kind'] {
    return this.#state.record.kind;
  }

  get type(): Body['type'] {
    return this.#state.record.type;
  }

  get shapes(): readonly ShapeDef[] {
    return this.#state.record.shapes;
  }

  get scale(): number {
    return this.#state.record.scale;
  }

  get data(): unknown {
    return this.#state.record.data;
  }

  get enabled(): boolean {
    return this.#state.record.enabled;
  }

  get field(): Body['field'] {
    return this.#state.record.field;
  }

  get breakImpulse(): number {
    return this.#state.record.breakImpulse;
  }

  get localCenterOfMass(): Readonly<Vec2> {
    return this.#state.record.localCenterOfMass;
  }

  // The rest are for `draw`.

  get index(): number {
    return this.#state.record.index;
  }

  get sensor(): boolean {
    return this.#state.record.sensor;
  }

  get oneWay(): boolean {
    return this.#state.record.oneWay;
  }
}
