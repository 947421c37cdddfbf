import { describe, it } from 'vitest';
import { combinations, SETTINGS, Stage } from './stage.js';
import { expectNear, expectVec, length, rotate, STATIC, vec, ZERO } from './support.js';

describe.each(SETTINGS)('a ball on a slack tether, $name,', (setting) => {
  /** It starts 100 px from the anchor, and aims `miss` px to the side of it. */
  function shoot(speed: number, angle: number, miss: number, hasPost: boolean) {
    const [stage, pos] = [new Stage(setting, 0), rotate(vec(miss, 100), angle)];
    const ball = stage.add({ pos, radius: 5, vel: rotate(vec(0, -speed), angle) });
    const post = hasPost ? { b: stage.add({ ...STATIC, radius: 2 }) } : {};
    const limits = { min: 0, max: 400 * stage.unit };
    stage.addJoint({ type: 'distance', a: ball, ...post, anchorA: pos, anchorB: ZERO, limits });
    return { stage, ball };
  }

  it.each([150, 600, 1800])('flies through its anchor at %d px/s', (speed) => {
    for (const [angle, miss, hasPost] of combinations([0, 1, Math.PI / 2], [0, 0.5, 4], [false, true])) {
      const { stage, ball } = shoot(speed, angle, miss, hasPost);
      stage.run(300 / speed);
      expectVec(stage.pos(ball), rotate(vec(miss, -200), angle), 1, `at an angle of ${angle}, ${miss} px aside, pos`);
    }
  });

  it('is still caught on the far side', () => {
    const { stage, ball } = shoot(600, 0, 0, false);
    let furthest = 0;
    stage.run(1.5, () => {
      furthest = Math.max(furthest, length(stage.pos(ball)));
    });
    expectNear(furthest, 400, 2, 'the greatest distance');
  });
});
