import type { Body, Geometry, QueryFilter } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  addFloor,
  createWorld,
  expectNear,
  expectVec,
  ids,
  only,
  polygon,
  STATIC,
  vec,
  ZERO,
} from './support.js';

describe('queries without a step', () => {
  it('a ray sees a body added, moved, reshaped, disabled and removed', () => {
    const world = createWorld();
    const cast = () => world.raycast(ZERO, vec(500, 0));
    const expectHitAt = (x: number) => {
      const hit = cast();
      expectNear(hit?.distance, x, 0.01, 'distance');
      expectVec(hit?.point, vec(x, 0), 0.01, 'point');
      expectVec(hit?.normal, vec(-1, 0), 0.01, 'normal');
    };
    expect(cast()).toBeNull();
    const box = addBox(world, 100, 0, 40, 40, STATIC);
    expectHitAt(80);
    box.pos = vec(200, 0);
    expectHitAt(180);
    box.scale = 2;
    expectHitAt(160);
    box.shapes = [{ type: 'circle', radius: 5 }];
    expectHitAt(190);
    box.enabled = false;
    expect(cast()).toBeNull();
    box.enabled = true;
    expectHitAt(190);
    box.remove();
    expect(cast()).toBeNull();
  });
});

describe('rays', () => {
  it('ignore the shape that they start in, also a concave one', () => {
    const world = createWorld();
    addBall(world, 10, 90, 50);
    world.add({ vertices: polygon([0, 0], [20, 0], [20, 80], [80, 80], [80, 0], [100, 0], [100, 100], [0, 100]) });
    const wall = addBox(world, 300, 0, 20, 2000, STATIC);
    expect(only(world.raycastAll(vec(10, 90), vec(500, 90))).body).toBe(wall);
  });

  it.each([-1, 1])('hit a polyline from side %i, and name the shape', (side) => {
    const world = createWorld();
    const vertices = polygon([-100, 0], [0, 0], [100, 0]);
    world.add({
      ...STATIC,
      shapes: [
        { type: 'circle', radius: 5, offset: vec(300, 0) },
        { type: 'polyline', vertices },
      ],
    });
    for (const x of [-50, 0, 50]) {
      const hit = world.raycast(vec(x, 80 * side), vec(x, -80 * side));
      expect(hit?.shape).toBe(1);
      expectNear(hit?.distance, 80, 0.01, 'distance');
      expectVec(hit?.normal, vec(0, side), 0.001, 'normal');
    }
  });
});

describe('shape casts', () => {
  const probe: Geometry = { type: 'box', width: 20, height: 20 };

  it('give distance 0 when they start in overlap', () => {
    const world = createWorld();
    addFloor(world);
    expect(world.castShape(probe, vec(0, 495), vec(100, 495))?.distance).toBe(0);
  });

  it('slide along a touched surface to the wall beyond', () => {
    const world = createWorld();
    addFloor(world);
    const wall = addBox(world, 210, 450, 20, 100, STATIC);
    const hit = world.castShape(probe, vec(0, 490), vec(400, 490));
    expect(hit?.body).toBe(wall);
    expectNear(hit?.distance, 190, 0.1, 'distance');
    expectVec(hit?.normal, vec(-1, 0), 0.001, 'normal');
  });
});

describe('a query filter', () => {
  it.each<[string, (plain: Body, red: Body) => QueryFilter, string[]]>([
    ['skips sensors by default', () => ({}), ['plain', 'red']],
    ['includes sensors on request', () => ({ sensors: true }), ['sensor', 'plain', 'red']],
    ['keeps to the given layers', () => ({ layers: ['red'] }), ['red']],
    ['excludes a body', (plain) => ({ exclude: plain }), ['red']],
    ['excludes a list of bodies', (plain, red) => ({ exclude: [plain, red] }), []],
  ])('%s', (_, makeFilter, nearestFirst) => {
    const world = createWorld({ layers: ['red'] });
    addBall(world, 0, 0, 40, { id: 'sensor', sensor: true });
    const filter = makeFilter(
      addBall(world, 0, 0, 30, { id: 'plain' }),
      addBall(world, 0, 0, 20, { id: 'red', layer: 'red' }),
    );
    const probe: Geometry = { type: 'circle', radius: 5 };
    const from = vec(-100, 0);
    expect(world.raycastAll(from, ZERO, filter).map((hit) => hit.body.id)).toEqual(nearestFirst);
    expect(world.raycast(from, ZERO, filter)?.body.id).toBe(nearestFirst[0]);
    expect(world.castShape(probe, from, ZERO, filter)?.body.id).toBe(nearestFirst[0]);
    const sorted = [...nearestFirst].sort();
    expect(ids(world.queryPoint(ZERO, filter))).toEqual(sorted);
    expect(ids(world.queryRect({ x: -5, y: -5, width: 10, height: 10 }, filter))).toEqual(sorted);
    expect(ids(world.queryShape(probe, ZERO, filter))).toEqual(sorted);
  });
});
