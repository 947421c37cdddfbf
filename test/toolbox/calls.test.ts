import type { Vec2 } from 'carom';
import { describe, expect, it } from 'vitest';
import { anchorGap } from '../cases/joint-support.js';
import {
  addBall,
  addBox,
  addGround,
  addStack,
  createWorld,
  distance,
  expectNear,
  expectVec,
  expectWithinPercent,
  KINEMATIC,
  polygon,
  range,
  rotate,
  run,
  runUntil,
  STATIC,
  seededRandom,
  vec,
  weightlessWorld,
  ZERO,
} from '../cases/support.js';

const areaOf = (points: Vec2[]) =>
  points.slice(1).reduce((sum, { x, y }, i) => sum + (points[i].x * y - x * points[i].y) / 2, 0);

function distanceToSegment(point: Vec2, a: Vec2, b: Vec2): number {
  const share = Math.max(
    0,
    Math.min(1, ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2),
  );
  return distance(point, vec(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)));
}

describe('a body', () => {
  it('maps points between its frame and the world, and tells their velocity', () => {
    const box = addBox(weightlessWorld(), 100, 50, 40, 40, {
      angle: Math.PI / 2,
      vel: vec(5, 0),
      angularVel: 2,
      localCenterOfMass: vec(10, 0),
    });
    expectVec(box.velocityAt(vec(100, 70)), vec(-15, 0), 1e-4);
    box.scale = 2;
    expectVec(box.toWorld(vec(10, 5)), vec(90, 70), 1e-4);
    expectVec(box.toLocal(vec(90, 70)), vec(10, 5), 1e-4);
    expectVec(box.centerOfMass, vec(100, 70), 1e-4);
  });

  it('keeps its points and their velocities when its centre of mass is moved, and then turns about that', () => {
    const world = weightlessWorld();
    const box = addBox(world, 0, 0, 100, 100, { angularVel: 2, vel: vec(0, -60) });
    const { inertia } = box;
    box.localCenterOfMass = vec(30, 0);
    expectVec(box.velocityAt(ZERO), vec(0, -60), 1e-4);
    run(world, 30);
    expectVec(box.centerOfMass, vec(30, 0), 1e-3);
    expect(box.inertia).toBe(inertia);
  });

  it('keeps a stated inertia through changes of mass and scale', () => {
    const box = addBox(weightlessWorld(), 0, 0, 100, 100, { inertia: 50 });
    [box.mass, box.scale] = [7, 2];
    box.applyAngularImpulse(100);
    expect(box.inertia).toBe(50);
    expectNear(box.angularVel, 2, 1e-5);
  });

  it.each(['dynamic', 'static'] as const)(
    'that is %s and may not sleep keeps awake what it touches, and nothing else',
    (type) => {
      const world = createWorld();
      addGround(world);
      const base = addBox(world, 0, -20, 40, 40, { type, canSleep: false });
      const [top, apart] = [addBox(world, 0, -60, 40, 40), addBox(world, 300, -20, 40, 40)];
      run(world, 200);
      expect([top.sleeping, apart.sleeping]).toEqual([false, true]);
      base.canSleep = true;
      runUntil(world, 100, () => top.sleeping);
    },
  );

  it('is teleported with what is joined to it', () => {
    const world = weightlessWorld();
    const { parts, joints } = world.addRagdoll({ pos: ZERO, height: 200, vel: vec(100, 0) });
    parts.head.angularVel = 5;
    run(world, 10);
    const [angles, { x, y }] = [joints.map((joint) => joint.angle), parts.head.vel];
    const moved = parts.pelvis.teleport(vec(5000, 300), parts.pelvis.angle + 3);
    expect([moved[0], moved.length]).toEqual([parts.pelvis, 11]);
    expectVec(parts.head.vel, rotate(vec(x, y), 3), 1e-3);
    for (const [i, joint] of joints.entries()) expectNear(joint.angle, angles[i], 1e-5);
    run(world, 10, () => expect(Math.max(...joints.map(anchorGap))).toBeLessThan(0.5));
    expect(parts.head.joints()).toEqual(joints.filter((joint) => joint.a === parts.head || joint.b === parts.head));
  });

  it.each([
    { type: 'circle', radius: 30 },
    { type: 'box', width: 80, height: 40, round: 10, angle: 1, offset: vec(5, 9) },
    { type: 'capsule', from: vec(-20, 0), to: vec(20, 9), radius: 12 },
    { type: 'polygon', vertices: polygon([0, 0], [0, 90], [30, 90], [30, 30], [90, 30], [90, 0]), round: 3 },
  ] as const)('has the outline of its $type', (shape) => {
    const world = weightlessWorld();
    const body = world.add({ pos: vec(300, 100), angle: 0.7, shapes: [shape] });
    body.scale = 1.5;
    const [outline] = body.outlines();
    expect(outline[0]).toEqual(outline[outline.length - 1]);
    expectWithinPercent(areaOf(outline), body.area, 1.2);
    for (const point of outline) expectNear(world.nearest(point)?.distance, 0, 0.01);
  });

  it('is copied through JSON', () => {
    const world = weightlessWorld({ layers: ['glass'] });
    const shapes = [
      { type: 'capsule', from: vec(-9, 0), to: vec(9, 2), radius: 5, friction: 0.1 },
      { type: 'circle', radius: 50, offset: vec(3, 3), sensor: true },
    ] as const;
    const options = {
      mass: 3,
      inertia: 70,
      localCenterOfMass: vec(1, 2),
      group: 'g',
      layer: 'glass',
      collidesWith: ['default'],
      field: { pull: 4 },
    };
    const body = world.add({
      shapes,
      pos: vec(1, 2),
      angle: 1,
      vel: vec(3, 4),
      angularVel: 2,
      damping: 0.5,
      id: 'one',
      data: 1,
      ...options,
    });
    body.scale = 2;
    const copy = world.add(JSON.parse(JSON.stringify(body)));
    expect(copy.toJSON()).toEqual(body.toJSON());
    run(world, 30);
    for (const key of ['aabb', 'centerOfMass', 'mass', 'inertia', 'field', 'maxSpeed'] as const)
      expect(copy[key]).toEqual(body[key]);
    body.remove();
    expect(Object.keys(body.toJSON())).toEqual(['pos', 'angle']);
  });
});

