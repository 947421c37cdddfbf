// Soft bodies for a scene, and what must hold of their outlines.

import { at, beyond, cross, edgesOf, minus, polar, sum, times } from './geometry.mjs';

const { abs, max, PI } = Math;

/** Each fits in a circle of radius `0.75 * size`. */
const OUTLINES = {
  blob: (_, size) => ({ radius: size / 2 }),
  block: (random, size) => ({ width: size, height: size * random.range(0.5, 1) }),
  slab: (_, size) => ({ width: 1.4 * size, height: 0.3 * size }),
  polygon(random, size) {
    const corners = random.integer(3, 7);
    return { vertices: times(corners, (i) => polar(0.6 * size, (2 * PI * i) / corners)) };
  },
  star: (_, size) => ({ vertices: times(10, (i) => polar(size * (i % 2 ? 0.38 : 0.65), (PI * i) / 5)) }),
  ell: (_, size) => ({
    vertices: [at(-5, -5), at(-1, -5), at(-1, 1), at(5, 1), at(5, 5), at(-5, 5)].map(({ x, y }) =>
      at((x * size) / 10, (y * size) / 10),
    ),
  }),
};

/** A soft body that is firm enough to keep its area under the weight of a few others. */
export const anyJelly = (random, size) => ({
  ...random.pick(Object.values(OUTLINES))(random, size),
  stiffness: random.range(0.1, 1),
  pressure: random.pick([0.6, 0.8, 0.8, 1]),
  points: random.pick([10, 16, 24, 24, 24, 48]),
  friction: random.pick([0, 0.2, 0.5, 0.5, 1]),
});

export const areaOf = (outline) =>
  sum(edgesOf(outline), ([a, b]) => cross(minus(a, outline[0]), minus(b, outline[0]))) / 2;

/** Whether the ends of each segment lie more than `depth` to either side of the other's line. */
function doCross(first, second, depth) {
  const straddles = ([a, b], ends) => {
    const [c, d] = ends.map((end) => cross(minus(b, a), minus(end, a)) / Math.hypot(b.x - a.x, b.y - a.y));
    return c * d < 0 && abs(c) > depth && abs(d) > depth;
  };
  return straddles(first, second) && straddles(second, first);
}

const anyCross = (first, second, depth) =>
  edgesOf(first).some((edge) => edgesOf(second).some((other) => doCross(edge, other, depth)));

const isLoaded = (jelly, jellies) =>
  jelly.contacts().some(({ b }) => b.type === 'dynamic' && !jellies.includes(b) && b.mass > 4 * jelly.mass);

/**
 * Returns a text unless each outline is simple, clear of the others to 1 px, and within 10% of its area at rest. One that
 * still bears a heavy body may have less.
 */
export function findDamage(jellies, restAreas) {
  const outlines = jellies.map((jelly) => jelly.outline());
  for (const [i, outline] of outlines.entries()) {
    const share = areaOf(outline) / restAreas[i];
    if (!(abs(share - 1) <= 0.1 || (share < 1 && isLoaded(jellies[i], jellies))))
      return `soft body ${i} has ${share.toFixed(2)} of its area`;
    if (anyCross(outline, outline, 0.1)) return `soft body ${i} crosses itself`;
    for (const [j, other] of outlines.entries()) {
      if (i === j) continue;
      const depth = -Math.min(...outline.map((point) => beyond(point, other)));
      if (depth > 1 || anyCross(outline, other, 1)) return `soft body ${i} is ${max(depth, 0).toFixed(1)} px in ${j}`;
    }
  }
}

/** Returns a text if a point of an outline is over 1 px outside the room. */
export function findEscape(jellies, room) {
  const index = jellies.findIndex((jelly) => jelly.outline().some((point) => !(beyond(point, room) <= 1)));
  if (index >= 0) return `soft body ${index} is in the wall`;
}
