// Fills borders with simple polygons, by the even-odd rule as Tiled does.

import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import type { Vec2 } from '../../types/index.js';
import type { Borders } from './borders.js';

/** Half-edges 3t to 3t + 2 go round triangle t. Each starts at its entry in `triangles`; `halfedges` has its twin. */
type Mesh = Pick<Delaunator<ArrayLike<number>>, 'triangles' | 'halfedges'>;

const triangleOf = (edge: number): number => Math.floor(edge / 3);
const next = (edge: number): number => 3 * triangleOf(edge) + ((edge + 1) % 3);

/** Which triangles lie behind an odd number of borders. */
function insideOf({ halfedges }: Mesh, isBorder: (edge: number) => boolean): boolean[] {
  const inside: boolean[] = Array(halfedges.length / 3);
  const queue = [triangleOf(halfedges.indexOf(-1))];
  inside[queue[0]] = false;
  for (const triangle of queue) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const neighbour = triangleOf(halfedges[edge]);
      if (neighbour < 0 || inside[neighbour] !== undefined) continue;
      inside[neighbour] = inside[triangle] !== isBorder(edge);
      queue.push(neighbour);
    }
  }
  return inside;
}

/**
 * The corners of a polygon that grows from one triangle, and takes from `free` each neighbour that brings a new corner.
 * It so never meets itself.
 */
function grow({ triangles, halfedges }: Mesh, first: number, free: boolean[]): number[] {
  const ahead = [2, 1, 0].map((side) => 3 * first + side);
  const taken = new Set(ahead.map((edge) => triangles[edge]));
  const outline: number[] = [];
  free[first] = false;
  for (let edge = ahead.pop(); edge !== undefined; edge = ahead.pop()) {
    const twin = halfedges[edge];
    const far = next(next(twin));
    if (free[triangleOf(twin)] && !taken.has(triangles[far])) {
      free[triangleOf(twin)] = false;
      taken.add(triangles[far]);
      ahead.push(far, next(twin));
    } else {
      outline.push(triangles[edge]);
    }
  }
  return outline;
}

/** Nothing if borders cross. The corners are within `reach` of the origin on each axis. */
export function fill({ corners, edges }: Borders, reach: number): Vec2[][] | undefined {
  // A frame keeps the borders off the hull, and so gives a triangle that is known to be outside.
  const frame = [-2, -2, 2, -2, 2, 2, -2, 2].map((side) => side * reach);
  const used = [...new Set(edges.flat())];
  const indices = new Map(used.map((corner, i) => [corner, i]));
  const mesh = new Delaunator([...used.flatMap((corner) => [corners[corner].x, corners[corner].y]), ...frame]);
  const constraints = new Constrainautor(mesh);
  try {
    for (const edge of edges) {
      const [from = 0, to = 0] = edge.map((corner) => indices.get(corner));
      constraints.constrainOne(from, to);
    }
  } catch {
    return undefined;
  }
  const free = insideOf(mesh, (edge) => constraints.isConstrained(edge));
  const polygons: Vec2[][] = [];
  for (let triangle = 0; triangle < free.length; triangle++) {
    if (free[triangle]) polygons.push(grow(mesh, triangle, free).map((i) => corners[used[i]]));
  }
  return polygons;
}
