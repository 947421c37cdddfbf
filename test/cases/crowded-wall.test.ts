import type { Body } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBox, createWorld, range, rotate, run, STATIC, seededRandom, vec } from './support.js';

describe('a heap of balls against a thin wall', () => {
  it.each([0.1, 0.6, 1])('is not driven through it by a minute of bullets with restitution %d', (restitution) => {
    const world = createWorld({ bounds: { x: 0, y: 0, width: 800, height: 400 } });
    addBox(world, 600, 200, 2, 400, STATIC);
    const random = seededRandom(7);
    const heap = range(120).map((i) =>
      addBall(world, 594 - 10 * (i % 12), 395 - 10 * Math.floor(i / 12), 4.5, { rollingResistance: 0.3 }),
    );
    const bullets: Body[] = [];
    run(world, 3600, (step) => {
      const through = [...heap, ...bullets].filter((ball) => ball.pos.x > 600);
      expect(through.length, `balls behind the wall at step ${step}`).toBe(0);
      if (step % 6 !== 0) return;
      const vel = rotate(vec(6000, 0), random(0.1, 0.19));
      if (bullets.push(addBall(world, 40, 300, 4, { vel, restitution, bullet: true })) > 80) bullets.shift()?.remove();
    });
  });
});
