import { World } from 'carom';
import { expect, it } from 'vitest';
import { inFreshProcess } from '../api/support.js';

it.each(['radius: 10', 'width: 20, height: 20'])(
  '5,000 bodies on one point stay in bounded memory and in bounds (%s)',
  (size) => {
    const source = `
    import { World } from 'carom';
    const world = new World({ bounds: { x: -500, y: -500, width: 1000, height: 520 } });
    for (let i = 0; i < 5000; i++) world.add({ ${size} });
    for (let i = 0; i < 12; i++) world.step();
    world.add({ radius: 1 });
    console.log(Math.max(...world.bodies.map((body) => body.pos.y)));`;
    // Their 12.5 million pairs would take 2 GB. A centre that is above the floor has not gone through it.
    expect(inFreshProcess(source, [`--wasm-max-mem-pages=${16 * 200}`])).toBeLessThan(20);
  },
);

it('a crowd that is past the budget of contacts spreads until nothing overlaps', () => {
  const world = new World({ gravity: { x: 0, y: 0 } });
  const balls = Array.from({ length: 500 }, () => world.add({ radius: 5, damping: 2 }));
  for (let i = 0; i < 900; i++) world.step();
  const points = balls.map((ball) => ({ ...ball.pos }));
  const nearest = points.map((a, i) => Math.min(...points.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
  expect(Math.min(...nearest)).toBeGreaterThan(9.5);
});

it('bodies beside such a crowd collide as ever', () => {
  const world = new World({ gravity: { x: 0, y: 0 } });
  for (let i = 0; i < 1500; i++) world.add({ radius: 5 });
  const cue = world.add({ pos: { x: 5000, y: 0 }, vel: { x: 300, y: 0 }, radius: 10, restitution: 1 });
  const ball = world.add({ pos: { x: 5050, y: 0 }, radius: 10 });
  for (let i = 0; i < 12; i++) world.step();
  expect(cue.vel.x).toBeCloseTo(0, 1);
  expect(ball.vel.x).toBeCloseTo(300, 1);
});
