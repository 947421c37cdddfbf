/** What mechanics conserves. */

import type { Body } from 'carom';
import { length } from './support.js';

const total = (bodies: readonly Body[], term: (body: Body) => number): number =>
  bodies.reduce((sum, body) => sum + term(body), 0);

export const momentumX = (bodies: readonly Body[]): number => total(bodies, (body) => body.mass * body.vel.x);

export const kineticEnergy = (bodies: readonly Body[]): number =>
  total(bodies, (body) => (body.mass * length(body.vel) ** 2 + body.inertia * body.angularVel ** 2) / 2);
