import { World } from 'carom';
import { polar } from '../maths.js';
import type { Scene } from '../scene.js';
import { addBlock } from './kit.js';

const RADIUS = 32;
const BALLS = 5;
const STRING = 280;
const LIFTED = 2;
const LIFT_ANGLE = 0.6;

export const cradle: Scene = {
  title: "Newton's cradle",
  description: 'As many balls leave the row as strike it. Drag some aside and let go.',
  create(area) {
    const world = new World();
    const top = (area.height - STRING) / 2 - RADIUS;
    const span = 2 * RADIUS * BALLS;
    const beam = addBlock(world, (area.width - span) / 2, top - 12, span, 12);

    for (let i = 0; i < BALLS; i++) {
      const hook = { x: (area.width - span) / 2 + RADIUS * (2 * i + 1), y: top };
      const pos = polar(STRING, Math.PI / 2 + (i < LIFTED ? LIFT_ANGLE : 0), hook);
      const ball = world.add({ pos, radius: RADIUS, restitution: 1, friction: 0 });
      const limits = { min: 0, max: STRING };
      world.addJoint({ type: 'distance', a: ball, b: beam, anchorA: pos, anchorB: hook, limits });
    }

    return { world };
  },
};
