// Figures that quality scenes share.

import { jointGaps } from './checks.mjs';
import { massOf } from './geometry.mjs';
import { largest, sum } from './stats.mjs';

/** @import { Rig } from './rig.mjs' */
/** @import { Body } from './types.mjs' */

/**
 * The greatest value that is read after any of the next steps.
 * @type {(run: Rig, steps: number, read: () => number) => number}
 */
export const worstOver = (run, steps, read) => Math.max(...Array.from({ length: steps }, () => (run.step(), read())));

/**
 * How far the dynamic body that has moved furthest is from where it started.
 * @type {(run: Rig) => number}
 */
export const furthestMove = (run) => largest(run.dynamic.map((i) => run.moved(i)));

/**
 * The gaps of all joints together.
 * @type {(run: Rig) => number}
 */
export const totalGap = (run) => sum(jointGaps(run));

/**
 * The momentum along x of the dynamic bodies.
 * @type {(run: Rig, velocities?: { vx: number }[]) => number}
 */
export const momentumX = (run, velocities = run.velocities()) => sum(run.dynamic.map((i) => massOf(run.scene.bodies[i]) * velocities[i].vx));

/**
 * The moment of inertia of a body that is one centred circle or box.
 * @type {(body: Body) => number}
 */
export function inertiaOf(body) {
  const [shape] = body.shapes;
  if (shape.type === 'circle') return (massOf(body) * shape.r ** 2) / 2;
  if (shape.type === 'box') return (massOf(body) * (shape.hx ** 2 + shape.hy ** 2)) / 3;
  throw new Error(`no inertia for a ${shape.type}`);
}

/**
 * The kinetic energy of such bodies, and that of their height above y = 0.
 * @type {(run: Rig) => number}
 */
export function energy(run) {
  const velocities = run.velocities();
  return sum(
    run.dynamic.map((i) => {
      const [body, { vx, vy, w }] = [run.scene.bodies[i], velocities[i]];
      return massOf(body) * ((vx ** 2 + vy ** 2) / 2 - run.scene.gravity * run.pose(i).y) + (inertiaOf(body) * w ** 2) / 2;
    }),
  );
}
