// The handle on a soft body: a body whose outline changes with every step.

import { BodyHandle } from '../../body/body.js';
import { ADDRESS, DEFINE } from '../../core/keys.js';
import { readReply, wasm } from '../../engine/instance.js';
import { fixAtCreation } from '../../input/refused-writes.js';
import type { SoftBody, Vec2 } from '../../types/index.js';

/** A handle on a soft body. The engine itself refuses the writes that mean nothing to one. */
export class SoftBodyHandle extends BodyHandle implements SoftBody {
  static {
    BodyHandle[DEFINE](SoftBodyHandle);
    fixAtCreation(SoftBodyHandle.prototype, 'body', ['stiffness', 'pressure']);
  }

  override get kind(): 'soft' {
    return 'soft';
  }

  outline(): Vec2[] {
    return readOutline(wasm.soft_body_outline(this[ADDRESS]('body.outline'), this.index, 0));
  }

  renderOutline(): Vec2[] {
    return readOutline(wasm.soft_body_outline(this[ADDRESS]('body.renderOutline'), this.index, 1));
  }
}

function readOutline(reply: number): Vec2[] {
  return readReply(reply, 2, (memory, at) => ({ x: memory[at], y: memory[at + 1] }));
}
