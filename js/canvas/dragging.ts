// Turns pointer events into mouse joints, one for each pointer.

import { invalid } from '../error.js';
import type { Body, Unsubscribe, Vec2, World } from '../index.js';
import type { Host } from '../types/host.js';
import { toWorld } from './pointer.js';

/** By how many CSS pixels a press may miss a body, so that a rope or a small ball can be caught. */
const MOUSE_REACH = 6;
const TOUCH_REACH = 18;

/** A body in the grip of one pointer. */
interface Grip {
  /** Where the pointer is on the canvas. */
  offset: Vec2;
  release(): void;
}

const offsetOf = ({ offsetX, offsetY }: PointerEvent): Vec2 => ({ x: offsetX, y: offsetY });

/**
 * Lets the mouse, a pen and any number of fingers drag the world's dynamic bodies, until the returned function is
 * called. Pointers are mapped through the canvas's CSS size and `object-fit`, and the transform with which `draw` last
 * showed this world on it; if it never has, through the present transform of its 2D context. Touching the canvas does
 * not scroll the page.
 */
export function enableDragging(canvas: Host<'HTMLCanvasElement'>, world: World): Unsubscribe {
  if (!canvas?.style) throw invalid('enableDragging', 'canvas', 'a canvas element', canvas);
  if (!world?.drag) throw invalid('enableDragging', 'world', 'a World', world);
  const grips = new Map<number, Grip>();
  const listening = new AbortController();
  const { signal } = listening;

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    lift(event);
    const grip = grab(canvas, world, offsetOf(event), event.pointerType === 'touch' ? TOUCH_REACH : MOUSE_REACH);
    if (!grip) return;
    grips.set(event.pointerId, grip);
    // An event that a script made up has no real pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    const grip = grips.get(event.pointerId);
    if (grip) grip.offset = offsetOf(event);
  }

  function lift({ pointerId }: PointerEvent): void {
    grips.get(pointerId)?.release();
    grips.delete(pointerId);
  }

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    canvas.addEventListener(type, lift, { signal });
  }
  const { touchAction } = canvas.style;
  canvas.style.touchAction = 'none';

  return () => {
    if (signal.aborted) return;
    listening.abort();
    canvas.style.touchAction = touchAction;
    for (const grip of grips.values()) grip.release();
  };
}

function grab(canvas: HTMLCanvasElement, world: World, offset: Vec2, cssReach: number): Grip | undefined {
  const point = toWorld(canvas, world, offset);
  const beside = toWorld(canvas, world, { x: offset.x + cssReach, y: offset.y });
  if (!point || !beside) return undefined;
  const reach = Math.hypot(beside.x - point.x, beside.y - point.y);
  const body = nearestBody(world, point, reach);
  if (!body) return undefined;

  // A small body that is held by a point outside itself would whirl about it.
  const drag = world.drag(body, body.radius < reach ? body.centerOfMass : point);
  // The target is set for every step, because the view may move under a pointer that is still.
  const stopAiming = world.on('beforeStep', () => {
    const target = toWorld(canvas, world, grip.offset);
    if (target && !body.removed) drag.target = target;
  });
  const grip: Grip = {
    offset,
    release() {
      stopAiming();
      drag.release();
    },
  };
  return grip;
}

function nearestBody(world: World, point: Vec2, reach: number): Body | undefined {
  for (const share of [0, 0.25, 0.5, 1]) {
    const near =
      share === 0 ? world.queryPoint(point) : world.queryShape({ type: 'circle', radius: share * reach }, point);
    const body = near.find(({ type }) => type === 'dynamic');
    if (body) return body;
  }
  return undefined;
}
