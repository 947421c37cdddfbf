// A mirror's soft body, whose outline is interpolated like a pose.

import { allowProxies } from '../../core/proxies.js';
import type { Vec2 } from '../../types/index.js';
import type { Keyframe } from './keyframe.js';
import type { Timeline } from './timeline.js';
import { View, type ViewState } from './view.js';

export class SoftView extends View {
  static {
    allowProxies(SoftView, (value) => #state in value);
  }

  readonly #state: ViewState;
  readonly #timeline: Timeline;

  constructor(state: ViewState, timeline: Timeline) {
    super(state, timeline);
    this.#state = state;
    this.#timeline = timeline;
  }

  outline(): Vec2[] {
    const { newest } = this.#timeline;
    return this.#between(newest, newest);
  }

  /** For `draw`. */
  renderOutline(): Vec2[] {
    const earlier = this.#timeline.earlier(this.#state.since);
    return this.#between(earlier, this.#timeline.later(earlier));
  }

  #between(earlier: Keyframe, later: Keyframe): Vec2[] {
    if (this.#state.fixedPose) return [];
    const [from, to] = [earlier.outline(this.index), later.outline(this.index)];
    const mix = (at: number) => from[at] + this.#timeline.blend * (to[at] - from[at]);
    return Array.from({ length: from.length / 2 }, (_, i) => ({ x: mix(2 * i), y: mix(2 * i + 1) }));
  }
}
