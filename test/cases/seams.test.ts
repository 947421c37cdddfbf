import type { Body, BodyOptions, ShapeDef, Vec2, World } from 'carom';
import { describe, expect, it } from 'vitest';
import {
  addBall,
  addBox,
  at,
  createWorld,
  DT,
  ELASTIC,
  expectNear,
  expectVec,
  expectWithinPercent,
  GRAVITY,
  length,
  polygon,
  radians,
  range,
  rotate,
  run,
  runUntil,
  STATIC,
  vec,
  weightlessWorld,
  ZERO,
} from './support.js';

const SMOOTH = { friction: 0 } as const;

function addTile(world: World, column: number): Body {
  return addBox(world, 16 + 32 * column, 516, 32, 32, { ...STATIC, ...SMOOTH });
}

function addPolyline(world: World, vertices: Vec2[], options?: BodyOptions): Body {
  return world.add({ ...STATIC, ...SMOOTH, ...options, shapes: [{ type: 'polyline', vertices }] });
}

/** Bodies that stand on y = 500 at x = 50 and move right at 300 px/s. */
const sliders = Object.entries({
  'an upright box': (world: World) =>
    addBox(world, 50, 485, 30, 30, { ...SMOOTH, fixedRotation: true, vel: vec(300, 0) }),
  'a free box': (world: World) => addBox(world, 50, 485, 30, 30, { ...SMOOTH, vel: vec(300, 0) }),
  'a bouncy ball': (world: World) => addBall(world, 50, 492, 8, { ...SMOOTH, restitution: 0.5, vel: vec(300, 0) }),
});

function expectGlide(world: World, body: Body, steps: number): void {
  const start = { ...body.pos };
  run(world, steps, (step) => {
    if (step < 10) return;
    expectVec(body.vel, vec(300, 0), 1, `step ${step}: vel`);
    expectNear(body.pos.y, start.y, 0.5, `step ${step}: y`);
  });
  expectNear(body.pos.x, start.x + 300 * steps * DT, 5, 'final x');
}

describe.each(sliders)('%s glides', (_, addSlider) => {
  it('over a hundred separate tiles', () => {
    const world = createWorld();
    for (const column of range(100)) addTile(world, column);
    expectGlide(world, addSlider(world), 540);
  });

  it('over the shapes of one static body', () => {
    const world = createWorld();
    const shapes = range(30).map((i): ShapeDef => ({ type: 'box', width: 32, height: 32, offset: vec(32 * i, 0) }));
    world.add({ ...STATIC, ...SMOOTH, pos: vec(16, 516), shapes });
    expectGlide(world, addSlider(world), 150);
  });

  it('over tiles that were added, moved in and replaced after the first step', () => {
    const world = createWorld();
    const tiles = range(30).map((column) => addTile(world, column));
    at(tiles, 5).remove();
    at(tiles, 10).pos.y = 900;
    world.step();
    addTile(world, 5);
    at(tiles, 10).pos.y = 516;
    at(tiles, 15).remove();
    addTile(world, 15);
    expectGlide(world, addSlider(world), 150);
  });

  it.each(['left to right', 'right to left'])('along a flat polyline drawn %s', (direction) => {
    const world = createWorld();
    const vertices = range(50).map((i) => vec(20 * i, 500));
    addPolyline(world, direction === 'left to right' ? vertices : vertices.reverse());
    expectGlide(world, addSlider(world), 150);
  });

  it('over the crest of a polyline without catching or hopping', () => {
    const world = createWorld();
    const hill = range(40).map((i) => vec(200 + 20 * i, 500 + 0.1 * i * i));
    addPolyline(world, [vec(0, 500), ...hill]);
    const body = addSlider(world);
    const start = body.pos.y;
    const energy = () =>
      0.5 * (length(body.vel) ** 2 + (body.inertia / body.mass) * body.angularVel ** 2) -
      GRAVITY * (body.pos.y - start);
    let before = energy();
    run(world, 120, (step) => {
      // A box that is free to rock loses a little at each corner. A catch would cost far more at once.
      expectWithinPercent(energy(), before, 0.5, `energy at step ${step}`);
      before = energy();
      expect(body.vel.x, `vx at step ${step}`).toBeGreaterThanOrEqual(299);
      expect(body.pos.y, `y at step ${step}`).toBeGreaterThanOrEqual(start - 0.5);
    });
    const lossless = Math.sqrt(300 ** 2 + 2 * GRAVITY * (body.pos.y - start));
    if (body.angle === 0) expectWithinPercent(length(body.vel), lossless, 1, 'speed');
    else expect(length(body.vel)).toBeLessThanOrEqual(lossless);
  });
});

