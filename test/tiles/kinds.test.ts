import type { ShapeDef, TileKind } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  createWorld,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  only,
  polygon,
  range,
  record,
  run,
  vec,
  weightlessWorld,
} from '../cases/support.js';
import { addMap, addRow, hillside, SECOND, THIRD, tile } from './support.js';

describe('a cell', () => {
  it('is empty at 0, below 0 or with a null kind, and solid at any other value', () => {
    const world = createWorld();
    const values = [0, -1, -500, 9, 1, 255, 256, 70_000];
    const map = world.addTileGrid({ tileSize: 32, tiles: [values], kinds: { 9: null } });
    const solid = values.map((_, column) => world.queryPoint(vec(32 * column + 16, 16)).length);
    expect(solid).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
    expect(range(5).map((i) => map.getTile(3 + i, 0))).toEqual(values.slice(3));
  });

  it('has shapes in cell units, stretched to a cell that is not square', () => {
    const world = createWorld();
    addRow(world, '.u', { tileSize: { width: 60, height: 20 } });
    const hit = world.raycast(vec(90, 400), vec(90, 600));
    expectVec(hit?.point, vec(90, 510), 0.01, 'point');
    expectVec(hit?.normal, vec(-1 / Math.sqrt(10), -3 / Math.sqrt(10)), 0.001, 'normal');
  });

  const middle = vec(0.5, 0.5);
  const cup = polygon([0, 0], [0.25, 0], [0.25, 0.75], [0.75, 0.75], [0.75, 0], [1, 0], [1, 1], [0, 1]);
  it.each<[string, ShapeDef, number]>([
    ['circle', { type: 'circle', radius: 0.25, offset: middle }, 8],
    ['box', { type: 'box', width: 1, height: 0.5, offset: vec(0.5, 0.75) }, 16],
    ['turned box', { type: 'box', width: 0.75, height: 0.25, angle: Math.PI / 2, offset: middle }, 4],
    ['capsule', { type: 'capsule', from: vec(0.25, 0.5), to: vec(0.75, 0.5), radius: 0.125 }, 12],
    ['concave polygon', { type: 'polygon', vertices: cup }, 24],
    ['polyline', { type: 'polyline', vertices: polygon([0, 0.25], [0.5, 0.75], [1, 0.25]) }, 24],
  ])('may hold a %s', (_, shape, depth) => {
    const world = createWorld();
    addRow(world, '..2', { kinds: { [SECOND]: { shapes: [shape] } } });
    const hit = world.raycast(vec(80, 400), vec(80, 600));
    expectNear(hit?.point.y, 500 + depth, 0.01, 'point.y');
    expect(hit?.tile).toEqual(tile(2, 0, SECOND));
  });

  it('may hold a solid shape and a sensor together', () => {
    const world = createWorld();
    const half = { type: 'box', width: 1, height: 0.5 } as const;
    const shapes = [
      { ...half, offset: vec(0.5, 0.75) },
      { ...half, offset: vec(0.5, 0.25), sensor: true },
    ];
    addRow(world, '2', { kinds: { [SECOND]: { shapes } } });
    const enters = record(world, 'sensorEnter');
    const ball = addBall(world, 16, 450, 5);
    run(world, 60);
    expectNear(ball.pos.y, 511, 0.5, 'y');
    expect(only(enters).tile).toEqual(tile(0, 0, SECOND));
  });
});

