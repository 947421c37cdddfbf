// The mouse joint: holds a body by a point and pulls it toward a target.

import { liveBody } from '../body/body.js';
import { READ_AXIS, WRITE_VECTOR } from '../core/keys.js';
import { type Axis, LiveVector } from '../core/live-vector.js';
import type { WorldState } from '../core/world-state.js';
import { Field } from '../engine/abi.js';
import { readNumbers, wasm } from '../engine/instance.js';
import { refused, refusedValue } from '../engine/refusal.js';
import { CaromError } from '../error.js';
import * as check from '../input/check.js';
import type { Drag, Vec2 } from '../types/index.js';

function dragHandle(world: WorldState, index: number, serial: number): Drag {
  const call = 'drag.target';

  function read(axis: Axis): number {
    const value = wasm.drag_target(world.live(call), index, serial, axis);
    if (!Number.isNaN(value)) return value;
    throw new CaromError('removed', `${call}: the drag has been released, or its body removed`);
  }

  function write(value: unknown): void {
    const { x, y } = check.vector(call, 'target', value);
    if (wasm.drag_set_target(world.live(call), index, serial, x, y)) return;
    // If the drag has ended, this throws the error that says so.
    read(0);
    throw refusedValue(call, 'target', { x, y });
  }

  const target = new LiveVector(
    { [READ_AXIS]: (_, axis) => read(axis), [WRITE_VECTOR]: (_, x, y) => write({ x, y }) },
    Field.Target,
  );
  return Object.freeze({
    get target(): Vec2 {
      return target;
    },
    set target(value: Vec2) {
      write(value);
    },
    release() {
      if (!world.destroyed) wasm.drag_release(world.address, index, serial);
    },
  });
}

export function startDrag(world: WorldState, body: unknown, grabPoint: unknown): Drag {
  const call = 'world.drag';
  const { x, y } = check.vector(call, 'grabPoint', grabPoint);
  const { index, id } = liveBody(call, 'body', body, world);
  const reply = wasm.drag_start(world.address, index, x, y);
  if (reply === 0) throw refused(call, { body: id, grabPoint });
  const [slot, serial] = readNumbers(reply);
  return dragHandle(world, slot, serial);
}
