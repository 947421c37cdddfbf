// What mechanics conserves.

import { cross, minus, ORIGIN, plus, scaled, sum } from './geometry.mjs';

const { hypot, max, min } = Math;

export const speedOf = ({ vel }) => hypot(vel.x, vel.y);
export const kinetic = (body) => (body.mass * speedOf(body) ** 2 + body.inertia * body.angularVel ** 2) / 2;
export const massOf = (bodies) => sum(bodies, (body) => body.mass);

const weighted = (bodies, key) => bodies.reduce((all, body) => plus(all, scaled(body[key], body.mass)), ORIGIN);

export const momentumOf = (bodies) => weighted(bodies, 'vel');
export const centreOf = (bodies) => scaled(weighted(bodies, 'centerOfMass'), 1 / massOf(bodies));

/** The terms of the angular momentum about the common centre of mass: an orbit and a spin for each body. */
export function angularMomenta(bodies) {
  const [centre, drift] = [centreOf(bodies), scaled(momentumOf(bodies), 1 / massOf(bodies))];
  return bodies.flatMap((body) => [
    body.mass * cross(minus(body.centerOfMass, centre), minus(body.vel, drift)),
    body.inertia * body.angularVel,
  ]);
}

/** Kinetic energy, and that of height above the bottom of the room. */
export function energyOf({ bodies, gravity, outline }) {
  const bottom = max(...outline.map(({ y }) => y));
  return sum(bodies, (body) => kinetic(body) + body.mass * gravity * (bottom - body.centerOfMass.y));
}

/**
 * Returns a function to call after every step, which returns a text if energy has risen by more than a `share`, plus
 * what raises everything by `lift` and moves it at `speed`. A squeezed contact holds energy for a moment, so the mark
 * is the lowest level that it has stayed under for `memory` steps.
 */
export function watchEnergy(scene, { share, lift, speed, memory = 10 }, first = energyOf(scene)) {
  const slack = massOf(scene.bodies) * (lift * scene.gravity + speed ** 2 / 2);
  let mark = first;
  let recent = [mark];
  return () => {
    // Under a wall the energy of height is negative, and shares of it mean nothing.
    if (mark < 0) return;
    const energy = energyOf(scene);
    if (!(energy <= (1 + share) * mark + slack))
      return `energy rose to ${(energy / mark).toFixed(3)} times what it was`;
    recent = [...recent, energy].slice(-memory);
    mark = min(mark, max(...recent));
  };
}