describe('a shape that overhangs its cell', () => {
  // From three cells left of its own to three cells right, and two cells above the grid.
  const roof: TileKind = { vertices: polygon([-3, -2], [4, -2], [4, -1.5], [-3, -1.5]) };
  const kinds = { [SECOND]: roof };

  it.each([-80, 16, 120])('is solid to bodies and queries at x = %d', (x) => {
    const world = createWorld();
    const map = addRow(world, '2', { kinds });
    expect(world.raycast(vec(x, 0), vec(x, 440))?.tile).toEqual(tile(0, 0, SECOND));
    expectNear(world.castShape({ type: 'circle', radius: 6 }, vec(x, 400), vec(x, 435))?.distance, 30, 0.05);
    expect(world.queryPoint(vec(x, 440))).toEqual([map]);
    expect(world.queryRect({ x, y: 430, width: 2, height: 10 })).toEqual([map]);
    const ball = addBall(world, x, 300, 6);
    run(world, 90);
    expectVec(ball.pos, vec(x, 430), 0.5, 'pos');
  });

  it('is hit first when it is nearer than a cell that the ray reaches earlier', () => {
    const world = createWorld();
    const spear = { vertices: polygon([-3, 0.25], [1, 0.25], [1, 0.75], [-3, 0.75]) };
    addRow(world, '...#.2', { kinds: { [SECOND]: spear } });
    const hit = world.raycast(vec(0, 516), vec(300, 516));
    expectNear(hit?.distance, 64, 0.01, 'distance');
    expect(hit?.tile).toEqual(tile(5, 0, SECOND));
  });

  it('catches a body once it is set, and drops it, asleep, once it is cleared', () => {
    const world = createWorld();
    const map = addRow(world, '.', { kinds });
    const box = addBox(world, -70, 400, 20, 20);
    world.step();
    map.setTile(0, 0, SECOND);
    run(world, 120);
    expectNear(box.pos.y, 426, 0.5, 'y');
    expect(box.sleeping).toBe(true);
    map.setTile(0, 0, 0);
    run(world, 30);
    expectNear(box.pos.y, 426 + 122.5, 5, 'y after the edit');
  });
});

describe('ramps', () => {
  it('roll a disc down at two thirds of the sliding acceleration', () => {
    const world = createWorld();
    addMap(world, hillside(20));
    const ball = addBall(world, 40 + 10 * Math.SQRT1_2, 40 - 10 * Math.SQRT1_2, 10);
    run(world, 60);
    expectWithinPercent(ball.vel.x, GRAVITY / 3, 2, 'vx');
    expectWithinPercent(ball.vel.y, GRAVITY / 3, 2, 'vy');
  });

  it('hold a ball in the bottom of a valley', () => {
    const world = createWorld();
    addMap(world, ['d..u', '#du#', '####']);
    const ball = addBall(world, 64, 0, 10);
    run(world, 180);
    expectVec(ball.pos, vec(64, 64 - 10 * Math.SQRT2), 0.5, 'pos');
  });
});

describe('one-way tiles', () => {
  it.each([40, 64])('let a ball up through them at x = %d, and then hold it', (x) => {
    const world = createWorld();
    addRow(world, '----');
    const begins = record(world, 'contactBegin');
    const ball = addBall(world, x, 580, 10, { vel: vec(0, -600) });
    run(world, 30);
    expect(begins).toEqual([]);
    run(world, 90);
    expectVec(ball.pos, vec(x, 490), 0.5, 'pos');
  });

  it('do not lift a ball that gets only part of the way through', () => {
    const world = createWorld();
    addRow(world, '----');
    const ball = addBall(world, 64, 600, 10, { vel: vec(0, -Math.sqrt(2 * GRAVITY * 100)) });
    run(world, 60, () => expect(ball.pos.y).toBeGreaterThan(499));
    expect(ball.pos.y).toBeGreaterThan(600);
  });

  it('let a ball pass along the row from the side', () => {
    const world = weightlessWorld();
    addRow(world, '..------');
    const ball = addBall(world, 0, 504, 8, { vel: vec(500, 0) });
    run(world, 60);
    expectVec(ball.vel, vec(500, 0), 0.1, 'vel');
  });

  it('are each solid on top when stacked as full cells', () => {
    const world = createWorld();
    addMap(world, ['2', '2', '2'], { kinds: { [SECOND]: { oneWay: true } } });
    const ball = addBall(world, 16, 48, 5);
    run(world, 60);
    expectNear(ball.pos.y, 59, 0.5, 'y');
  });

  it('do not hide the face of a solid neighbour', () => {
    const world = weightlessWorld();
    addRow(world, '22#', { kinds: { [SECOND]: { oneWay: true } } });
    const ball = addBall(world, -50, 516, 8, { ...ELASTIC, vel: vec(300, 0) });
    run(world, 40);
    expectVec(ball.vel, vec(-300, 0), 1.5, 'vel');
  });

  it('stop rays from above only', () => {
    const world = createWorld();
    addRow(world, '----');
    expectNear(world.raycast(vec(50, 400), vec(50, 600))?.distance, 100, 0.01, 'distance');
    expect(world.raycast(vec(50, 600), vec(50, 400))).toBeNull();
    expect(world.raycast(vec(-50, 504), vec(200, 504))).toBeNull();
  });
});

