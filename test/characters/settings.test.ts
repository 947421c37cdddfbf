import type { CaromError, Mover, Platformer, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { bad } from '../api/support.js';
import { createWorld, errorFrom, expectNear, radians, run, vec, ZERO } from '../cases/support.js';

const SCALED = {
  ...{ runSpeed: 180, acceleration: 2000, deceleration: 2000, jumpHeight: 56, maxFallSpeed: 320 },
  ...{ cornerCorrection: 4, stepHeight: 4, snapDistance: 4, wallSlideSpeed: 80, wallJumpSpeed: 260 },
};
const UNSCALED = {
  ...{ airControl: 0.65, jumpTime: 0.36, jumpCutGravity: 2.5, fallGravity: 1.5 },
  ...{ coyoteTime: 0.1, jumpBufferTime: 0.1, airJumps: 0, maxSlope: radians(50) },
};
const HERO = { pos: ZERO, width: 16, height: 24 };

function expectSettings(hero: Mover, expected: Record<string, number>, factor = 1): void {
  for (const [key, value] of Object.entries(expected)) {
    expectNear(Reflect.get(hero, key), value * factor, 1e-5 * value * factor, key);
  }
}

describe('the settings of a platformer', () => {
  it.each([
    [24, 100],
    [48, 100],
    [24, 32],
    [1.8, 1],
  ])('scale with a height of %d, but for times and ratios, at %d px a metre', (height, pixelsPerMeter) => {
    const hero = createWorld({ pixelsPerMeter }).addPlatformer({ pos: ZERO, width: height / 2, height });
    expectSettings(hero, SCALED, height / 24);
    expectSettings(hero, { ...UNSCALED, pushMass: 3 * hero.mass });
    expect([hero.wallJump, { ...hero.input }]).toEqual([false, { move: 0, jump: false, down: false }]);
  });

  it('are never scaled when given, nor by a later resize', () => {
    const hero = createWorld().addPlatformer({ ...HERO, height: 96, ...SCALED, runSpeed: undefined, pushMass: 7 });
    hero.resize(10, 10);
    expectSettings(hero, { ...SCALED, runSpeed: 720, pushMass: 7 });
  });

  it('read back as they were written', () => {
    const hero = createWorld().addPlatformer(HERO);
    const keys = [...Object.keys(SCALED), ...Object.keys(UNSCALED), 'pushMass'];
    const values = { ...Object.fromEntries(keys.map((key, i) => [key, (i + 1) / 32])), airJumps: 2 };
    Object.assign(hero, values, { wallJump: true });
    expectSettings(hero, values);
    Object.assign(hero, { acceleration: Infinity, deceleration: Infinity, maxFallSpeed: Infinity });
    expect([hero.acceleration, hero.deceleration, hero.maxFallSpeed]).toEqual([Infinity, Infinity, Infinity]);
    expect(hero.wallJump).toBe(true);
  });

  it('give the same jump in metres', () => {
    const world = createWorld({ pixelsPerMeter: 1, bounds: { x: -50, y: -50, width: 100, height: 50 } });
    const hero = world.addPlatformer({ pos: vec(0, -0.9), width: 0.6, height: 1.8 });
    world.step();
    hero.input.jump = true;
    run(world, 22);
    expectNear(-0.9 - hero.pos.y, (56 * 1.8) / 24, 0.005, 'height');
  });
});

type Scene = { world: World; hero: Platformer; mover: Mover };
type Case = [message: RegExp, action: (scene: Scene) => unknown];

const addHero = (def: object) => (scene: Scene) => scene.world.addPlatformer({ ...HERO, ...def });
const addMover = (def: object) => (scene: Scene) => scene.world.addMover(bad({ pos: ZERO, ...def }));
const write = (key: string, value: unknown) => (scene: Scene) => Reflect.set(scene.hero, key, value);
const input = (key: string, value: unknown) => (scene: Scene) => Reflect.set(scene.hero.input, key, value);

const CASES: Partial<Record<CaromError['code'], Case[]>> = {
  'invalid-argument': [
    [/^world.addPlatformer: def .*undefined/, ({ world }) => world.addPlatformer(bad(undefined))],
    [/^world.addPlatformer: pos .*undefined/, addHero({ pos: undefined })],
    [/^world.addPlatformer: height .*undefined/, addHero({ height: undefined })],
    [/^world.addPlatformer: width .*0$/, addHero({ width: 0 })],
    [/^world.addPlatformer: jumpTime .*0$/, addHero({ jumpTime: 0 })],
    [/^world.addPlatformer: maxSlope .*50$/, addHero({ maxSlope: 50 })],
    [/^world.addPlatformer: airJumps .*1\.5$/, addHero({ airJumps: 1.5 })],
    [/^world.addPlatformer: wallJump .*1$/, addHero({ wallJump: 1 })],
    [/^world.addPlatformer: mass .*0$/, addHero({ mass: 0 })],
    [/^world.addMover: .*radius/, addMover({})],
    [/^world.addMover: .*radius.*width/, addMover({ radius: 5, width: 5, height: 5 })],
    [/^world.addMover: radius .*-5$/, addMover({ radius: -5 })],
    [/^world.addMover: topDown .*"yes"$/, addMover({ radius: 5, topDown: 'yes' })],
    ...[...Object.keys(SCALED), ...Object.keys(UNSCALED), 'pushMass'].flatMap((key): Case[] => [
      [new RegExp(`: ${key} .*NaN$`), write(key, Number.NaN)],
      [new RegExp(`: ${key} .*-1$`), write(key, -1)],
    ]),
    [/runSpeed .*Infinity$/, write('runSpeed', Infinity)],
    [/move .*NaN$/, input('move', Number.NaN)],
    [/move .*undefined$/, input('move', undefined)],
    [/jump .*1$/, input('jump', 1)],
    [/resize: height .*0$/, ({ hero }) => hero.resize(10, 0)],
    [/resize: width .*NaN$/, ({ hero }) => hero.resize(Number.NaN, 10)],
    [/"landed".*"land"/, ({ hero }) => hero.on(bad('landed'), () => {})],
    [/"jump"/, ({ mover }) => mover.on(bad('jump'), () => {})],
  ],
  'unknown-option': [
    [/jumpHight.*jumpHeight/, addHero({ jumpHight: 50 })],
    [/radius/, addHero({ radius: 5 })],
    [/runSpeed/, addMover({ radius: 5, runSpeed: 50 })],
  ],
  'duplicate-id': [[/"hero"/, addMover({ radius: 5, id: 'hero' })]],
  unsupported: [
    [/angle/, write('angle', 1)],
    [/angularVel/, write('angularVel', 1)],
    [/type/, write('type', 'dynamic')],
    [/shapes/, write('shapes', [{ type: 'circle', radius: 5 }])],
    [/angle/, ({ mover }) => Reflect.set(mover, 'angle', 1)],
  ],
};

describe.each(Object.entries(CASES))('a call that is refused as %s', (code, cases) => {
  it.each(cases)('says %s and changes nothing', (message, action) => {
    const world = createWorld();
    const hero = world.addPlatformer({ ...HERO, id: 'hero' });
    const mover = world.addMover({ pos: vec(100, 0), radius: 5 });
    const before = world.hash();
    const error = errorFrom(() => action({ world, hero, mover }));
    expect(error.message).toMatch(message);
    expect(error.code).toBe(code);
    expect([world.hash(), world.bodies.length, mover.kind]).toEqual([before, 2, 'mover']);
    expectSettings(hero, { ...SCALED, ...UNSCALED });
  });
});
