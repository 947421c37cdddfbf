import { describe, it } from 'vitest';
import { FORMS, NEAR_SETTINGS, Stage } from './stage.js';
import { expectNear, expectWithinPercent, GRAVITY, KINEMATIC, radians, rotate, STATIC, vec, ZERO } from './support.js';

const FLOOR = { pos: vec(0, 50), width: 4000, height: 100 };

describe.each(NEAR_SETTINGS)('what moves slowly does not sleep, $name:', (setting) => {
  it.each([
    { form: 'box', speed: 0.3, seconds: 60 },
    { form: 'capsule', speed: -0.3, seconds: 10 },
    { form: 'box', speed: 0.1, seconds: 10 },
    { form: 'box', speed: -2, seconds: 10 },
  ] as const)('a $form on a belt of $speed px/s', ({ form, speed, seconds }) => {
    const stage = new Stage(setting);
    stage.add({ ...STATIC, ...FLOOR, surfaceSpeed: speed });
    const load = stage.add({ pos: vec(0, -10), ...FORMS[form](form === 'box' ? 20 : 50, 20) });
    stage.run(seconds);
    expectWithinPercent(stage.pos(load).x, speed * seconds, 10, 'x');
  });

  it.each([0.3, -2])('a stack on a platform of %d px/s', (speed) => {
    const stage = new Stage(setting);
    stage.add({ ...KINEMATIC, ...FLOOR, vel: vec(speed, 0) });
    const stack = [-10, -30].map((y) => stage.add({ pos: vec(0, y), width: 20, height: 20 }));
    stage.run(10);
    for (const crate of stack) expectWithinPercent(stage.pos(crate).x, speed * 10, 10, 'x');
  });

  it.each([0.002, -0.01, 0.05])('an arm that a motor turns at %d rad/s toward its limit', (speed) => {
    const [stage, reach] = [new Stage(setting), 15 * Math.abs(speed)];
    const arm = stage.add({ width: 60, height: 10 });
    stage.addJoint({ type: 'revolute', a: arm, anchor: ZERO, motor: { speed }, limits: { min: -reach, max: reach } });
    stage.run(10);
    expectWithinPercent(arm.angle, speed * 10, 5, 'the angle on the way');
    stage.run(10);
    expectWithinPercent(arm.angle, speed * 15, 5, 'the angle at the limit');
  });

  it.each([0.3, -1])('a slider that a motor drives at %d px/s away from its limit', (speed) => {
    const stage = new Stage(setting);
    const slider = stage.add({ width: 20, height: 20 });
    const [motor, end] = [{ speed: speed * stage.unit }, 100 * speed * stage.unit];
    const limits = { min: Math.min(0, end), max: Math.max(0, end) };
    stage.addJoint({ type: 'prismatic', a: slider, anchor: ZERO, axis: vec(1, 0), motor, limits });
    stage.run(10);
    expectWithinPercent(stage.pos(slider).x, speed * 10, 5, 'x');
  });

  describe.each([
    { degrees: 0.05, radius: 10 },
    { degrees: 0.05, radius: 40 },
    { degrees: 0.2, radius: 4 },
    { degrees: 1, radius: 10 },
  ])('a ball of radius $radius on a slope of $degrees degrees', ({ degrees, radius }) => {
    const angle = radians(degrees);
    // A third of a rolling disc's energy is in its spin.
    const acceleration = (2 / 3) * GRAVITY * Math.sin(angle);

    /** How far down the slope it is after 10 s. */
    function roll(speed: number): number {
      const stage = new Stage(setting);
      stage.add({ ...STATIC, ...FLOOR, angle });
      const ball = stage.add({
        pos: vec(0, -radius),
        radius,
        vel: rotate(vec(speed, 0), angle),
        angularVel: speed / radius,
      });
      stage.run(10);
      return stage.pos(ball).x;
    }

    it('that gathers speed', () => {
      expectWithinPercent(roll(0), 50 * acceleration, 10, 'x');
    });

    it('that turns round after 3 s', () => {
      expectNear(roll(-3 * acceleration), (50 - 30) * acceleration, 2 * acceleration, 'x');
    });
  });
});
