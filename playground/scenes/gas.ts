import { type Body, World } from 'carom';
import { polar, seededRandom } from '../maths.js';
import type { Scene } from '../scene.js';

const SIDE = 16;
const SPACING = 28;

function kineticEnergy({ mass, vel, inertia, angularVel }: Body): number {
  return (mass * (vel.x ** 2 + vel.y ** 2) + inertia * angularVel ** 2) / 2;
}

export const gas: Scene = {
  title: 'Elastic gas',
  description:
    'Balls and boxes spread out from a corner. With restitution 1 and no friction, their energy stays level.',
  create(area) {
    const world = new World({ gravity: { x: 0, y: 0 }, bounds: area });
    const random = seededRandom();

    for (let i = 0; i < SIDE * SIDE; i++) {
      world.add({
        ...(i % 5 === 0 ? { width: 18, height: 18 } : { radius: random(5, 11) }),
        pos: { x: SPACING * (1 + (i % SIDE)), y: SPACING * (1 + Math.floor(i / SIDE)) },
        vel: polar(180, random(0, 2 * Math.PI)),
        restitution: 1,
        friction: 0,
      });
    }

    const energy = () => world.bodies.reduce((sum, body) => sum + kineticEnergy(body), 0);
    const initial = energy();
    return { world, plot: { label: 'Energy', unit: '%', value: () => (100 * energy()) / initial } };
  },
};
