import { World } from 'carom';
import { expect, it } from 'vitest';
import { addBox, createWorld, length, range, run, seededRandom, vec, ZERO } from './support.js';

const RADIUS = 300;

function addDrum(world: World, angularVel: number, thickness: number) {
  const [length, offset] = [2 * (RADIUS + thickness), RADIUS + thickness / 2];
  const shapes = [-offset, offset].flatMap((at) => [
    { type: 'box' as const, width: length, height: thickness, offset: vec(0, at) },
    { type: 'box' as const, width: thickness, height: length, offset: vec(at, 0) },
  ]);
  const drum = world.add({ type: 'kinematic', angularVel, shapes });
  /** How far a point is from the axle, square to the nearest wall. */
  return ({ x, y }: { x: number; y: number }) => {
    const [cos, sin] = [Math.cos(drum.angle), Math.sin(drum.angle)];
    return Math.max(Math.abs(x * cos + y * sin), Math.abs(y * cos - x * sin));
  };
}

it.each([5, -10])('a drum with thin walls that turns at %d rad/s keeps 150 bodies in', (spin) => {
  const [world, random] = [new World(), seededRandom(1)];
  const reach = addDrum(world, spin, 4);
  const bodies = range(150).map((i) => {
    const pos = vec(36 * ((i % 15) - 7), 40 * (Math.floor(i / 15) - 5));
    return world.add(i % 2 ? { pos, radius: random(2, 14) } : { pos, width: random(4, 28), height: random(4, 28) });
  });
  run(world, 300);
  expect(Math.max(...bodies.map(({ pos }) => reach(pos)))).toBeLessThan(RADIUS);
});

it.each([5, 10])('a drum with thin walls that a motor turns at %d rad/s keeps 150 boxes in', (speed) => {
  const world = createWorld();
  const shapes = [
    ...[-200, 200].map((y) => ({ type: 'box' as const, offset: vec(0, y), width: 404, height: 4 })),
    ...[-200, 200].map((x) => ({ type: 'box' as const, offset: vec(x, 0), width: 4, height: 396 })),
  ];
  world.addJoint({ type: 'revolute', a: world.add({ shapes, density: 5 }), anchor: ZERO, motor: { speed } });
  const boxes = range(150).map((i) => addBox(world, 22 * (i % 15) - 154, 22 * Math.floor(i / 15) - 60, 18, 18));
  run(world, 300);
  expect(boxes.filter(({ pos }) => !(length(pos) <= 295)).length, 'boxes lost').toBe(0);
});

it('a box that rides on the wall of a fast drum stays on its surface', () => {
  const [world, spin, at] = [new World({ gravity: ZERO }), 10, RADIUS - 10];
  const reach = addDrum(world, spin, 20);
  const box = world.add({ pos: vec(at, 0), width: 20, height: 20, vel: vec(0, spin * at), angularVel: spin });
  run(world, 120);
  // Along the tangent it would sink by 4 px in each step.
  expect(Math.abs(reach(box.pos) - at)).toBeLessThan(1);
});
