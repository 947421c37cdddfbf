import type { Vec2 } from 'carom';

export const at = (x: number, y: number): Vec2 => ({ x, y });

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** The point at a distance from another, in the direction of an angle. */
export function along({ x, y }: Vec2, angle: number, distance: number): Vec2 {
  return at(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
}
