import type { Demo } from './scene.js';
import type { Stage } from './stage.js';

/** In CSS pixels. A pointer that travels further between down and up has dragged, not pressed. */
const PRESS_TRAVEL = 8;

/** Tells the present demo what pointers do on the stage, in world coordinates. */
export function forwardPointer(stage: Stage, demo: () => Demo | undefined): void {
  const { canvas } = stage;
  let pressedAt = { x: 0, y: 0 };

  canvas.addEventListener('pointerdown', (event) => {
    pressedAt = { x: event.x, y: event.y };
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    demo()?.onPointerDown?.(stage.toWorld(event));
  });
  canvas.addEventListener('pointermove', (event) => demo()?.onPointerMove?.(stage.toWorld(event)));
  canvas.addEventListener('pointerup', (event) => demo()?.onPointerUp?.(stage.toWorld(event)));
  canvas.addEventListener('click', (event) => {
    const travel = Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y);
    if (travel < PRESS_TRAVEL) demo()?.onPress?.(stage.toWorld(event));
  });
}
