// The public types of points, areas and cells.

/** A point or a direction, in pixels. y points down. Any object with these keys will do as an argument. */
export interface Vec2 {
  /** Rightward. */
  x: number;
  /** Downward. */
  y: number;
}

/** An upright rectangle. Any object with these keys will do as an argument. */
export interface Rect {
  /** The left edge. */
  x: number;
  /** The top edge. */
  y: number;
  /** From the left edge to the right. */
  width: number;
  /** From the top edge to the bottom. */
  height: number;
}

/** A circle. Any object with these keys will do as an argument. */
export interface Circle {
  /** The centre's x. */
  x: number;
  /** The centre's y. */
  y: number;
  /** From the centre to the edge. */
  radius: number;
}

/** A rectangle whose size is spelled either `width` and `height` or `w` and `h`. */
export type RectLike = Rect | { x: number; y: number; w: number; h: number };

/** A circle whose size is spelled either `radius` or `r`. */
export type CircleLike = Circle | { x: number; y: number; r: number };

/** How two shapes overlap. */
export interface Collision {
  /** The unit direction in which they come apart soonest. */
  normal: Vec2;
  /** How far one must move along the normal until they only touch. */
  depth: number;
}

/** One cell of a tile grid. */
export interface Tile {
  /** From 0 at the left. */
  column: number;
  /** From 0 at the top. */
  row: number;
  /** What the cell holds. */
  value: number;
}
