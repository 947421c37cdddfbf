import { describe, expect, it } from 'vitest';
import { combinations, DEFAULTS, FORMS, polyline, SETTINGS, Stage } from './stage.js';
import { KINEMATIC, polygon, range, rotate, STATIC, vec } from './support.js';

const LINE = polyline([vec(-50000, 0), vec(50000, 0)]);
/** Each has its top at y = 0. */
const GROUNDS = Object.entries({
  'a polyline': { ...STATIC, ...LINE },
  'a kinematic polyline': { ...KINEMATIC, ...LINE },
  'a box 1 px thick': { ...STATIC, pos: vec(0, 0.5), width: 100000, height: 1 },
});
const VICTIMS = [
  ['box', 4],
  ['capsule', 3],
  ['ball', 6],
] as const;

describe.each(SETTINGS)('$name', (setting) => {
  describe.each(GROUNDS)('a small body on %s', (_, ground) => {
    function lay([form, thickness]: (typeof VICTIMS)[number]) {
      const stage = new Stage(setting);
      stage.add(ground);
      return { stage, body: stage.add({ pos: vec(0, -thickness / 2), ...FORMS[form](24, thickness) }) };
    }

    it('is not pressed through by a tumbling crate', () => {
      const blows = [
        [64, 700, 0, 10],
        [96, 400, 1, 5],
        [48, 1500, 0.5, -15],
        [128, 1000, 0.3, 3],
      ] as const;
      for (const [victim, [size, speed, angle, angularVel]] of combinations(VICTIMS, blows)) {
        const { stage, body } = lay(victim);
        stage.add({ pos: vec(0, -100), vel: vec(0, speed), angle, angularVel, width: size, height: size });
        stage.run(1);
        expect(stage.pos(body).y, `y of a ${victim[0]} under a crate of ${size} px`).toBeLessThan(0);
      }
    });

    it('is not pressed through by a heavy load', () => {
      for (const [victim, ratio] of combinations(VICTIMS, [30, 1000])) {
        const { stage, body } = lay(victim);
        const load = stage.add({ pos: vec(3, -40), width: 40, height: 40, mass: ratio * body.mass });
        stage.run(1.5);
        load.remove();
        stage.run(0.5);
        expect(stage.pos(body).y, `y of a ${victim[0]} after ${ratio} times its mass`).toBeLessThan(0);
      }
    });

    it('is not pressed through by a paddle that leaves it half the room it needs', () => {
      for (const [victim, seconds] of combinations(VICTIMS, [0.1, 0.5])) {
        const { stage, body } = lay(victim);
        const paddle = stage.add({ ...KINEMATIC, pos: vec(0, -70), width: 100, height: 40 });
        for (const y of [-20 - victim[1] / 2, -70]) {
          paddle.moveTo(stage.toWorld(vec(0, y)), 0, seconds);
          stage.run(seconds + 0.3);
        }
        expect(stage.pos(body).y, `y of a ${victim[0]} after a stroke of ${seconds} s`).toBeLessThan(0);
      }
    });
  });

  it('a body that is shot into a narrow wedge of polyline stays in it', () => {
    for (const [[form, thickness], mouth, speed] of combinations(VICTIMS, [20, 60], [500, 3000])) {
      const stage = new Stage(setting);
      stage.add({ ...STATIC, ...polyline(polygon([-mouth, -300], [0, 0], [mouth, -300]), true) });
      const body = stage.add({ pos: vec(2, -250), angle: 1.5, vel: vec(0, speed), ...FORMS[form](24, thickness) });
      stage.run(1.5);
      const { x, y } = stage.pos(body);
      expect(Math.abs(x), `|x| of a ${form} at ${speed} px/s, mouth ${mouth}`).toBeLessThan((-y * mouth) / 300);
    }
  });

  // Nothing presses on the stick. Where it starts decides how far into a step it meets the corner.
  it.each([
    { form: 'box', size: 20, slope: 0.7, speed: 700, stride: 0.5 },
    { form: 'box', size: 40, slope: 1.1, speed: 1500, stride: 1.5 },
    { form: 'box', size: 12, slope: 0.4, speed: 400, stride: 1.5 },
    { form: 'capsule', size: 20, slope: 0.7, speed: 700, stride: 1.5 },
  ] as const)('a thin $form that slides down a ramp at $speed px/s does not spear the floor', (stick) => {
    const { form, size, slope, speed, stride } = stick;
    for (let start = 40; start < 52; start += stride) {
      const stage = new Stage(setting);
      stage.add({ ...STATIC, ...polyline([rotate(vec(-400, 0), slope), vec(0, 0), vec(4000, 0)]) });
      const [pos, vel] = [rotate(vec(-start, -size / 40 - 1.5), slope), rotate(vec(speed, 0), slope)];
      const body = stage.add({ pos, vel, angle: slope + 0.05, ...FORMS[form](size, 3) });
      stage.run(1);
      expect(stage.pos(body).y, `y from ${start} px up the ramp`).toBeLessThan(0);
    }
  });
});

describe('a closed kinematic jug that is shaken at 36 g', () => {
  const JUGS = {
    polyline: polyline(polygon([-80, -130], [-80, 130], [80, 130], [80, -130]), true),
    'walls 1 px thick': {
      shapes: [-1, 1].flatMap((side) => [
        { type: 'box' as const, width: 1, height: 262, offset: vec(80.5 * side, 0) },
        { type: 'box' as const, width: 162, height: 1, offset: vec(0, 130.5 * side) },
      ]),
    },
  };
  const usual = { setting: DEFAULTS, jug: 'polyline', form: 'ball', count: 150, angle: 0, seconds: 1.5 } as const;

  it.each([
    { ...usual, count: 500, seconds: 4 },
    { ...usual, form: 'box' as const },
    { ...usual, jug: 'walls 1 px thick' as const, count: 300 },
    { ...usual, angle: 1.2, count: 300 },
    ...SETTINGS.slice(1).map((setting) => ({ ...usual, setting })),
  ])('of $jug keeps $count of $form, along an angle of $angle, $setting.name', (trial) => {
    const stage = new Stage(trial.setting);
    const jug = stage.add({ ...KINEMATIC, ...JUGS[trial.jug] });
    const drops = range(trial.count).map((i) => {
      const row = Math.floor(i / 22);
      return stage.add({
        pos: vec(-65 + 6 * (i % 22) + (row % 2), 116 - 6 * row),
        ...FORMS[trial.form](6, 6),
        friction: 0,
      });
    });
    stage.run(1);
    for (const step of range(trial.seconds * stage.stepRate)) {
      const swing = 100 - 100 * Math.cos((step / stage.stepRate) * 3 * 2 * Math.PI);
      jug.moveTo(stage.toWorld(rotate(vec(swing, 0), trial.angle)));
      stage.world.step();
    }
    const middle = stage.pos(jug);
    const lost = drops
      .map((drop) => stage.pos(drop))
      .filter(({ x, y }) => Math.abs(x - middle.x) > 80 || Math.abs(y - middle.y) > 130);
    expect(lost.length, 'drops that leaked').toBe(0);
  });
});
