import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addStack,
  at,
  createWorld,
  DT,
  distance,
  expectNear,
  expectVec,
  GRAVITY,
  range,
  run,
  vec,
  weightlessWorld,
} from './support.js';

describe('the fixed-step loop', () => {
  it('gives the same simulation at every frame rate', () => {
    const states = [30, 60, 120, 144, 240].map((rate) => {
      const world = createWorld();
      addFloor(world, { restitution: 0.6 });
      const ball = addBall(world, 0, 100, 10, { restitution: 0.6, vel: vec(200, 0) });
      const history: unknown[] = [];
      world.on('afterStep', () => history.push([world.hash(), { ...ball.pos }, { ...ball.vel }, ball.angle]));
      const steps = range(2 * rate).reduce((sum) => sum + world.update(1 / rate), 0);
      expectNear(steps, 120, 1, `steps at ${rate} Hz`);
      expect(world.stepCount).toBe(steps);
      return at(history, 99);
    });
    for (const state of states.slice(1)) expect(state).toEqual(states[0]);
  });

  it.each([
    { rate: 144, travel: 2.083 },
    { rate: 59.94, travel: 5.005 },
  ])('draws even motion at $rate Hz, and a teleport at once', ({ rate, travel }) => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 10, { vel: vec(300, 0) });
    for (const frame of range(1000)) {
      const before = ball.renderPos.x;
      world.update(1 / rate);
      if (frame >= 5) expectNear(ball.renderPos.x - before, travel, 0.02, `travel in frame ${frame + 1}`);
    }
    ball.pos = vec(0, 900);
    world.update(1 / rate);
    expectNear(ball.renderPos.y, 900, 0.01, 'drawn y');
  });

  it('draws even turning across the wrap of the angle', () => {
    const world = weightlessWorld();
    const box = addBox(world, 0, 0, 20, 20, { angularVel: 10 });
    for (const frame of range(300)) {
      const before = box.renderAngle;
      world.update(1 / 144);
      const turn = box.renderAngle - before;
      if (frame >= 5) expectNear(Math.atan2(Math.sin(turn), Math.cos(turn)), 10 / 144, 0.002, `turn in frame ${frame}`);
    }
  });

  it('shrugs off a very long frame and an empty one', () => {
    const world = createWorld({ sleep: false });
    addFloor(world);
    const stack = addStack(world, 5, 32, 500);
    run(world, 300);
    const rest = stack.map((box) => ({ ...box.pos }));
    const frame = (seconds: number) => {
      const steps = world.update(seconds);
      for (const [i, box] of stack.entries()) expect(distance(box.pos, at(rest, i))).toBeLessThanOrEqual(0.5);
      return steps;
    };
    expect(frame(30)).toBeLessThanOrEqual(6);
    expect(frame(0)).toBe(0);
    expectNear(
      range(60).reduce((sum) => sum + frame(DT), 0),
      60,
      1,
      'steps',
    );
  });

  it.each([30, 120, 240])('covers the same parabola at %i steps a second', (stepRate) => {
    const world = createWorld({ stepRate });
    const ball = addBall(world, 0, 0, 10, { vel: vec(100, 0) });
    run(world, stepRate);
    expectVec(ball.pos, vec(100, GRAVITY / 2), 0.1, 'pos');
  });
});
