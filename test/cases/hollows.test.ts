import type { Vec2 } from 'carom';
import { describe, expect, it } from 'vitest';
import { arc, combinations, FORMS, polyline, SETTINGS, Stage } from './stage.js';
import { expectNear, length, STATIC, vec } from './support.js';

const SLICK = { friction: 0, restitution: 0 } as const;

/** Ground whose surface runs from (-100, -depth) through the origin to (100, -depth). */
const DIPS: Record<string, (stage: Stage, depth: number) => unknown> = {
  'a polyline': (stage, depth) => stage.add({ ...STATIC, ...polyline(surface(depth)) }),
  'a concave polygon': (stage, depth) =>
    stage.add({ ...STATIC, vertices: [...surface(depth), vec(100, 50), vec(-100, 50)] }),
  'two bodies': (stage, depth) =>
    [-100, 100].map((x) => stage.add({ ...STATIC, vertices: [vec(x, -depth), vec(0, 0), vec(0, 50), vec(x, 50)] })),
  'two tiles'(stage, depth) {
    const kind = (left: number, right: number) => ({ vertices: [vec(0, left), vec(1, right), vec(1, 1), vec(0, 1)] });
    const rim = 0.5 - depth / 100;
    stage.addTileGrid({
      pos: vec(-100, -50),
      tileSize: 100,
      tiles: [[1, 2]],
      kinds: { 1: kind(rim, 0.5), 2: kind(0.5, rim) },
    });
  },
};

function surface(depth: number): Vec2[] {
  return [vec(-100, -depth), vec(0, 0), vec(100, -depth)];
}

describe.each(SETTINGS)('$name', (setting) => {
  it.each(Object.entries(DIPS))('a body rests in a very shallow dip of %s', (_, addDip) => {
    const bodies = [
      ['ball', 16],
      ['ball', 3],
      ['box', 16],
      ['capsule', 6],
    ] as const;
    for (const [depth, [form, thickness]] of combinations([0.02, 0.05, 0.1, 0.2, 0.5], bodies)) {
      const stage = new Stage(setting);
      addDip(stage, depth);
      const body = stage.add({ pos: vec(0, -thickness / 2), ...FORMS[form](20, thickness) });
      stage.run(1);
      expectNear(stage.pos(body).y, -thickness / 2, 0.5, `y of a ${form} of ${thickness} px in a dip of ${depth} px`);
    }
  });

  it.each([
    { form: 'ball', thickness: 16, seconds: 15 },
    { form: 'ball', thickness: 4, seconds: 3 },
    { form: 'box', thickness: 10, seconds: 3 },
    { form: 'capsule', thickness: 6, seconds: 3 },
  ] as const)(
    'a $form of $thickness px stays in a half-pipe, however finely it is cut',
    ({ form, thickness, seconds }) => {
      for (const pieces of [20, 50, 100, 150, 200, 400, 1000]) {
        const stage = new Stage(setting);
        stage.add({ ...STATIC, ...polyline(arc(150, Math.PI, pieces)) });
        const body = stage.add({ pos: vec(-135, 20), ...FORMS[form](16, thickness) });
        let furthest = 0;
        stage.run(seconds, () => {
          furthest = Math.max(furthest, length(stage.pos(body)));
        });
        expect(furthest, `distance from the middle of ${pieces} pieces`).toBeLessThan(150 - thickness / 2 + 2);
      }
    },
  );

  // Each of n corners leaves cos(2π / n) of the speed, which in a lap of 128 comes to 0.857.
  it.each([
    { radius: 10, speed: 880 },
    { radius: 3, speed: 440 },
    { radius: 25, speed: 2000 },
  ])('a slick ball of radius $radius keeps its $speed px/s around a finely cut loop', ({ radius, speed }) => {
    for (const pieces of [128, 256, 512]) {
      const [stage, track] = [new Stage(setting, 0), 150 - radius];
      stage.add({ ...STATIC, ...SLICK, ...polyline(arc(150, 2 * Math.PI, pieces).slice(1), true) });
      const ball = stage.add({ pos: vec(0, track), radius, vel: vec(speed, 0), ...SLICK });
      stage.run((2 * Math.PI * track) / speed);
      expect(length(stage.pos(ball)), `distance from the middle of ${pieces} pieces`).toBeLessThan(track + 2);
      expect(stage.speed(ball) / speed, `share of speed after a lap of ${pieces} pieces`).toBeGreaterThan(0.85);
    }
  });
});
