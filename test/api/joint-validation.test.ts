// Bad input to joints, drags, ropes, ragdolls and soft bodies.

import type { CaromError } from 'carom';
import { describe, expect, test } from 'vitest';
import { errorFrom, run, ZERO } from '../cases/support.js';
import { bad, expectSame, withFloor } from './support.js';

const NAN = Number.NaN;
const FAR = { x: 1e12, y: 0 };
const END = { x: 100, y: 0 };
const BOWTIE = [ZERO, { x: 10, y: 10 }, { x: 10, y: 0 }, { x: 0, y: 12 }];

function scene() {
  const { world, floor } = withFloor();
  const ball = world.add({ id: 'ball', radius: 10 });
  const gone = world.add({ id: 'gone', radius: 10 });
  gone.remove();
  const limits = { min: -1, max: 1 };
  return {
    world,
    floor,
    ball,
    gone,
    blob: world.addSoftBody({ pos: { x: 300, y: 0 }, radius: 30 }),
    hinge: world.addJoint({ type: 'revolute', a: ball, anchor: END, limits, motor: { speed: 1 } }),
    rod: world.addJoint({ type: 'distance', a: ball, anchorA: ZERO, anchorB: END, spring: { frequency: 1 } }),
    drag: world.drag(ball, ZERO),
  };
}

type Scene = ReturnType<typeof scene>;
type Action = (scene: Scene) => unknown;
type Case = [message: RegExp, action: Action];

/** Each of these makes a valid call but for `changes`. */
function joint(changes: object): Action {
  return ({ world, ball }) => world.addJoint(bad({ type: 'revolute', a: ball, anchor: ZERO, ...changes }));
}
function distance(changes: object): Action {
  return joint({ type: 'distance', anchor: undefined, anchorA: ZERO, anchorB: END, ...changes });
}
function rope(changes: object): Action {
  return ({ world }) => world.addRope({ from: ZERO, to: END, ...changes });
}
function ragdoll(changes: object): Action {
  return ({ world }) => world.addRagdoll({ pos: ZERO, height: 100, ...changes });
}
function soft(changes: object): Action {
  return ({ world }) => world.addSoftBody({ pos: ZERO, radius: 20, ...changes });
}

function set(target: keyof Scene, key: string, value: unknown): Action {
  return (scene) => Reflect.set(scene[target], key, value);
}

