import { describe, it } from 'vitest';
import { combinations, FORMS, polyline, SETTINGS, type Setting, Stage } from './stage.js';
import { expectNear, expectVec, polygon, radians, range, rotate, STATIC, vec } from './support.js';

const RESTITUTIONS = [0.2, 0.5, 0.7, 0.9];
const BODIES = [
  ['box', 100, 20],
  ['box', 40, 40],
  ['box', 60, 6],
  ['capsule', 60, 16],
  ['ball', 32, 32],
] as const;
/** Up to the coordinate limit, where a float resolves 1 px. */
const FAR_SETTINGS: Setting[] = [
  { name: '10 km out', origin: vec(-1e6, 1e6) },
  { name: '99 km out', origin: vec(9.9e6, 9.9e6) },
];

/** Half a pixel, and two steps of a float. */
const toleranceIn = ({ origin }: Setting) => 0.5 + Math.abs(origin?.x ?? 0) * 2 ** -22;

/** Each has its top at y = 0. */
const FLOORS = Object.entries<(stage: Stage) => unknown>({
  'a box': (stage) => stage.add({ ...STATIC, pos: vec(0, 50), width: 20000, height: 100 }),
  'a polyline': (stage) => stage.add({ ...STATIC, ...polyline(range(201).map((i) => vec(50 * i - 5000, 0))) }),
  tiles: (stage) => stage.addTileGrid({ pos: vec(-4816, 0), tileSize: 32, tiles: [range(301).map(() => 1)] }),
});

describe.each([...SETTINGS, ...FAR_SETTINGS])('$name', (setting) => {
  const tolerance = toleranceIn(setting);

  // A ball that falls 150 px with a restitution of 0.9 has done bouncing after 0.55 × 1.9 / 0.1 = 10.5 s.
  it.each(FLOORS)('a bouncy body comes to rest on %s', (_, addFloor) => {
    for (const [[form, length, thickness], restitution] of combinations(BODIES, [0.5, 0.9])) {
      const [stage, label] = [new Stage(setting), `a ${form} of ${length} px with a restitution of ${restitution}`];
      addFloor(stage);
      const body = stage.add({ pos: vec(0, -150), angle: 0.3, ...FORMS[form](length, thickness), restitution });
      stage.runUntil(30, () => body.sleeping, `${label} sleeps`);
      expectNear(stage.bottom(body), 0, tolerance, `the bottom of ${label}`);
    }
  });

  // A ball loses little at a shallow corner, so there it is damped.
  it.each([
    { rise: 80, damping: 1 },
    { rise: 230, damping: 0 },
    { rise: 600, damping: 0 },
  ])('a ball comes to rest in a valley that rises by $rise in 400', ({ rise, damping }) => {
    for (const restitution of [0.3, 0.6, 0.9]) {
      const [stage, label] = [new Stage(setting), `a ball with a restitution of ${restitution}`];
      stage.add({ ...STATIC, ...polyline(polygon([-400, -rise], [0, 0], [400, -rise])) });
      const ball = stage.add({ pos: vec(30, -54 - (30 * rise) / 400), radius: 16, restitution, damping });
      stage.runUntil(60, () => ball.sleeping, `${label} sleeps`);
      expectVec(stage.pos(ball), vec(0, -16 * Math.hypot(1, rise / 400)), 2 * tolerance, label);
    }
  });

  it('a bouncy box or capsule comes to rest in a valley', () => {
    for (const [[form, length, thickness], restitution] of combinations(BODIES.slice(0, -1), [0.5, 0.9])) {
      const stage = new Stage(setting);
      for (const x of [-800, 800]) stage.add({ ...STATIC, vertices: polygon([x, -460], [0, 0], [0, 100], [x, 100]) });
      const body = stage.add({ pos: vec(30, -150), angle: 0.3, ...FORMS[form](length, thickness), restitution });
      stage.runUntil(40, () => body.sleeping, `a ${form} of ${length} px with a restitution of ${restitution} sleeps`);
      expectNear(stage.pos(body).y, -30, 30, 'y');
    }
  });

  // A friction of 1 holds up to 45 degrees.
  it.each([5, 15])('a bouncy plank comes to rest on a slope of %d degrees', (degrees) => {
    for (const [form, restitution] of combinations(['box', 'capsule'] as const, RESTITUTIONS)) {
      const [stage, angle] = [new Stage(setting), radians(degrees)];
      stage.add({ ...STATIC, pos: rotate(vec(0, 50), angle), angle, width: 20000, height: 100, friction: 1 });
      const plank = stage.add({ pos: vec(0, -80), angle: 0.3, ...FORMS[form](100, 20), restitution, friction: 1 });
      stage.runUntil(30, () => plank.sleeping, `a ${form} with a restitution of ${restitution} sleeps`);
      const isOnEnd = Math.abs(Math.sin(plank.angle - angle)) > 0.5;
      expectNear(rotate(stage.pos(plank), -angle).y, isOnEnd ? -50 : -10, tolerance, 'the height over the slope');
    }
  });

  // Nothing here bounces, and the damping leaves e^-30 of any motion. The gap is too narrow to fall through.
  it.each([
    { width: 40, height: 48, angle: 0.2 },
    { width: 36, height: 60, angle: 0.1 },
    { width: 50, height: 40, angle: 0.4 },
  ])('a damped, slick crate of $width by $height px comes to rest between a ledge and a wall', (crate) => {
    const stage = new Stage(setting);
    stage.add({ ...STATIC, pos: vec(-132, -50), width: 200, height: 100 });
    stage.add({ ...STATIC, pos: vec(50, -200), width: 100, height: 400 });
    stage.add({ ...STATIC, pos: vec(-280, -200), width: 100, height: 400 });
    const body = stage.add({
      pos: vec(-11 - crate.width / 2, -150),
      ...crate,
      friction: 0,
      damping: 1,
      angularDamping: 1,
    });
    stage.runUntil(60, () => body.sleeping, 'it sleeps');
  });
});
