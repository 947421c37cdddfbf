import type { World } from 'carom';
import { describe, expect, it } from 'vitest';
import { ell, table, triangle } from './awkward-shapes.js';
import { addBall, addBox, createWorld, distance, KINEMATIC, range, run, STATIC, seededRandom, vec } from './support.js';

describe('a body with no room', () => {
  it.each([
    { name: 'triangle of 40 px', shape: { vertices: triangle(40) } },
    { name: 'crate of 50 px', shape: { width: 50, height: 50 } },
    { name: 'crate of 60 px', shape: { width: 60, height: 60 } },
  ])('comes out of a pocket of 32 px or sleeps, as a $name', ({ shape }) => {
    const world = createWorld();
    world.addTileGrid({ tileSize: 32, tiles: range(5).map((y) => range(5).map((x) => (x === 2 && y === 2 ? 0 : 1))) });
    const pocket = vec(80, 80);
    const body = world.add({ ...shape, pos: pocket, angle: 0.1 });
    run(world, 600);
    expect(body.sleeping || distance(body.pos, pocket) >= 40, 'asleep or out').toBe(true);
  });

  it('stops jittering when it is wedged in the shaft of a cave', () => {
    const world = createWorld();
    // This seed, with two of its numbers passed over, wedges the triangle.
    const random = seededRandom(124 * 7919);
    random(0, 1);
    const isRock = (x: number, y: number) => y === 13 || x === 0 || x === 13 || random(0, 1) < 0.7;
    world.addTileGrid({ tileSize: 32, tiles: range(14).map((y) => range(14).map((x) => Number(isRock(x, y)))) });
    random(0, 1);
    const pos = vec(random(100, 350), random(100, 350));
    const body = world.add({ vertices: triangle(44), pos, angle: random(0, 6), damping: 0.2, angularDamping: 1 });
    run(world, 1320);
    expect(body.sleeping || body.pos.y > 450, 'asleep or out below the cave').toBe(true);
  });

  it('comes out on the nearer side when it is concave and spawned across a polyline', () => {
    const world = createWorld();
    world.add({ ...STATIC, shapes: [{ type: 'polyline', vertices: [vec(-1600, 0), vec(1600, 0)] }] });
    const body = world.add({ vertices: ell(80), pos: vec(3, -20) });
    run(world, 300);
    expect(body.aabb.y + body.aabb.height).toBeLessThan(1.5);
  });
});

describe('a floor holds', () => {
  function addOneWayFloor(world: World): void {
    world.addTileGrid({
      tileSize: 32,
      pos: vec(-1600, 0),
      tiles: [Array(100).fill(1)],
      kinds: { 1: { oneWay: true } },
    });
  }

  /** Brings a press down until its face is `gap` above the floor, waits, and lifts it. */
  function press(world: World, gap: number, seconds: number, steps: number): void {
    const ram = addBox(world, 0, -100, 400, 40, KINEMATIC);
    run(world, 40);
    ram.moveTo(vec(0, -20 - gap), 0, seconds);
    run(world, steps);
    ram.moveTo(vec(0, -150), 0, 0.5);
    run(world, 60);
  }

  it('a crate under a press, though it is one-way', () => {
    const world = createWorld();
    addOneWayFloor(world);
    const crate = addBox(world, 3, -15, 30, 30);
    press(world, 9, 80 / 600, 90);
    expect(crate.pos.y).toBeLessThan(0);
  });

  it('a ball under a slow press, though it is 2 px thick', () => {
    const world = createWorld();
    addBox(world, 0, 1, 3000, 2, STATIC);
    const ball = addBall(world, 3, -30, 15);
    press(world, 0, 80 / 30, 190);
    expect(ball.pos.y).toBeLessThan(0);
  });

  it('a small table that tumbles onto it, though it is one-way', () => {
    const world = createWorld();
    addOneWayFloor(world);
    const body = world.add({ shapes: table(11), pos: vec(-1300, -100), angle: 1.35, friction: 0, vel: vec(704, 352) });
    run(world, 70);
    expect(body.pos.y).toBeLessThan(0);
  });
});
