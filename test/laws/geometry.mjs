// Vectors and outlines in doubles, so that the engine is not its own judge.

const { cos, hypot, max, min, sin } = Math;

export const at = (x, y) => ({ x, y });
export const plus = (a, b) => at(a.x + b.x, a.y + b.y);
export const minus = (a, b) => at(a.x - b.x, a.y - b.y);
export const cross = (a, b) => a.x * b.y - a.y * b.x;
export const scaled = (a, factor) => at(a.x * factor, a.y * factor);
export const polar = (radius, angle) => at(radius * cos(angle), radius * sin(angle));
export const distance = (a, b) => hypot(a.x - b.x, a.y - b.y);
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const sum = (list, term) => list.reduce((total, item) => total + term(item), 0);
export const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
export const ORIGIN = at(0, 0);

/** How far a point is outside an outline; negative inside. */
export function beyond({ x, y }, outline) {
  let [nearest, inside] = [Infinity, false];
  for (const [a, b] of edgesOf(outline)) {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = max(0, min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)));
    nearest = min(nearest, hypot(x - a.x - along * dx, y - a.y - along * dy));
    if (a.y > y !== b.y > y && x < a.x + (dx * (y - a.y)) / dy) inside = !inside;
  }
  return inside ? -nearest : nearest;
}
