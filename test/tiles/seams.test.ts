import type { Body, BodyOptions, Geometry, Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  DT,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  radians,
  range,
  record,
  rotate,
  run,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { addMap, addRow, EMPTY, hillside, SECOND, SIZE, SOLID } from './support.js';

const SMOOTH = { friction: 0 } as const;
const FLOOR = '#'.repeat(100);

/** Each has its distance from the surface that it lies on. */
const SLIDERS: [string, number, (world: World, pos: Vec2, options: BodyOptions) => Body][] = [
  [
    'an upright box',
    15,
    (world, { x, y }, options) => addBox(world, x, y, 30, 30, { fixedRotation: true, ...options }),
  ],
  ['a free box', 15, (world, { x, y }, options) => addBox(world, x, y, 30, 30, options)],
  ['a bouncy ball', 8, (world, { x, y }, options) => addBall(world, x, y, 8, { restitution: 0.5, ...options })],
];

function expectGlide(world: World, body: Body, steps: number): void {
  const [start, vel] = [{ ...body.pos }, { ...body.vel }];
  run(world, steps, (step) => {
    if (step < 10) return;
    expectVec(body.vel, vel, 1, `step ${step}: vel`);
    if (vel.x === 0) expectNear(body.pos.x, start.x, 0.5, `step ${step}: x`);
    else expectNear(body.pos.y, start.y, 0.5, `step ${step}: y`);
  });
  expectVec(body.pos, vec(start.x + vel.x * steps * DT, start.y + vel.y * steps * DT), 5, 'final pos');
}

describe.each(SLIDERS)('%s glides', (_, reach, add) => {
  const addSlider = (world: World, x = 50, vx = 300) => add(world, vec(x, 500 - reach), { ...SMOOTH, vel: vec(vx, 0) });

  it('over a hundred tiles, in one contact', () => {
    const world = createWorld();
    addRow(world, FLOOR, SMOOTH);
    const [begins, ends, hits] = [record(world, 'contactBegin'), record(world, 'contactEnd'), record(world, 'hit')];
    expectGlide(world, addSlider(world), 540);
    expect([begins.length, ends.length, hits.length]).toEqual([1, 0, 0]);
  });

  it.each([20, -75, 1000, -2500])('at %d px/s', (speed) => {
    const world = createWorld();
    addRow(world, FLOOR, SMOOTH);
    expectGlide(world, addSlider(world, speed > 0 ? 40 : 3100, speed), 70);
  });

  it.each([4, 8, 64, { width: 48, height: 12 }])('over tiles of size %j', (tileSize) => {
    const world = createWorld();
    addRow(world, '#'.repeat(200), { ...SMOOTH, tileSize });
    expectGlide(world, addSlider(world), 120);
  });

  it.each(
    Object.entries({
      'tiles of different values': '#23'.repeat(10),
      'one-way tiles': '-'.repeat(30),
      'one-way and solid tiles in turn': '--##-#'.repeat(5),
    }),
  )('over %s', (_, row) => {
    const world = createWorld();
    addRow(world, row, { ...SMOOTH, kinds: { [SECOND]: { rollingResistance: 0 } } });
    expectGlide(world, addSlider(world), 150);
  });

  it('from one grid to the next, and on to a static box', () => {
    const world = createWorld();
    addRow(world, '#'.repeat(8), SMOOTH);
    addRow(world, '#'.repeat(16), { ...SMOOTH, id: 'next', pos: vec(256, 500), tileSize: 16 });
    addBox(world, 812, 550, 600, 100, { ...SMOOTH, type: 'static' });
    expectGlide(world, addSlider(world), 150);
  });

  it('over tiles that were cleared and set again', () => {
    const world = createWorld();
    const map = addRow(world, FLOOR, SMOOTH);
    for (const column of [5, 9, 10]) map.setTile(column, 0, EMPTY);
    world.step();
    for (const column of [5, 9, 10]) map.setTile(column, 0, SOLID);
    expectGlide(world, addSlider(world), 150);
  });

  it.each([1, -1])('down a wall that it is pressed against from side %d', (side) => {
    const world = createWorld({ gravity: vec(-side * GRAVITY, 0) });
    addMap(world, [...'#'.repeat(30)], { ...SMOOTH, pos: vec(-16, 0) });
    expectGlide(world, add(world, vec(side * (16 + reach), 50), { ...SMOOTH, vel: vec(0, 300) }), 150);
  });

  it('along a ceiling', () => {
    const world = createWorld({ gravity: vec(0, -GRAVITY) });
    addRow(world, FLOOR, SMOOTH);
    expectGlide(world, add(world, vec(50, 500 + SIZE + reach), { ...SMOOTH, vel: vec(300, 0) }), 150);
  });

  it.each([0, -700])('along a hillside of ramps as along one slope, starting at %d px/s', (speed) => {
    const world = createWorld();
    addMap(world, hillside(30), SMOOTH);
    const angle = radians(45);
    const body = add(world, rotate(vec(500, -reach), angle), { ...SMOOTH, angle, vel: rotate(vec(speed, 0), angle) });
    run(world, 80, (step) => {
      const [pos, vel] = [rotate(body.pos, -angle), rotate(body.vel, -angle)];
      expectNear(pos.y, -reach, 0.5, `step ${step}: height above the slope`);
      expectNear(vel.x, speed + GRAVITY * Math.sin(angle) * step * DT, 2, `step ${step}: speed`);
    });
  });
});

describe('a face made of tiles', () => {
  it('reflects a ball as one flat face does, wherever it lands', () => {
    for (const offset of range(SIZE)) {
      const world = weightlessWorld();
      addRow(world, FLOOR, ELASTIC);
      const ball = addBall(world, 100 + offset, 400, 8, { ...ELASTIC, vel: vec(400, 300) });
      run(world, 40);
      expectVec(ball.vel, vec(400, -300), 1.5, `offset ${offset}: vel`);
    }
  });

  it('turns a falling ball through a right angle, wherever it lands on a hillside', () => {
    for (const offset of range(SIZE)) {
      const world = weightlessWorld();
      addMap(world, hillside(12), ELASTIC);
      const ball = addBall(world, 100 + offset, 0, 8, { ...ELASTIC, vel: vec(0, 300) });
      run(world, 40);
      expectVec(ball.vel, vec(300, 0), 1.5, `offset ${offset}: vel`);
    }
  });

  it('holds a box still on a seam, and lets it sleep', () => {
    const world = createWorld();
    addRow(world, '####');
    const box = addBox(world, 64, 470, 30, 30);
    run(world, 120);
    expectVec(box.pos, vec(64, 485), 0.5, 'pos');
    expectNear(box.angle, 0, 0.001, 'angle');
    expect(box.sleeping).toBe(true);
  });

  it('pushes a body that was sunk on a seam out through the top', () => {
    const world = createWorld();
    addMap(world, ['####', '####'], { pos: vec(0, 500) });
    const box = addBox(world, 50, 497, 30, 30, { fixedRotation: true });
    run(world, 120);
    expectVec(box.pos, vec(50, 485), 0.5, 'pos');
  });

  it('stops a box at a real step', () => {
    const world = createWorld();
    addMap(world, [`${'.'.repeat(40)}####`, '#'.repeat(44)], { ...SMOOTH, pos: vec(0, 496), tileSize: 4 });
    const box = addBox(world, 50, 485, 30, 30, { ...SMOOTH, fixedRotation: true, vel: vec(300, 0) });
    run(world, 60);
    expectVec(box.pos, vec(145, 485), 0.5, 'pos');
  });

  it('keeps the speed of an elastic ball in a room with ramps', () => {
    const world = weightlessWorld();
    addMap(world, ['########', '#......#', '#......#', '#d....u#', '##d..u##', '########'], ELASTIC);
    const ball = addBall(world, 100, 70, 6, { ...ELASTIC, vel: vec(480, 360) });
    run(world, 1200);
    expectWithinPercent(length(ball.vel), 600, 1, 'speed');
  });
});

describe('a ray', () => {
  it.each([
    ['top', vec(0, -1)],
    ['bottom', vec(0, 1)],
    ['left', vec(-1, 0)],
    ['right', vec(1, 0)],
  ])('aimed at a seam of the %s face meets that face, from any angle', (_, normal) => {
    const world = createWorld();
    addMap(world, ['####', '####', '####', '####'], { pos: vec(-64, -64) });
    for (const degrees of [0, 1, -1, 45, -45, 80, -80]) {
      const seam = vec(64 * normal.x, 64 * normal.y);
      const back = rotate(vec(100 * normal.x, 100 * normal.y), radians(degrees));
      const hit = world.raycast(vec(seam.x + back.x, seam.y + back.y), vec(seam.x - back.x, seam.y - back.y));
      expectNear(hit?.distance, 100, 0.01, `${degrees}°: distance`);
      expectVec(hit?.normal, normal, 0.001, `${degrees}°: normal`);
    }
  });

  it('meets the slope where two ramps join, not the corner of the tile beneath', () => {
    const world = createWorld();
    addMap(world, hillside(6));
    for (const back of [vec(0, -50), vec(50, 0), vec(30, -40)]) {
      const hit = world.raycast(vec(96 + back.x, 96 + back.y), vec(96 - back.x, 96 - back.y));
      expectNear(hit?.distance, 50, 0.01, 'distance');
      expectVec(hit?.normal, vec(Math.SQRT1_2, -Math.SQRT1_2), 0.001, 'normal');
    }
  });

  it('that skims a floor meets no seam', () => {
    const world = createWorld();
    addRow(world, FLOOR);
    for (const y of [500, 499.99]) {
      const sideways = world.raycastAll(vec(10, y), vec(3000, y)).filter((hit) => hit.distance > 0);
      expect(sideways).toEqual([]);
    }
  });
});

const PROBES: [string, Geometry][] = [
  ['circle', { type: 'circle', radius: 10 }],
  ['box', { type: 'box', width: 20, height: 20 }],
  ['capsule', { type: 'capsule', from: vec(-4, 0), to: vec(4, 0), radius: 10 }],
];

describe.each(PROBES)('a cast %s', (_, shape) => {
  it('slides along a floor to the wall at its end', () => {
    const world = createWorld();
    addMap(world, ['.........#', '##########'], { pos: vec(0, 468) });
    expect(world.castShape(shape, vec(20, 490), vec(250, 490))).toBeNull();
    const hit = world.castShape(shape, vec(20, 490), vec(400, 490));
    expectVec(hit?.normal, vec(-1, 0), 0.001, 'normal');
    expectNear(hit?.point.x, 288, 0.05, 'point.x');
  });

  it('slides down a hillside', () => {
    const world = createWorld();
    addMap(world, hillside(12));
    const [angle, height] = [radians(45), -10.001];
    const [from, to] = [rotate(vec(30, height), angle), rotate(vec(480, height), angle)];
    expect(world.castShape({ ...shape, angle }, from, to)).toBeNull();
  });

  it('meets a floor with the normal of the floor, wherever it lands', () => {
    const world = createWorld();
    addRow(world, FLOOR);
    for (const offset of range(SIZE)) {
      const hit = world.castShape(shape, vec(100 + offset, 460), vec(180 + offset, 520));
      expectNear(hit?.distance, 50, 0.05, `offset ${offset}: distance`);
      expectVec(hit?.normal, vec(0, -1), 0.001, `offset ${offset}: normal`);
    }
  });
});