const CASES: Partial<Record<CaromError['code'], Case[]>> = {
  'invalid-argument': [
    [/^world.addJoint: def must be an object, got null$/, ({ world }) => world.addJoint(bad(null))],
    [/^world.addJoint: type must be .*did you mean "revolute"/, joint({ type: 'revolut' })],
    [/^world.addJoint: a must be a body of this world, got undefined$/, joint({ a: undefined })],
    [/^world.addJoint: b must be a body of this world, got null$/, joint({ b: null })],
    [/^world.addJoint: b must be .*"ball" of another world$/, (own) => joint({ b: scene().ball })(own)],
    [/^world.addJoint: b must be another body .*got "ball"$/, (own) => joint({ b: own.ball })(own)],
    [/^world.addJoint: anchor must be .*got undefined$/, joint({ anchor: undefined })],
    [/^world.addJoint: anchor.y must be .*got NaN$/, joint({ anchor: { x: 0, y: NAN } })],
    [/^world.addJoint: axis must be .*got undefined$/, joint({ type: 'wheel' })],
    [/^world.addJoint: axis must be .*got \{ x: 0, y: 0 \}$/, joint({ type: 'prismatic', axis: ZERO })],
    [/^world.addJoint: collide must be true or false, got 1$/, joint({ collide: 1 })],
    [/^world.addJoint: breakForce must be .*got 0$/, joint({ breakForce: 0 })],
    [/^world.addJoint: limits must be .*got \{ min: 2, max: 1 \}$/, joint({ limits: { min: 2, max: 1 } })],
    [/^world.addJoint: limits must be an object, got an array of 2$/, joint({ limits: [0, 1] })],
    [/^world.addJoint: limits.max must be .*got undefined$/, joint({ limits: { min: 0 } })],
    [/^world.addJoint: motor.speed must be .*got undefined$/, joint({ motor: { strength: 1 } })],
    [/^world.addJoint: motor.strength must be .*got -1$/, joint({ motor: { speed: 1, strength: -1 } })],
    [/^world.addJoint: spring.frequency must be .*got 0$/, joint({ spring: { frequency: 0 } })],
    [/^world.addJoint: spring.dampingRatio must be .*got -1$/, joint({ spring: { frequency: 1, dampingRatio: -1 } })],
    [/^world.addJoint: anchorB must be .*got undefined$/, distance({ anchorB: undefined })],
    [/^world.addJoint: length must be .*got -1$/, distance({ length: -1 })],
    [/^world.addJoint: limits.min must be .*got -1$/, distance({ limits: { min: -1, max: 1 } })],
    [/^joint.limits: limits must be .*got \{ min: 1, max: 0 \}$/, set('hinge', 'limits', { min: 1, max: 0 })],
    [/^joint.motor: motor must be an object, got 5$/, set('hinge', 'motor', 5)],
    [/^joint.motor: motor.speed must be .*got NaN$/, set('hinge', 'motor', { speed: NAN })],
    [/^joint.spring: spring.frequency must be .*got -1$/, set('rod', 'spring', { frequency: -1 })],
    [/^joint.length: length must be .*got -1$/, set('rod', 'length', -1)],
    [/^joint.length: length must be .*got undefined$/, set('rod', 'length', undefined)],
    [/^world.drag: body must be a body of this world, got "ball"$/, ({ world }) => world.drag(bad('ball'), ZERO)],
    [/^world.drag: grabPoint must be .*got undefined$/, ({ world, ball }) => world.drag(ball, bad(undefined))],
    [/^drag.target: target.x must be .*got NaN$/, ({ drag }) => Reflect.set(drag.target, 'x', NAN)],
    [/^drag.target: target must be .*got null$/, set('drag', 'target', null)],
    [/^world.addRope: to must be .*got undefined$/, rope({ to: undefined })],
    [/^world.addRope: to must be apart .*got \{ x: 0, y: 0 \}$/, rope({ to: ZERO })],
    [/^world.addRope: fromBody must be a body or "world", got "wall"$/, rope({ fromBody: 'wall' })],
    [/^world.addRope: toBody must be .*"ball" of another world$/, (own) => rope({ toBody: scene().ball })(own)],
    [/^world.addRope: length must be .*got 50$/, rope({ length: 50 })],
    [/^world.addRope: links must be a whole number, got 2.5$/, rope({ links: 2.5 })],
    [/^world.addRope: links must be .*got -3$/, rope({ links: -3 })],
    [/^world.addRope: thickness must be .*got 0$/, rope({ thickness: 0 })],
    [/^world.addRope: mass must be .*got 0$/, rope({ mass: 0 })],
    [/^world.addRope: friction must be .*got -1$/, rope({ friction: -1 })],
    [/^world.addRagdoll: pos must be .*got undefined$/, ragdoll({ pos: undefined })],
    [/^world.addRagdoll: height must be .*got undefined$/, ragdoll({ height: undefined })],
    [/^world.addRagdoll: height must be .*got -1$/, ragdoll({ height: -1 })],
    [/^world.addRagdoll: layer must be .*got "nowhere"/, ragdoll({ layer: 'nowhere' })],
    [/^world.addSoftBody: pos must be .*got undefined$/, soft({ pos: undefined })],
    [/^world.addSoftBody: .*one of radius, width with height or vertices, got none/, soft({ radius: undefined })],
    [/^world.addSoftBody: .*got radius and width$/, soft({ width: 10 })],
    [/^world.addSoftBody: radius must be .*got 0$/, soft({ radius: 0 })],
    [/^world.addSoftBody: vertices must be an outline that does not/, soft({ radius: undefined, vertices: BOWTIE })],
    [/^world.addSoftBody: points must be .*got 2$/, soft({ points: 2 })],
    [/^world.addSoftBody: stiffness must be .*got 2$/, soft({ stiffness: 2 })],
    [/^world.addSoftBody: pressure must be .*got -1$/, soft({ pressure: -1 })],
  ],
  'unknown-option': [
    [/^world.addJoint: .*"limit".*did you mean "limits"/, joint({ limit: { min: 0, max: 1 } })],
    [/^world.addJoint: .*"anchor".*did you mean "anchorA"/, distance({ anchor: ZERO })],
    [/^world.addJoint: .*"axis"/, joint({ axis: END })],
    [/^world.addJoint: .*"motor.sped".*did you mean "speed"/, joint({ motor: { sped: 1 } })],
    [/^joint.spring: .*"spring.damping".*did you mean "dampingRatio"/, set('rod', 'spring', { damping: 1 })],
    [/^world.addRope: .*did you mean "thickness"/, rope({ thick: 2 })],
    [/^world.addRagdoll: .*did you mean "vel"/, ragdoll({ velocity: ZERO })],
    [/^world.addSoftBody: .*"shapes"/, soft({ shapes: [] })],
  ],
  'duplicate-id': [[/^world.addSoftBody: id "ball"/, soft({ id: 'ball' })]],
  removed: [
    [/^world.addJoint: a, the body "gone", has been removed$/, (own) => joint({ a: own.gone })(own)],
    [/^world.addJoint: b, the body "gone", has been removed$/, (own) => joint({ b: own.gone })(own)],
    [/^world.addRope: toBody, the body "gone", has been removed$/, (own) => rope({ toBody: own.gone })(own)],
    [/^world.drag: body, the body "gone", has been removed$/, ({ world, gone }) => world.drag(gone, ZERO)],
  ],
  unsupported: [
    [/^world.addJoint: limits cannot .*got \{ min: 0, max: 1 \}$/, joint({ type: 'weld', limits: { min: 0, max: 1 } })],
    [/^world.addJoint: spring.target cannot .*got 1$/, distance({ spring: { frequency: 1, target: 1 } })],
    [/^joint.motor: motor cannot .*got \{ speed: 1 \}$/, set('rod', 'motor', { speed: 1 })],
    [/^joint.length: length cannot .*got 5$/, set('hinge', 'length', 5)],
    [/^world.drag: body cannot .*got "floor"$/, ({ world, floor }) => world.drag(floor, ZERO)],
    [/^world.addSoftBody: sensor cannot .*got true$/, soft({ sensor: true })],
    [/^body.type: type cannot .*got "static"$/, set('blob', 'type', 'static')],
    [/^body.scale: scale cannot .*got 2$/, set('blob', 'scale', 2)],
    [/^body.shapes: shapes cannot /, set('blob', 'shapes', [{ type: 'circle', radius: 5 }])],
  ],
  limit: [
    [/^world.addJoint: anchorB is past .*got \{ x: 1000000000000, y: 0 \}$/, distance({ anchorB: FAR })],
    [/^world.drag: grabPoint is past /, ({ world, ball }) => world.drag(ball, FAR)],
    [/^drag.target: target is past /, set('drag', 'target', FAR)],
    [/^world.addRope: links is past .*got 1000000000000$/, rope({ links: 1e12 })],
    [/^world.addRagdoll: vel is past /, ragdoll({ vel: FAR })],
    [/^world.addSoftBody: points is past .*got 257$/, soft({ points: 257 })],
  ],
};

const settingsOf = ({ hinge, rod, drag }: Scene) => [hinge.limits, hinge.motor, rod.spring, rod.length, drag.target.x];

describe.each(Object.entries(CASES))('%s', (code, cases) => {
  test.each(cases)('%s', (message, action) => {
    const [tried, untouched] = [scene(), scene()];
    const error = errorFrom(() => action(tried));
    expect(error.message).toMatch(message);
    expect(error.code).toBe(code);

    for (const { world } of [tried, untouched]) run(world, 3);
    expect(tried.world.hash()).toBe(untouched.world.hash());
    expectSame(tried.world.bodies, [tried.floor, tried.ball, tried.blob]);
    expectSame(tried.world.joints, [tried.hinge, tried.rod]);
    expect(settingsOf(tried)).toEqual(settingsOf(untouched));
    expect(tried.world.add({ radius: 1 }).id).toBe(untouched.world.add({ radius: 1 }).id);
  });
});
