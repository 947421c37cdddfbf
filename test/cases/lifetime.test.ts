import { describe, expect, it } from 'vitest';
import { addBall, addFloor, createWorld, errorFrom, expectNear, range, run, vec, weightlessWorld } from './support.js';

describe('removal', () => {
  it('a stale handle cannot reach the body that took its place', () => {
    const world = weightlessWorld();
    const stale = addBall(world, 1, 2, 10);
    stale.remove();
    const fresh = addBall(world, 10, 20, 10);
    expect(stale.removed).toBe(true);
    expect({ ...stale.pos }).toEqual(vec(1, 2));
    expect(errorFrom(() => Object.assign(stale, { pos: vec(5, 5) })).code).toBe('removed');
    expect(errorFrom(() => Object.assign(stale.pos, { x: 5 })).code).toBe('removed');
    expect(errorFrom(() => stale.applyImpulse(vec(5, 5))).code).toBe('removed');
    stale.remove();
    world.step();
    expect(fresh.removed).toBe(false);
    expect({ ...fresh.pos }).toEqual(vec(10, 20));
    world.destroy();
    world.destroy();
    fresh.remove();
    expect(errorFrom(() => world.step()).code).toBe('destroyed');
  });

  it('a loop over the bodies may remove each', () => {
    const world = createWorld();
    for (const i of range(100)) addBall(world, 30 * i, 0, 10);
    for (const body of world.bodies) body.remove();
    expect(world.bodies.length).toBe(0);
  });
});

describe('bad input', () => {
  function fallingBall() {
    const world = createWorld();
    addFloor(world);
    return { world, ball: addBall(world, 0, 100, 10) };
  }

  it('throws at once, names the argument and changes nothing', () => {
    const { world, ball } = fallingBall();
    const expectRefusal = (name: string, action: () => unknown, code = 'invalid-argument') => {
      const error = errorFrom(action);
      expect(error.code).toBe(code);
      expect(error.message.toLowerCase()).toContain(name);
    };
    for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, undefined] as number[]) {
      for (const vector of [vec(bad, 1), vec(1, bad)]) {
        expectRefusal('force', () => ball.applyForce(vector));
        for (const name of ['vel', 'pos']) {
          expectRefusal(name, () => Object.assign(ball, { [name]: vector }));
          expectRefusal(name, () => world.add({ radius: 10, [name]: vector }));
        }
      }
      expectRefusal('vel', () => Object.assign(ball.vel, { x: bad }));
      expectRefusal('pos', () => Object.assign(ball.pos, { y: bad }));
    }
    for (const size of [0, -5]) {
      expectRefusal('radius', () => world.add({ radius: size }));
      expectRefusal('width', () => world.add({ width: size, height: 10 }));
      expectRefusal('height', () => world.add({ width: 10, height: size }));
    }
    const misspelt = { radius: 10, restitusion: 1 };
    expectRefusal('restitusion', () => world.add(misspelt), 'unknown-option');

    const untouched = fallingBall();
    run(world, 120);
    run(untouched.world, 120);
    expect(world.hash()).toBe(untouched.world.hash());
    expect([...world.readPoses()]).toEqual([...untouched.world.readPoses()]);
    expectNear(ball.pos.y, 490, 0.5, 'y');
  });
});
