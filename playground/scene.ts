import type { Rect, Vec2, World } from 'carom';

/** An entry of the scene list. To add one, write a file in scenes/ and list it in scenes/index.ts. */
export interface Scene {
  title: string;
  description: string;
  /** `area` is the part of the world that is shown. It starts at (0, 0), and is wide or tall to suit the screen. */
  create(area: Rect): Demo;
}

/** A running scene. The playground steps and draws its world, lets its bodies be dragged, and finally destroys it. */
export interface Demo {
  world: World;
  /** Draws behind the bodies, in world coordinates. */
  draw?(context: CanvasRenderingContext2D): void;
  /** Figures to show, by label. */
  readouts?(): Record<string, number>;
  /** A figure to plot over time. */
  plot?: { label: string; unit: string; value(): number };
  /** The point of the world to keep in the middle of the stage. Without it, the stage shows the scene's area. */
  focus?(): Vec2;
  /** Brings up the pedals, and is told -1, 0 or 1 whenever they or the arrow keys change. */
  onDrive?(direction: number): void;
  /** A click or a tap, but not a drag. */
  onPress?(point: Vec2): void;
  onPointerMove?(point: Vec2): void;
  /** Frees anything beside the world. */
  destroy?(): void;
}
