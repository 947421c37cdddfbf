import type { Rect, Vec2, World } from 'carom';

/** An entry of the scene list. To add one, write a file in scenes/ and list it in scenes/index.ts. */
export interface Scene {
  title: string;
  description: string;
  /** `area` is the part of the world that is shown. It starts at (0, 0), and is wide or tall to suit the screen. */
  create(area: Rect): Demo;
}

/** A running scene. The playground steps, draws and finally destroys its world. */
export interface Demo {
  world: World;
  /** Draws behind the bodies, in world coordinates. */
  draw?(context: CanvasRenderingContext2D): void;
  /** Figures to show, by label. */
  readouts?(): Record<string, number>;
  /** A figure to plot over time. */
  plot?: { label: string; unit: string; value(): number };
  onPress?(point: Vec2): void;
  onPointerMove?(point: Vec2): void;
  /** Frees anything beside the world. */
  destroy?(): void;
}
