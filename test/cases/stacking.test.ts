import type { Body } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addPyramid,
  addStack,
  at,
  createWorld,
  distance,
  expectNear,
  expectWithinPercent,
  GRAVITY,
  range,
  run,
  runUntil,
  STATIC,
  seededRandom,
  vec,
} from './support.js';

describe('stacks', () => {
  it('ten small boxes stand for a minute', () => {
    const world = createWorld({ sleep: false });
    addFloor(world, { friction: 0.7 });
    const top = at(addStack(world, 10, 40, 500, { friction: 0.7 }), -1);
    run(world, 3600);
    expectNear(top.pos.y, 120, 3.5, 'y');
    expectNear(top.pos.x, 0, 1, 'x');
  });

  it.each([
    { count: 10, drift: 2.5 },
    { count: 20, drift: 13.8 },
    { count: 40, drift: 63.3 },
  ])('$count crates, each a little off centre, stand for half a minute', ({ count, drift }) => {
    const world = createWorld({ sleep: false });
    const random = seededRandom(12);
    addFloor(world);
    const stack = addStack(world, count, 100, 500);
    for (const box of stack) box.pos.x = random(-1, 1);
    const start = { ...at(stack, -1).pos };
    run(world, 1800);
    expect(distance(at(stack, -1).pos, start)).toBeLessThanOrEqual(drift);
  });

  it('a pyramid keeps its shape and falls asleep', () => {
    const world = createWorld();
    addFloor(world);
    const places = range(15).flatMap((row) => range(15 - row).map((i) => vec(32 * i + 16 * row, 484 - 32 * row)));
    const boxes = places.map(({ x, y }) => addBox(world, x, y, 32, 32));
    runUntil(world, 600, () => boxes.every((box) => box.sleeping));
    expect(Math.max(...boxes.map((box, i) => distance(box.pos, at(places, i))))).toBeLessThanOrEqual(5);
  });

  it.each([0, 66_000, -70_000])('a pyramid at y = %i falls asleep', (y) => {
    const world = createWorld();
    addBox(world, 0, y + 100, 40000, 200, STATIC);
    const boxes = addPyramid(world, 10, 100, y);
    run(world, 600);
    expect(boxes.filter((box) => !box.sleeping).length, 'boxes awake').toBe(0);
  });
});

describe('a sleeping stack', () => {
  function sleepingStack() {
    const world = createWorld();
    const shelf = addBox(world, 0, 310, 200, 20, STATIC);
    const stack = addStack(world, 5, 32, 300);
    runUntil(world, 300, () => stack.every((box) => box.sleeping));
    return { world, shelf, stack };
  }

  it.each(
    Object.entries({
      removed: (shelf: Body) => shelf.remove(),
      disabled: (shelf: Body) => Object.assign(shelf, { enabled: false }),
      'moved away': (shelf: Body) => Object.assign(shelf, { pos: vec(1000, 310) }),
      'filtered out': (shelf: Body) => Object.assign(shelf, { collidesWith: [] }),
      'made dynamic': (shelf: Body) => Object.assign(shelf, { type: 'dynamic' }),
    }),
  )('falls as one when its shelf is %s', (_, takeAway) => {
    const { world, shelf, stack } = sleepingStack();
    const heights = stack.map((box) => box.pos.y);
    takeAway(shelf);
    run(world, 30);
    for (const [i, box] of stack.entries()) expectNear(box.pos.y - at(heights, i), 122.5, 5, `fall of box ${i}`);
  });

  it('follows a change of gravity', () => {
    const { world, stack } = sleepingStack();
    world.gravity.y = -GRAVITY;
    run(world, 30);
    for (const box of stack) expectWithinPercent(box.vel.y, -GRAVITY / 2, 2, 'vy');
  });

  it('wakes when it is struck, and leaves a separate body asleep', () => {
    const { world, stack } = sleepingStack();
    const bystander = addBox(world, -80, 284, 32, 32);
    runUntil(world, 300, () => [bystander, ...stack].every((box) => box.sleeping));
    addBall(world, 60, at(stack, -1).pos.y, 10, { vel: vec(-300, 0) });
    run(world, 10);
    expect(stack.filter((box) => box.sleeping).length).toBe(0);
    expect(bystander.sleeping).toBe(true);
  });

  it('does not move at all', () => {
    const { world } = sleepingStack();
    const poses = [...world.readPoses()];
    run(world, 60);
    expect([...world.readPoses()]).toEqual(poses);
  });
});
