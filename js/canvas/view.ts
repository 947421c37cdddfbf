// The camera: the transform from the world to the canvas.

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** How the world maps to the canvas: the context's transform, as plain numbers, and the canvas's size. */
export interface View extends Pick<DOMMatrixReadOnly, 'a' | 'b' | 'c' | 'd' | 'e' | 'f'> {
  readonly width: number;
  readonly height: number;
  /** The most canvas pixels that a world unit covers in any direction. */
  readonly zoom: number;
  /** Whether circles stay circles. */
  readonly conformal: boolean;
}

export function viewOf(context: Context): View {
  const { a, b, c, d, e, f } = context.getTransform();
  const { width, height } = context.canvas;
  // The sum and the difference of these two are the transform's singular values.
  const turned = Math.hypot(a + d, b - c) / 2;
  const mirrored = Math.hypot(a - d, b + c) / 2;
  const zoom = turned + mirrored;
  return { a, b, c, d, e, f, width, height, zoom, conformal: Math.min(turned, mirrored) < 0.01 * zoom };
}
