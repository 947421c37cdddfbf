import type { Body, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { toLocal } from './joint-support.js';
import { addBall, KINEMATIC, range, rotate, seededRandom, vec, weightlessWorld, ZERO } from './support.js';

const BAR = { angle: 0.5, shapes: [{ type: 'box', width: 120, height: 10, offset: vec(60, 0) }] } as const;

/** Each turns a bar about the origin from 0.5 to -0.5 rad in two steps. */
const FLIPPERS = {
  kinematic(world: World): Body {
    const bar = world.add({ ...BAR, ...KINEMATIC });
    bar.moveTo(ZERO, -0.5, 2 / 60);
    return bar;
  },
  'motor-driven'(world: World): Body {
    const bar = world.add(BAR);
    world.addJoint({ type: 'revolute', a: bar, anchor: ZERO, limits: { min: -1, max: 0 }, motor: { speed: -30 } });
    return bar;
  },
};

describe.each(Object.entries(FLIPPERS))('a %s flipper', (_, addFlipper) => {
  it('strikes a resting ball that lies between two of its poses', () => {
    const world = weightlessWorld();
    const bar = addFlipper(world);
    const ball = addBall(world, 97, 25, 6);
    for (const step of range(10)) {
      world.step();
      const { x, y } = toLocal(bar, ball.pos);
      if (x >= 0 && x <= 120) expect(-y, `height at step ${step + 1}`).toBeGreaterThanOrEqual(10);
    }
    expect(ball.vel.y).toBeLessThanOrEqual(-2000);
  });

  it.each([0, 1500, 6000])('lets none of 200 balls through that come at %i px/s', (speed) => {
    const random = seededRandom(speed + 1);
    const missed = range(200).filter(() => {
      const world = weightlessWorld();
      const bar = addFlipper(world);
      const { x, y } = rotate(vec(random(50, 95), 0), random(-0.4, 0.25));
      const ball = addBall(world, x, y - (speed / 60) * random(0, 2), 6, { vel: vec(0, speed) });
      return range(10).some(() => {
        world.step();
        const local = toLocal(bar, ball.pos);
        return local.x >= 0 && local.x <= 120 && local.y > 0;
      });
    });
    expect(missed).toEqual([]);
  });
});
