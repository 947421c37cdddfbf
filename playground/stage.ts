import type { Rect, Vec2 } from 'carom';
import { type DrawOptions, draw } from 'carom/canvas';
import { freshContext } from './dom.js';
import type { Demo } from './scene.js';

const WIDE: Rect = { x: 0, y: 0, width: 1100, height: 600 };
const TALL: Rect = { x: 0, y: 0, width: 720, height: 900 };

/** The canvas that shows a scene, and the area of the world that it covers. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  area = WIDE;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
  }

  /** Takes the shape that suits the window. */
  fit(): void {
    this.area = innerWidth < innerHeight ? TALL : WIDE;
    this.canvas.style.setProperty('--aspect', String(this.area.width / this.area.height));
  }

  toWorld({ offsetX, offsetY }: PointerEvent): Vec2 {
    const scale = this.area.width / this.canvas.clientWidth;
    return { x: offsetX * scale, y: offsetY * scale };
  }

  render(demo: Demo, options?: DrawOptions): void {
    const context = freshContext(this.canvas, this.area.width, this.area.height);
    context.save();
    demo.draw?.(context);
    context.restore();
    draw(context, demo.world, options);
  }
}