describe('materials', () => {
  it.each([60, -60])('a belt of tiles carries a box at %d px/s', (surfaceSpeed) => {
    const world = createWorld();
    addRow(world, '2'.repeat(20), { kinds: { [SECOND]: { surfaceSpeed } } });
    const box = addBox(world, 320, 485, 30, 30);
    run(world, 180, (step) => step > 15 && expectVec(box.vel, vec(surfaceSpeed, 0), 1, `step ${step}: vel`));
  });

  it('a box keeps its speed on ice and brakes on the rough tiles after it', () => {
    const world = createWorld();
    addRow(world, '22222222########', { kinds: { [SECOND]: { friction: 0 } } });
    const box = addBox(world, 20, 498, 4, 4, { fixedRotation: true, vel: vec(300, 0) });
    run(world, 45);
    expectNear(box.vel.x, 300, 1, 'vx on the ice');
    run(world, 60);
    expectNear(box.pos.x, 256 + 300 ** 2 / (2 * 0.5 * GRAVITY), 8, 'x at rest');
  });

  it('a kind overrides the grid, whose value the other kinds take, also when it is written later', () => {
    const world = weightlessWorld();
    const kinds = { [SECOND]: { restitution: 1 }, [THIRD]: { friction: 0 } };
    const map = addRow(world, '#23', { restitution: 0.5, kinds });
    const expectRebounds = (speeds: number[]) => {
      const balls = range(3).map((i) => addBall(world, 16 + 32 * i, 450, 8, { vel: vec(0, 400) }));
      run(world, 20);
      for (const [i, ball] of balls.entries()) expectNear(-ball.vel.y, speeds[i], 4, `rebound from tile ${i}`);
    };
    expectRebounds([200, 400, 200]);
    map.restitution = 0.25;
    expectRebounds([100, 400, 100]);
  });
});

describe('layers', () => {
  const layers = ['water', 'ghost'];

  it('a kind is on its own layer, for bodies and for queries', () => {
    const world = createWorld({ layers });
    addMap(world, ['2', '#'], { pos: vec(0, 468), kinds: { [SECOND]: { layer: 'water' } } });
    const depth = (layer: string) => world.raycast(vec(2, 0), vec(2, 600), { layers: [layer] })?.distance;
    expectNear(depth('water'), 468, 0.01);
    expectNear(depth('default'), 500, 0.01);
    expect(depth('ghost')).toBeUndefined();
    const [boat, stone] = [addBall(world, 8, 400, 5), addBall(world, 24, 400, 5, { collidesWith: ['default'] })];
    run(world, 90);
    expectNear(boat.pos.y, 463, 0.5, 'boat');
    expectNear(stone.pos.y, 495, 0.5, 'stone');
  });

  it('a kind that ignores a layer does not hide the face behind it', () => {
    const world = weightlessWorld({ layers });
    addRow(world, '22#', { kinds: { [SECOND]: { collidesWith: ['default'] } } });
    const ghost = addBall(world, -50, 516, 8, { ...ELASTIC, layer: 'ghost', vel: vec(300, 0) });
    run(world, 30);
    expectNear(ghost.pos.x, 56 - (150 - 106), 1, 'x');
  });

  it('writing the filter of the grid drops what slept on it', () => {
    const world = createWorld({ layers });
    const map = addRow(world, '###');
    const box = addBox(world, 48, 485, 30, 30);
    run(world, 120);
    map.collidesWith = ['ghost'];
    run(world, 30);
    expectNear(box.pos.y, 485 + 122.5, 5, 'y');
  });
});
