import type { Rect, Vec2, World } from 'carom';
import type { DrawOptions } from 'carom/canvas';

/** An entry of the scene list. To add one, write a file in scenes/ or a folder in games/, and list it in scenes/index.ts. */
export interface Scene {
  title: string;
  description: string;
  /** The folder of games/ whose files are shown beside the stage. */
  source?: string;
  /** For a scene whose area has a size of its own. `tall` tells whether the window is. */
  size?(tall: boolean): { width: number; height: number };
  /** `area` is the part of the world that is shown. It starts at (0, 0), and is wide or tall to suit the screen. */
  create(area: Rect): Demo | Promise<Demo>;
}

/** A running scene. */
export type Demo = WorldDemo | SelfRunningDemo;

/** The playground steps and draws its world, lets its bodies be dragged, and finally destroys it. */
export interface WorldDemo extends Features {
  world: World;
  /** Says that `draw` shows the bodies too, as a game does. */
  drawsBodies?: boolean;
  /** Whether a pointer can drag the bodies. Default: unless it `drawsBodies`. */
  draggable?: boolean;
  /** Where `draw` puts the world, if it moves it, so that the overlays can follow. */
  view?: DOMMatrix;
}

/** Its worlds are its own business: they may be several, or in a worker, or in a React component. */
export interface SelfRunningDemo extends Features {
  world?: undefined;
  /** Is shown over the stage, at its size. */
  element?: HTMLElement;
  /** Called on every frame but those of a pause. */
  advance?(seconds: number): void;
  /** For a demo with a clock of its own. Called at the start too. */
  setPaused?(paused: boolean): void;
  /** Takes one step. Without it, the Step button is disabled. */
  step?(): void;
}

interface Features {
  /** Called on every frame, in world coordinates. It draws behind the bodies. `shown` is what the stage shows. */
  draw?(context: CanvasRenderingContext2D, options: DrawOptions, shown: Rect): void;
  /** Figures to show, by label. */
  readouts?(): Record<string, number | string>;
  /** A figure to plot over time. */
  plot?: { label: string; unit: string; value(): number };
  /** The point of the world to keep in the middle of the stage. Without it, the stage shows the scene's area. */
  focus?(): Vec2;
  buttons?: Button[];
  settings?: Setting[];
  /** A click or a tap, but not a drag. */
  onPress?(point: Vec2): void;
  onPointerDown?(point: Vec2): void;
  onPointerMove?(point: Vec2): void;
  onPointerUp?(point: Vec2): void;
  /** Frees anything beside `world`. */
  destroy?(): void;
}

/** An input that can be held: on the screen, on the keyboard and on a gamepad. */
export interface Button {
  label: string;
  /** What the screen shows. Default: the label. */
  symbol?: string;
  /** Tells one player's buttons from another's. */
  colour?: string;
  /** As in `KeyboardEvent.code`. P, N and R are the playground's own. */
  keys: string[];
  /** How far a gamepad holds it down, from 0 to 1. */
  gamepad?(pad: Gamepad): number;
  /** `amount` is 0 when it is let go, and 1 when it is fully down. */
  onChange(amount: number): void;
}

/** A slider or a checkbox beside the stage. What the user has set outlasts a reset. */
export type Setting = Slider | Toggle;

export interface Slider {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  unit?: string;
  onChange(value: number): void;
}

export interface Toggle {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}
