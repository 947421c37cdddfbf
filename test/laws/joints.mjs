// Ways to join two bodies. Each returns the definition of a joint that starts unstrained.

import { distance, plus, polar, scaled } from './geometry.mjs';

const between = (a, b) => scaled(plus(a.pos, b.pos), 0.5);

const hinge = (a, b) => ({ type: 'revolute', anchor: between(a, b) });
const weld = (a, b) => ({ type: 'weld', anchor: between(a, b) });
const rod = (a, b) => ({ type: 'distance', anchorA: a.pos, anchorB: b.pos });
const tether = (a, b) => ({ ...rod(a, b), limits: { min: 0, max: 1.2 * distance(a.pos, b.pos) } });

const limited = (join, reach) => (a, b, random) => ({
  ...join(a, b, random),
  limits: { min: -random.range(0, reach), max: random.range(0, reach) },
});
const sliding = (type) =>
  limited((a, b, random) => ({ type, anchor: between(a, b), axis: polar(1, random.angle()) }), 30);
const [slider, wheel] = [sliding('prismatic'), sliding('wheel')];

const sprung = (join) => (a, b, random) => ({
  ...join(a, b, random),
  spring: { frequency: random.logRange(0.5, 8), dampingRatio: random.pick([0, 0.2, 1]) },
});
const driven = (join, top) => (a, b, random) => ({ ...join(a, b, random), motor: { speed: random.range(-top, top) } });

export const PLAIN_JOINTS = [hinge, weld, rod];
/** Those that neither store energy nor add any. */
export const RIGID_JOINTS = [...PLAIN_JOINTS, limited(hinge, 1), tether, slider, wheel];
export const SPRUNG_JOINTS = [hinge, weld, rod, slider, wheel].map(sprung);
export const DRIVEN_JOINTS = [driven(hinge, 10), driven(limited(hinge, 1), 10), driven(slider, 200), driven(wheel, 10)];
