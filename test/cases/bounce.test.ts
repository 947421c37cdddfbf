import type { Material } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  addRoom,
  at,
  createWorld,
  distance,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  KINEMATIC,
  length,
  only,
  range,
  run,
  runUntil,
  STATIC,
  seededRandom,
  vec,
  weightlessWorld,
} from './support.js';

/** The height above rest of each apex of a ball dropped from 300 px. */
function apexes(restitution: number, count: number): number[] {
  const world = createWorld();
  addFloor(world, { restitution, friction: 0 });
  const ball = addBall(world, 0, 190, 10, { restitution, friction: 0 });
  return range(count).map(() => {
    runUntil(world, 120, () => ball.vel.y < 0);
    runUntil(world, 120, () => ball.vel.y >= 0);
    return 490 - ball.pos.y;
  });
}

describe('elastic bounces', () => {
  it('a ball keeps its velocity for a minute in a closed room', () => {
    const world = weightlessWorld();
    addRoom(world, 600, 400, ELASTIC);
    const ball = addBall(world, 300, 200, 10, { ...ELASTIC, vel: vec(300, 200) });
    run(world, 3600);
    expectNear(Math.abs(ball.vel.x), 300, 1.5, '|vx|');
    expectNear(Math.abs(ball.vel.y), 200, 1, '|vy|');
    expectNear(ball.angularVel, 0, 0.001, 'spin');
    expectNear(ball.pos.x, 300, 300, 'x');
    expectNear(ball.pos.y, 200, 200, 'y');
  });

  it('a dropped ball returns to its height fifty times', () => {
    for (const [bounce, apex] of apexes(1, 50).entries()) expectNear(apex, 300, 3, `apex ${bounce + 1}`);
  });

  it.each([5, 20, 60])('a ball that grazes a wall at %i px/s bounces off it', (approach) => {
    const world = weightlessWorld();
    addBox(world, 70, 950, 100, 2100, { ...STATIC, ...ELASTIC });
    const ball = addBall(world, 0, 0, 8, { ...ELASTIC, vel: vec(approach, 200) });
    run(world, 240);
    expectWithinPercent(ball.vel.x, -approach, 2, 'vx');
    expectNear(ball.vel.y, 200, 1, 'vy');
  });

  it('a box that lands flat rebounds without spin', () => {
    const world = weightlessWorld();
    addFloor(world, ELASTIC);
    const box = addBox(world, 0, 400, 60, 20, { ...ELASTIC, vel: vec(0, 400) });
    run(world, 30);
    expectVec(box.vel, vec(0, -400), 2, 'vel');
    expectNear(box.angularVel, 0, 0.01, 'spin');
  });

  it('a moving paddle adds twice its own speed', () => {
    const world = weightlessWorld();
    addBox(world, 0, 0, 10, 200, { ...KINEMATIC, ...ELASTIC, vel: vec(100, 0) });
    const ball = addBall(world, 100, 0, 8, { ...ELASTIC, vel: vec(-300, 0) });
    run(world, 30);
    expectVec(ball.vel, vec(500, 0), 2.5, 'vel');
  });

  it.each([0, 0.5, 5])('a row of balls %f px apart passes a blow to the last one', (gap) => {
    const world = weightlessWorld();
    const striker = addBall(world, -103, 0, 20, { ...ELASTIC, vel: vec(500, 0) });
    const row = range(4).map((i) => addBall(world, i * (40 + gap), 0, 20, ELASTIC));
    run(world, 60);
    for (const ball of [striker, ...row]) expectVec(ball.vel, vec(ball === row.at(-1) ? 500 : 0, 0), 5, 'vel');
  });

  it.each([
    { shape: 'balls', size: { radius: 10 }, percent: 1 },
    { shape: 'boxes', size: { width: 20, height: 20 }, percent: 3 },
  ])('a gas of $shape keeps its energy', ({ size, percent }) => {
    const world = weightlessWorld();
    const random = seededRandom(1);
    addRoom(world, 600, 600, ELASTIC);
    for (const i of range(100)) {
      const pos = vec(30 + 60 * (i % 10), 30 + 60 * Math.floor(i / 10));
      world.add({ ...size, ...ELASTIC, pos, vel: vec(random(-300, 300), random(-300, 300)) });
    }
    const energy = () =>
      world.bodies
        .filter((body) => !body.isStatic)
        .reduce((sum, body) => sum + body.mass * length(body.vel) ** 2 + body.inertia * body.angularVel ** 2, 0);
    const before = energy();
    run(world, 1200);
    expectWithinPercent(energy(), before, percent, 'energy');
  });
});

