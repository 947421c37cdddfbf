import { expect, it } from 'vitest';
import { addBall, addBox, KINEMATIC, vec, weightlessWorld } from '../cases/support.js';
import { referee } from './referee.js';

it('the referee sees a ball enter and cross a bat, leave the table and stick', () => {
  const world = weightlessWorld();
  const ghost = addBox(world, 50, 50, 40, 20, { ...KINEMATIC, collidesWith: [] });
  const ball = addBall(world, 50, 10, 5, { vel: vec(0, 600), damping: 4 });
  const table = { x: 0, y: 0, width: 100, height: 100 };
  const faults = referee(world, table, [{ body: ghost, from: -20, to: 20 }], () => [ball]);
  for (let i = 0; i < 400; i++) world.step();
  const kinds = new Set(faults.map((fault) => fault.match(/: (.*) at/)?.[1]));
  expect([...kinds]).toEqual(['inside a bat', 'through a bat', 'off the table', 'stuck']);
});
