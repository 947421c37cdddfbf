import type { Body } from 'carom';
import { describe, expect, it } from 'vitest';
import { combinations, DEFAULTS, FORMS, SETTINGS, Stage } from './stage.js';
import { expectNear, expectVec, GRAVITY, range, rotate, STATIC, vec } from './support.js';

/** A body that comes out is not launched: it keeps less speed than would lift it this many pixels. */
const HOP = 5;
const HALF = 128;

const filled = (columns: number, rows: number, value = 1) => range(rows).map(() => range(columns).map(() => value));
const cells = combinations(range(8), range(8)).map(([column, row]) => vec(32 * column - 112, 32 * row - 112));
const addTiles = (stage: Stage, tileSize: number) =>
  stage.addTileGrid({ pos: vec(-HALF, -HALF), tileSize, tiles: filled((2 * HALF) / tileSize, (2 * HALF) / tileSize) });

/** Each adds a solid square about the origin, whose top is flat once it is turned by `angle`, a right angle or several. */
const BLOCKS = Object.entries<(stage: Stage, angle: number) => unknown>({
  'one box': (stage) => stage.add({ ...STATIC, width: 2 * HALF, height: 2 * HALF }),
  'tiles of 32 px': (stage) => addTiles(stage, 32),
  'tiles of 8 px': (stage) => addTiles(stage, 8),
  'flush bodies': (stage) => cells.map((pos) => stage.add({ ...STATIC, pos, width: 32, height: 32 })),
  'flush shapes': (stage) =>
    stage.add({ ...STATIC, shapes: cells.map((offset) => ({ type: 'box', offset, width: 32, height: 32 })) }),
  'a concave polygon'(stage, angle) {
    const teeth = range(17).map((i) => vec(HALF - 16 * i, HALF - 8 * (i % 2)));
    stage.add({ ...STATIC, angle, vertices: [vec(-HALF, -HALF), vec(HALF, -HALF), ...teeth] });
  },
});

/** Runs until the body sleeps, which it must do straight above `x` on a surface at y = `level`. */
function expectToSurface(stage: Stage, body: Body, x: number, level: number, label: string): void {
  let highest = Number.POSITIVE_INFINITY;
  const isAsleep = () => {
    highest = Math.min(highest, stage.bottom(body));
    return body.sleeping;
  };
  stage.runUntil(4, isAsleep, `${label} sleeps`);
  expectNear(stage.bottom(body), level, 1, `the bottom of ${label}`);
  expectNear(stage.pos(body).x, x, 2, `x of ${label}`);
  expect(level - highest, `the hop of ${label}`).toBeLessThan(HOP);
}

describe.each(BLOCKS)('a body inside %s', (_, addBlock) => {
  const BODIES = [
    ['box', 20, 20],
    ['ball', 20, 20],
    ['capsule', 40, 10],
    ['box', 6, 6],
    ['box', 70, 40],
  ] as const;

  it.each(BODIES)('comes straight up if it is a %s of %d by %d px', (form, length, thickness) => {
    for (const [depth, x] of combinations([3, 8, 15, 24, 60], [0, 13])) {
      const stage = new Stage(DEFAULTS);
      addBlock(stage, 0);
      const body = stage.add({ pos: vec(x, depth - HALF - thickness / 2), ...FORMS[form](length, thickness) });
      expectToSurface(stage, body, x, -HALF, `one ${depth} px deep at x = ${x}`);
    }
  });

  it.each(SETTINGS)('comes straight up when it was teleported there, $name', (setting) => {
    for (const [form, depth] of combinations(['box', 'ball'] as const, [15, 45])) {
      const stage = new Stage(setting);
      addBlock(stage, 0);
      const body = stage.add({ pos: vec(-80, -HALF - 10), ...FORMS[form](20, 20) });
      stage.run(1);
      body.pos = stage.toWorld(vec(32, depth - HALF - 10));
      expectToSurface(stage, body, 32, -HALF, `a ${form} ${depth} px deep`);
    }
  });

  it.each([
    ['top', 0],
    ['right', 1],
    ['bottom', 2],
    ['left', 3],
  ])('leaves by the %s when that is nearest', (_, turns) => {
    for (const [form, depth] of combinations(['box', 'ball'] as const, [15, 45])) {
      const [stage, angle, label] = [new Stage(DEFAULTS, 0), (turns * Math.PI) / 2, `a ${form} ${depth} px deep`];
      addBlock(stage, angle);
      const body = stage.add({ pos: rotate(vec(32, depth - HALF - 10), angle), ...FORMS[form](20, 20) });
      const upright = () => rotate(stage.pos(body), -angle);
      stage.runUntil(4, () => upright().y < -HALF - 9, `${label} is out`);
      stage.run(0.25);
      expectNear(upright().x, 32, 2, `the place along the side of ${label}`);
      expect(stage.speed(body), `the speed of ${label}`).toBeLessThan(Math.sqrt(2 * GRAVITY * HOP));
    }
  });
});

describe.each(SETTINGS)('$name', (setting) => {
  it('a crate put into a seam of a tile floor comes out', () => {
    for (const depth of [3, 8, 15, 24]) {
      const stage = new Stage(setting);
      stage.addTileGrid({ pos: vec(-160, 0), tileSize: 32, tiles: filled(10, 3) });
      const crate = stage.add({ pos: vec(0, depth - 10), width: 20, height: 20 });
      expectToSurface(stage, crate, 0, 0, `one ${depth} px deep`);
    }
  });

  /** A floor whose top is one empty row under y = 0. */
  function addFloor(stage: Stage, tileSize: number) {
    return stage.addTileGrid({ tileSize, tiles: [...filled(10, 1, 0), ...filled(10, 2)] });
  }

  it.each([16, 32, 64])('a row of tiles of %d px that is set on a body lifts it', (tileSize) => {
    for (const [form, column] of combinations(['box', 'ball'] as const, [5.5, 5])) {
      const [stage, size, x] = [new Stage(setting), 0.625 * tileSize, column * tileSize];
      const grid = addFloor(stage, tileSize);
      const body = stage.add({ pos: vec(x, tileSize - size / 2), ...FORMS[form](size, size) });
      stage.run(2);
      for (const each of [4, 5, 6]) grid.setTile(each, 0, 1);
      stage.run(0.1);
      expectToSurface(stage, body, x, 0, `a ${form} at column ${column}`);
    }
  });

  it('a tile that is set on the edge of a crate moves it aside', () => {
    const stage = new Stage(setting);
    const grid = addFloor(stage, 32);
    const crate = stage.add({ pos: vec(164, 26), width: 12, height: 12, friction: 2 });
    stage.run(2);
    grid.setTile(5, 0, 1);
    stage.run(2);
    // With a friction of 1, a body slides as far as its speed would lift it.
    expectVec(stage.pos(crate), vec(154 - HOP / 2, 26), HOP / 2 + 0.5, 'pos');
  });
});
