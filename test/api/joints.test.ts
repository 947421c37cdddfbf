// The handles of joints and drags. What joints do to bodies is tested in test/cases.

import { type Body, type Joint, type JointDef, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { expectSame, weightless, withFloor } from './support.js';

const RIGHT = { x: 1, y: 0 };

const ballAt = (world: World, x: number, y = 0) => world.add({ pos: { x, y }, radius: 5, mass: 1 });

const pin = (world: World, a: Body, b?: Body, breakForce?: number) =>
  world.addJoint({ type: 'revolute', a, b, anchor: a.pos, breakForce });

describe('a joint', () => {
  const anchor = { x: 20, y: 4 };
  const anchorB = { x: 50, y: 44 };
  const defs = (a: Body, b?: Body): JointDef[] => [
    { type: 'revolute', a, b, anchor },
    { type: 'prismatic', a, b, anchor, axis: RIGHT },
    { type: 'wheel', a, b, anchor, axis: RIGHT },
    { type: 'distance', a, b, anchorA: anchor, anchorB },
    { type: 'weld', a, b, anchor },
  ];

  test.each(['another body', 'the world'])('of any type to %s tells how it was made', (other) => {
    const world = weightless();
    const [a, b] = [ballAt(world, 0), other === 'the world' ? undefined : ballAt(world, 40)];
    for (const def of defs(a, b)) {
      const joint = world.addJoint(def);
      const isRod = def.type === 'distance';
      expect(joint.a).toBe(a);
      expect(joint.b).toBe(b);
      expect([joint.type, joint.removed, joint.length]).toEqual([def.type, false, isRod ? 50 : undefined]);
      expect([joint.anchorA, joint.anchorB]).toEqual([anchor, isRod ? anchorB : anchor]);
      expect([joint.limits, joint.motor, joint.spring]).toEqual([undefined, undefined, undefined]);
      expect(Math.hypot(joint.angle, joint.torque, joint.force.x, joint.force.y)).toBe(0);
    }
  });

  test('reads back its settings, frozen and apart from the objects given', () => {
    const world = weightless();
    const limits = { min: -1, max: 2 };
    const motor = { speed: 3, strength: 500 };
    const spring = { frequency: 4, dampingRatio: 0.25, target: 0.5 };
    const joint = world.addJoint({ type: 'revolute', a: ballAt(world, 0), anchor, limits, motor, spring });
    expect([joint.limits, joint.motor, joint.spring]).toEqual([limits, motor, spring]);
    limits.max = 9;
    expect(joint.limits?.max).toBe(2);
    for (const value of [joint.limits, joint.motor, joint.spring, joint.anchorA, joint.anchorB, joint.force]) {
      expect(() => Object.assign(value ?? {}, { x: 1 })).toThrow(TypeError);
    }
  });

  test('takes a new setting whole, and leaves the others as they are', () => {
    const world = weightless();
    const joint = pin(world, ballAt(world, 0));
    joint.motor = { speed: 1, strength: 7 };
    joint.spring = { frequency: 2 };
    joint.limits = { min: -1, max: 1 };
    joint.motor = { speed: -2 };
    expect(joint.motor).toStrictEqual({ speed: -2 });
    expect(joint.spring).toEqual({ frequency: 2, dampingRatio: Math.fround(0.7), target: 0 });
    joint.spring = undefined;
    expect([joint.limits, joint.spring]).toEqual([{ min: -1, max: 1 }, undefined]);
    joint.limits = undefined;
    joint.motor = undefined;
    expect([joint.limits, joint.motor]).toEqual([undefined, undefined]);
  });

  test('takes a new length', () => {
    const world = weightless();
    const joint = world.addJoint({ type: 'distance', a: ballAt(world, 20, 4), anchorA: anchor, anchorB, length: 60 });
    expect(joint.length).toBe(60);
    joint.length = 30;
    expect(joint.length).toBe(30);
  });

  test('can be made to the bounds, which stand for the world', () => {
    const world = new World({ bounds: { x: -100, y: -100, width: 200, height: 200 } });
    const ball = ballAt(world, 0);
    const joint = pin(world, ball, world.get('bounds'));
    world.bounds = undefined;
    run(world, 30);
    expect([joint.removed, joint.b]).toEqual([false, undefined]);
    expect(ball.pos.y).toBeCloseTo(0, 0);
  });
});

describe('a removed joint', () => {
  const WAYS: Record<string, (joint: Joint, world: World) => void> = {
    'by itself': (joint) => joint.remove(),
    'with its first body': (joint) => joint.a.remove(),
    'with its second body': (joint) => joint.b?.remove(),
    'by breaking': (_, world) => run(world, 2),
  };

  test.each(Object.entries(WAYS))(
    '%s tells its type and bodies, and cannot reach the heir to its slot',
    (_, remove) => {
      const { world, floor } = withFloor();
      const ball = ballAt(world, 0);
      const joint = pin(world, ball, floor, 1);
      remove(joint, world);
      expect([joint.removed, joint.type, world.joints.length]).toEqual([true, 'revolute', 0]);
      expectSame([joint.a, joint.b], [ball, floor]);

      const heir = pin(world, ballAt(world, 100));
      joint.remove();
      const writable = ['length', 'limits', 'motor', 'spring'] as const;
      for (const key of ['anchorA', 'anchorB', 'angle', 'translation', 'force', 'torque', ...writable] as const) {
        const { code, message } = errorFrom(() => joint[key]);
        expect([code, message]).toEqual(['removed', `joint.${key}: the revolute joint has been removed`]);
      }
      expect(errorFrom(() => Reflect.set(joint, 'motor', { speed: 1 })).code).toBe('removed');
      run(world, 30);
      expect([heir.removed, heir.motor]).toEqual([false, undefined]);
      expect(heir.a.pos.y).toBeCloseTo(0, 0);
    },
  );

  test('of a destroyed world says so', () => {
    const world = new World();
    const joint = pin(world, ballAt(world, 0));
    world.destroy();
    joint.remove();
    expect(joint.removed).toBe(true);
    for (const use of [() => joint.angle, () => world.joints, () => pin(world, joint.a)]) {
      expect(errorFrom(use).code).toBe('destroyed');
    }
  });
});

test('world.joints is in order of creation, leaves drags out, and never changes once returned', () => {
  const world = weightless();
  const [first, second, third] = [0, 20, 40].map((x) => pin(world, ballAt(world, x)));
  const before = world.joints;
  world.drag(third.a, third.a.pos);
  world.step();
  expect(world.joints).toBe(before);
  first.remove();
  const fourth = pin(world, first.a, second.a);
  expectSame(world.joints, [second, third, fourth]);
  second.a.remove();
  expectSame(world.joints, [third]);
  expectSame(before, [first, second, third]);
  expect(Object.isFrozen(before)).toBe(true);
});

describe('jointBreak', () => {
  /** Balls whose pins cannot bear their weight. */
  const doomed = (world: World) => [0, 20, 40].map((x) => pin(world, ballAt(world, x), undefined, 1));

  test('comes once for each broken joint, and not for one that is removed', () => {
    const world = new World();
    const joints = doomed(world);
    pin(world, ballAt(world, 60), undefined, 1).remove();
    pin(world, ballAt(world, 80), undefined, 1).a.remove();
    const broken: Joint[] = [];
    world.on('jointBreak', ({ joint }) => broken.push(joint));
    run(world, 5);
    expectSame(broken, joints);
  });

  test('follows the removal of all the joints that broke in its step, so a handler may reuse their slots', () => {
    const world = new World();
    const joints = doomed(world);
    const [broken, mended]: Joint[][] = [[], []];
    world.on('jointBreak', ({ joint }) => {
      expect(joints.map(({ removed }) => removed)).toEqual([true, true, true]);
      broken.push(joint);
      mended.push(pin(world, joint.a));
    });
    run(world, 5);
    expectSame(broken, joints);
    expectSame(world.joints, mended);
  });

  test('still comes after a handler has removed the body, but not after one has destroyed the world', () => {
    const world = new World();
    const joints = doomed(world);
    const broken: Joint[] = [];
    world.on('jointBreak', ({ joint }) => {
      if (broken.push(joint) === 1) joints[1].a.remove();
      else world.destroy();
    });
    world.step();
    expectSame(broken, joints.slice(0, 2));
  });
});

describe('a drag', () => {
  test('has a live target, which starts at the grabbed point', () => {
    const world = weightless();
    const drag = world.drag(ballAt(world, 10), { x: 11, y: 2 });
    const { target } = drag;
    expect({ ...target }).toEqual({ x: 11, y: 2 });
    target.x = 30;
    expect({ ...drag.target }).toEqual({ x: 30, y: 2 });
    drag.target = { x: 5, y: 6 };
    expect(JSON.stringify(target)).toBe('{"x":5,"y":6}');
  });

  test.each(['released', 'left without a body'])('that is %s cannot reach the heir to its slot', (way) => {
    const world = weightless();
    const ball = ballAt(world, 0);
    const { target, release } = world.drag(ball, ZERO);
    if (way === 'released') release();
    else ball.remove();
    const heir = world.drag(ballAt(world, 100), { x: 100, y: 0 });
    release();
    for (const use of [() => target.x, () => Reflect.set(target, 'y', 1)]) {
      expect(errorFrom(use).message).toBe('drag.target: the drag has been released, or its body removed');
      expect(errorFrom(use).code).toBe('removed');
    }
    expect({ ...heir.target }).toEqual({ x: 100, y: 0 });
  });

  test('can be released after its world has been destroyed', () => {
    const world = weightless();
    const drag = world.drag(ballAt(world, 0), ZERO);
    world.destroy();
    drag.release();
    expect(errorFrom(() => drag.target.x).code).toBe('destroyed');
  });
});