describe('a wall of bricks', () => {
  it('reflects a ball as one flat face does, wherever it lands', () => {
    for (const offset of range(32)) {
      const world = weightlessWorld();
      for (const column of range(20)) addBox(world, 32 * column, 516, 32, 32, { ...STATIC, ...ELASTIC });
      const ball = addBall(world, 100 + offset, 400, 8, { ...ELASTIC, vel: vec(400, 300) });
      run(world, 40);
      expectVec(ball.vel, vec(400, -300), 1.5, `offset ${offset}: vel`);
    }
  });

  it.each(
    Object.entries({
      removed: (brick: Body) => brick.remove(),
      'moved away': (brick: Body) => {
        brick.pos = vec(0, 2000);
      },
      disabled: (brick: Body) => {
        brick.enabled = false;
      },
    }),
  )('is solid on the face that a %s brick had covered', (_, takeAway) => {
    const world = weightlessWorld();
    const bricks = range(3).map((column) => addTile(world, column));
    world.step();
    takeAway(at(bricks, 0));
    const ball = addBall(world, -50, 516, 8, { ...ELASTIC, vel: vec(300, 0) });
    run(world, 30);
    expectVec(ball.vel, vec(-300, 0), 1.5, 'vel');
  });

  it('is solid on a face that is covered only by a brick that the ball ignores', () => {
    const world = weightlessWorld({ layers: ['ghost'] });
    addTile(world, 0).layer = 'ghost';
    addTile(world, 1);
    const ball = addBall(world, -50, 516, 8, { ...ELASTIC, collidesWith: ['default'], vel: vec(300, 0) });
    run(world, 30);
    expectVec(ball.vel, vec(-300, 0), 1.5, 'vel');
  });

  it('stops a box at a real step', () => {
    const world = createWorld();
    for (const column of range(10)) addTile(world, column).pos.y -= column >= 5 ? 4 : 0;
    const box = addBox(world, 50, 485, 30, 30, { ...SMOOTH, fixedRotation: true, vel: vec(300, 0) });
    run(world, 60);
    expectVec(box.pos, vec(145, 485), 0.5, 'pos');
  });
});

describe('polyline corners', () => {
  it('a concave corner takes only the velocity that points into the next segment', () => {
    const world = weightlessWorld();
    const slope = radians(20);
    addPolyline(world, [vec(-500, 0), ZERO, rotate(vec(500, 0), -slope)]);
    const ball = addBall(world, -100, -10, 10, { ...SMOOTH, vel: vec(300, 0) });
    run(world, 60);
    expectVec(ball.vel, rotate(vec(300 * Math.cos(slope), 0), -slope), 1.5, 'vel');
  });

  it('a ball climbs the far side of a bowl as high as its corners allow', () => {
    const world = createWorld();
    const turn = radians(2);
    addPolyline(
      world,
      range(91).map((i) => rotate(vec(300, 0), i * turn)),
    );
    const start = rotate(vec(289.9, 0), radians(150));
    const ball = addBall(world, start.x, start.y, 10, SMOOTH);
    runUntil(world, 120, () => ball.pos.x > 0 && ball.vel.x <= 0);
    // Each of the 60 corners on the way keeps cos²(turn) of the kinetic energy.
    const drop = 290 - start.y;
    expect(290 - ball.pos.y).toBeGreaterThanOrEqual(drop * Math.cos(turn) ** 120 - 0.5);
    expect(290 - ball.pos.y).toBeLessThanOrEqual(drop + 0.5);
  });

  it('a sharp peak throws back a ball that lands exactly on it', () => {
    const world = weightlessWorld();
    addPolyline(world, polygon([-50, 100], [0, 0], [50, 100]));
    const ball = addBall(world, 0, -100, 10, { ...ELASTIC, vel: vec(0, 300) });
    run(world, 40);
    expectVec(ball.vel, vec(0, -300), 1.5, 'vel');
  });

  it('a loop keeps a fast ball inside, at its speed', () => {
    const world = weightlessWorld();
    const vertices = range(12).map((i) => rotate(vec(200, 0), radians(30 * i)));
    world.add({ ...STATIC, shapes: [{ type: 'polyline', vertices, loop: true }] });
    const ball = addBall(world, 30, 50, 6, { ...ELASTIC, vel: vec(1200, 900) });
    run(world, 600, (step) => expect(length(ball.pos), `radius at step ${step}`).toBeLessThan(195));
    expectWithinPercent(length(ball.vel), 1500, 1, 'speed');
  });
});
