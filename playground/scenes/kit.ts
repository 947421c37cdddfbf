/** Small helpers that several scenes use. */

import type { Vec2, World } from 'carom';

/** Gives numbers from `min` up to `max`, the same ones after every reset. */
export function seededRandom(): (min: number, max: number) => number {
  let state = 1;
  return (min, max) => {
    state = (state * 48271) % 2147483647;
    return min + (state / 2147483647) * (max - min);
  };
}

export function polar(length: number, angle: number): Vec2 {
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

/** Corners at even angles, whose distances from the centre take turns from `radii`. */
export function star(corners: number, ...radii: number[]): Vec2[] {
  return Array.from({ length: corners }, (_, i) => polar(radii[i % radii.length], (2 * Math.PI * i) / corners));
}

/** Throws the dynamic bodies near a point up and away from it. */
export function blast(world: World, centre: Vec2, speed: number): void {
  const radius = 120;
  for (const body of world.queryShape({ type: 'circle', radius }, centre)) {
    if (body.type !== 'dynamic') continue;
    const x = (body.pos.x - centre.x) / radius;
    const y = (body.pos.y - centre.y) / radius - 1;
    body.applyImpulse({ x: x * speed * body.mass, y: y * speed * body.mass });
  }
}
