import type { Body, Geometry, Hit, Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { gap, march, type Solid, signedDistance, solidOf } from './brute-force.js';
import {
  at,
  distance,
  expectNear,
  ids,
  only,
  range,
  rotate,
  run,
  seededRandom,
  vec,
  weightlessWorld,
} from './support.js';

/** Closer to touching than this, in pixels, either answer is right. */
const MARGIN = 0.05;

type Random = ReturnType<typeof seededRandom>;

const randomPoint = (random: Random) => vec(random(-500, 500), random(-500, 500));

function randomShape(random: Random, size: number): Geometry {
  const side = () => size * random(0.5, 1);
  const placed = { offset: vec(random(-10, 10), random(-10, 10)), angle: random(-3, 3) };
  const ring = (count: number, radius: (i: number) => number) =>
    range(count).map((i) => rotate(vec(radius(i), 0), (2 * Math.PI * i) / count));
  const shapes: Geometry[] = [
    { type: 'circle', radius: side() },
    { type: 'box', width: 2 * side(), height: side() },
    { type: 'box', width: 2 * side(), height: side(), round: size / 5 },
    { type: 'capsule', from: vec(-side(), 0), to: vec(side(), 0), radius: side() / 2 },
    { type: 'polygon', vertices: ring(3, side), round: size / 5 },
    { type: 'polygon', vertices: ring(13, () => size) },
    { type: 'polygon', vertices: ring(10, (i) => (i % 2 ? size / 2 : size)) },
  ];
  return { ...at(shapes, Math.floor(random(0, shapes.length))), ...placed };
}

function addRandomBody(world: World, random: Random, size = 25): void {
  const type = at(['static', 'kinematic', 'dynamic', 'dynamic'] as const, Math.floor(random(0, 4)));
  const motion = type === 'static' ? {} : { vel: randomPoint(random), angularVel: random(-5, 5) };
  world.add({ type, pos: randomPoint(random), angle: random(-3, 3), shapes: [randomShape(random, size)], ...motion });
}

const histories = Object.entries<(world: World, random: Random) => void>({
  'before any step': () => {},
  'after some steps': (world) => run(world, 15),
  'after steps and then edits': (world, random) => {
    run(world, 15);
    for (const [i, body] of world.bodies.entries()) {
      if (i % 5 === 0) body.remove();
      if (i % 5 === 1) body.pos = randomPoint(random);
      if (i % 5 === 2) body.angle += 1;
      if (i % 5 === 3) addRandomBody(world, random);
    }
  },
});

describe.each(histories)('queries agree with brute force %s', (_, history) => {
  function scene() {
    const world = weightlessWorld();
    const random = seededRandom(7);
    for (const i of range(100)) addRandomBody(world, random, i % 33 === 32 ? 150 : 25);
    history(world, random);
    const solids = new Map(world.bodies.map((body) => [body, solidOf(only(body.shapes), body.pos, body.angle)]));

    /** Checks a list of overlapping bodies against the clearance of each body. */
    const expectOverlaps = (found: Body[], clearance: (solid: Solid) => number) => {
      expect(new Set(found).size).toBe(found.length);
      const wrong = [...solids].filter(([body, solid]) => (found.includes(body) ? 1 : -1) * clearance(solid) > MARGIN);
      expect(ids(wrong.map(([body]) => body))).toEqual([]);
    };
    return { world, random, solids, expectOverlaps };
  }

  /** A hit lies between where the path first comes close and where it is first clearly inside. */
  function expectFirstHit(hit: Hit | null | undefined, from: Vec2, to: Vec2, clearance: (point: Vec2) => number) {
    const found = hit?.distance ?? Number.POSITIVE_INFINITY;
    expect(found).toBeGreaterThanOrEqual(march(from, to, MARGIN, clearance));
    expect(found).toBeLessThanOrEqual(march(from, to, -MARGIN, clearance));
  }

  it('queryPoint', () => {
    const { world, random, expectOverlaps } = scene();
    for (const point of range(500).map(() => randomPoint(random))) {
      expectOverlaps(world.queryPoint(point), (solid) => signedDistance(solid, point));
    }
  });

  it('queryRect', () => {
    const { world, random, expectOverlaps } = scene();
    for (const { x, y } of range(60).map(() => randomPoint(random))) {
      const [width, height] = [random(1, 300), random(1, 300)];
      const area = solidOf({ type: 'box', width, height }, vec(x + width / 2, y + height / 2));
      expectOverlaps(world.queryRect({ x, y, width, height }), (solid) => gap(solid, area));
    }
  });

  it('queryShape', () => {
    const { world, random, expectOverlaps } = scene();
    for (const pos of range(60).map(() => randomPoint(random))) {
      const shape = randomShape(random, 60);
      const probe = solidOf(shape, pos);
      expectOverlaps(world.queryShape(shape, pos), (solid) => gap(solid, probe));
    }
  });

  it('raycast and raycastAll', () => {
    const { world, random, solids } = scene();
    for (const from of range(60).map(() => randomPoint(random))) {
      const to = randomPoint(random);
      const hits = world.raycastAll(from, to);
      const distances = hits.map((hit) => hit.distance);
      expect(distances).toEqual([...distances].sort((a, b) => a - b));
      expectNear(world.raycast(from, to)?.distance ?? -1, distances[0] ?? -1, 0.001, 'nearest distance');
      for (const [body, solid] of solids) {
        const hit = hits.find((candidate) => candidate.body === body);
        const start = signedDistance(solid, from);
        if (start < -MARGIN) expect(hit?.distance).toBeUndefined();
        if (start > MARGIN) expectFirstHit(hit, from, to, (point) => signedDistance(solid, point));
        if (!hit) continue;
        const { point, normal } = hit;
        expectNear(distance(from, point), hit.distance, 0.01, 'distance to the point');
        const outside = vec(point.x + 0.1 * normal.x, point.y + 0.1 * normal.y);
        expectNear(signedDistance(solid, outside), 0.1, 0.02, 'clearance along the normal');
      }
    }
  });

  it('castShape', () => {
    const { world, random, solids } = scene();
    for (const from of range(40).map(() => randomPoint(random))) {
      const to = randomPoint(random);
      const shape = randomShape(random, 12);
      expectFirstHit(world.castShape(shape, from, to), from, to, (pos) => {
        const probe = solidOf(shape, pos);
        return Math.min(...[...solids.values()].map((solid) => gap(solid, probe)));
      });
    }
  });
});