describe('lossy bounces', () => {
  it.each([
    { restitution: 0.8, apex: 192, tolerance: 6 },
    { restitution: 0.5, apex: 75, tolerance: 4 },
  ])('restitution $restitution returns a 300 px drop to $apex px', ({ restitution, apex, tolerance }) => {
    expectNear(only(apexes(restitution, 1)), apex, tolerance, 'apex');
  });

  it.each([
    [60, 250],
    [60, 255],
    [144, 262],
    [240, 255],
  ])('a pile of bouncy balls comes to rest and sleeps, at %i steps a second and %i px wide', (stepRate, width) => {
    const world = createWorld({ stepRate });
    const bouncy = { restitution: 0.8 };
    addFloor(world, bouncy);
    for (const x of [-50, width + 50]) addBox(world, x, -500, 100, 2000, { ...STATIC, ...bouncy });
    const balls = range(100).map((n) => {
      const [i, j] = [n % 8, Math.floor(n / 8)];
      return addBall(world, 25 + 26 * i + (j % 2) * 5, 470 - 26 * j, 12, bouncy);
    });
    run(world, 19 * stepRate);
    const rest = balls.map((ball) => ({ ...ball.pos }));
    run(world, stepRate, () => {
      expect(Math.max(...balls.map((ball, i) => distance(ball.pos, at(rest, i))))).toBeLessThanOrEqual(0.5);
    });
    const overlaps = balls.flatMap(({ pos }, i) => [
      12 - Math.min(pos.x, width - pos.x, 500 - pos.y),
      ...balls.slice(0, i).map((other) => 24 - distance(pos, other.pos)),
    ]);
    expect(Math.max(...overlaps)).toBeLessThanOrEqual(1);
    expect(balls.filter((ball) => !ball.sleeping).length).toBe(0);
  });
});

describe('the restitution of a pair', () => {
  it.each<[string, Material, Material, number]>([
    ['is the smaller of two', { restitution: 0.9 }, { restitution: 0.4 }, 0.4],
    ['is zero if one states zero', { restitution: 0.9 }, { restitution: 0 }, 0],
    ['is the only one stated', { restitution: 0.7 }, {}, 0.7],
    ['is zero if none is stated', {}, {}, 0],
    ['is the larger if the larger asks', { restitution: 0.9, restitutionRule: 'max' }, { restitution: 0.4 }, 0.9],
    ['is the larger if the smaller asks', { restitution: 0.9 }, { restitution: 0.4, restitutionRule: 'max' }, 0.9],
    ['may exceed one', { restitution: 1.5, restitutionRule: 'max' }, { restitution: 0.4 }, 1.5],
  ])('%s', (_, first, second, expected) => {
    for (const [ofWall, ofBall] of [
      [first, second],
      [second, first],
    ]) {
      const world = weightlessWorld();
      addBox(world, 110, 0, 20, 400, { ...STATIC, ...ofWall });
      const ball = addBall(world, 2, 0, 10, { ...ofBall, vel: vec(300, 0) });
      run(world, 40);
      expectVec(ball.vel, vec(-300 * expected, 0), 1.5, 'vel');
    }
  });

  it('follows a write to the body, except on a shape that states its own', () => {
    const world = weightlessWorld();
    const wall = world.add({
      ...STATIC,
      pos: vec(110, 0),
      shapes: [
        { type: 'box', width: 20, height: 100, offset: vec(0, -100) },
        { type: 'box', width: 20, height: 100, offset: vec(0, 100), restitution: 0.2 },
      ],
    });
    const upper = addBall(world, 0, -100, 10, { vel: vec(300, 0) });
    const lower = addBall(world, 0, 100, 10, { vel: vec(300, 0) });
    run(world, 5);
    wall.restitution = 0.8;
    run(world, 35);
    expectNear(upper.vel.x, -240, 1.5, 'upper vx');
    expectNear(lower.vel.x, -60, 1.5, 'lower vx');
  });
});