describe('a world', () => {
  it('scales real time after its limit, and keeps the scale through a restore', () => {
    const world = createWorld({ timeScale: 0.25 });
    const saved = world.snapshot();
    expect(range(60).reduce((steps) => steps + world.update(1 / 60), 0)).toBe(15);
    world.timeScale = 3;
    world.restore(saved);
    expect(world.update(10)).toBe(18);
    world.timeScale = 0;
    expect(world.update(0.1)).toBe(0);
  });

  it('finds the nearest point as brute force does', () => {
    const [world, random] = [weightlessWorld(), seededRandom(7)];
    const outlines = range(60).flatMap(() =>
      addBox(world, random(-3e3, 3e3), random(-3e3, 3e3), random(5, 300), random(5, 300), {
        angle: random(0, 3),
      }).outlines(),
    );
    outlines.push(
      ...world
        .add({ ...STATIC, shapes: [{ type: 'polyline', vertices: polygon([-4e3, 0], [0, 4e3], [4e3, 0]) }] })
        .outlines(),
    );
    world.addTileGrid({ pos: vec(5000, 0), tileSize: 50, tiles: [[1, 1, 1]] });
    outlines.push(polygon([5000, 0], [5150, 0], [5150, 50], [5000, 50], [5000, 0]));
    for (const point of range(300).map(() => vec(random(-9e3, 9e3), random(-9e3, 9e3)))) {
      const edges = outlines.flatMap((points) =>
        points.slice(1).map((to, i) => distanceToSegment(point, points[i], to)),
      );
      const least = world.queryPoint(point).length > 0 ? 0 : Math.min(...edges);
      const hit = world.nearest(point);
      expectNear(hit?.distance, least, 0.01);
      if (hit) expectVec(vec(hit.point.x + least * hit.normal.x, hit.point.y + least * hit.normal.y), point, 0.02);
      if (least > 0) expect(world.nearest(point, { within: 0.99 * least })).toBeNull();
    }
  });

  it('finds the bounds, a soft body and the inside of a shape', () => {
    const world = weightlessWorld({ bounds: { x: 0, y: 0, width: 1000, height: 1000 } });
    const blob = world.addSoftBody({ pos: vec(500, 500), width: 100, height: 100 });
    expect(world.nearest(vec(30, 400))).toMatchObject({ body: { id: 'bounds' }, distance: 30, normal: { x: 1 } });
    expectNear(world.nearest(vec(600, 510))?.distance, 50, 0.01);
    expect(world.nearest(vec(510, 500))).toMatchObject({ body: blob, distance: 0, normal: ZERO });
    expect(weightlessWorld().nearest(ZERO)).toBeNull();
  });

  it('writes only the velocities that differ', () => {
    const world = createWorld();
    addGround(world);
    const [gone, idle, steered] = [0, 1, 2].map((i) => addBox(world, 100 * i, -20, 40, 40));
    const [lift, hero] = [
      addBox(world, 900, -300, 40, 40, KINEMATIC),
      world.addPlatformer({ pos: vec(-200, -12), width: 16, height: 24 }),
    ];
    gone.remove();
    runUntil(world, 100, () => idle.sleeping && steered.sleeping);
    const [rows, hash] = [world.readVelocities(), world.hash()];
    expect(rows[3 * gone.index]).toBeNaN();
    rows.fill(Number.NaN, 0, 3);
    world.writeVelocities(rows);
    expect(world.hash()).toBe(hash);
    rows.set([6000, -50, 2], 3 * steered.index);
    rows.set([0, 70, 0], 3 * lift.index);
    rows.set([0, -300, 0], 3 * hero.index);
    world.writeVelocities(rows);
    expect([idle.sleeping, steered.sleeping, steered.vel.x, steered.angularVel, lift.vel.y, hero.vel.y]).toEqual([
      true,
      false,
      6000,
      2,
      70,
      -300,
    ]);
  });

  it('lets nothing that is steered in bulk pass through a wall', () => {
    const world = weightlessWorld();
    const ball = addBall(world, 0, 0, 5, { vel: vec(-10, 0) });
    addBox(world, 100, 0, 2, 200, STATIC);
    world.step();
    world.writeVelocities(Float32Array.of(20_000, 0, 0, 0, 0, 0));
    world.step();
    expectNear(ball.pos.x, 94, 0.5);
  });

  it('counts what is awake and what touches', () => {
    const world = createWorld();
    world.addTileGrid({ pos: vec(-160, 0), tileSize: 16, tiles: [Array(20).fill(1)] });
    const stack = addStack(world, 3, 40, 0);
    expect(world.stats).toEqual({ awake: 0, contacts: 0 });
    run(world, 10);
    expect(world.stats).toEqual({ awake: 3, contacts: 3 });
    runUntil(world, 200, () => stack[0].sleeping);
    expect(world.stats).toEqual({ awake: 0, contacts: 3 });
  });
});
