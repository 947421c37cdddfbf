import type { Body, Joint, ShapeDef, Vec2, World } from 'carom';
import { at, polar } from '../../maths.js';

export const SIZE = { width: 460, height: 780 };
/** The middle of the playfield, which has the plunger's lane on its right. */
export const MIDDLE = 210;
export const LANE = 423;
export const FLIPPER_LENGTH = 66;
/** -1 is the left, and 1 the right. */
export type Side = -1 | 1;
export const SIDES: Side[] = [-1, 1];

const rail = (from: Vec2, to: Vec2, radius = 3): ShapeDef => ({ type: 'capsule', from, to, radius });
/** Gives back more speed than it gets, whatever the ball's own restitution. */
const kick = (restitution: number) => ({ type: 'static', restitution, restitutionRule: 'max' }) as const;

const ARCH = Array.from({ length: 49 }, (_, i) => polar(-210, (Math.PI * i) / 48, at(230, 230)));
export const OUTLINE = [at(20, 780), ...ARCH, at(440, 780)];

export function addWalls(world: World): Body[] {
  const shapes: ShapeDef[] = [{ type: 'polyline', vertices: OUTLINE }, rail(at(403, 250), at(403, 780))];
  for (const side of SIDES) {
    const on = (x: number, y: number) => at(MIDDLE + side * x, y);
    shapes.push(
      { type: 'polygon', vertices: [on(190, 372), on(144, 436), on(190, 470)] },
      { type: 'polygon', vertices: [on(190, 690), on(40, 780), on(190, 780)] },
      { type: 'polygon', vertices: [on(118, 540), on(118, 606), on(80, 632)], round: 3 },
      rail(on(156, 530), on(156, 620)),
      rail(on(156, 620), on(88, 668)),
      rail(on(20, 96), on(20, 126)),
      rail(on(60, 104), on(60, 126)),
    );
  }
  // The ball passes this gate from below only.
  const gate = { pos: at(421, 235), angle: -0.6, width: 44, height: 4, oneWay: true };
  return [world.add({ type: 'static', shapes }), world.add({ type: 'static', ...gate })];
}

export function addBumpers(world: World): Body[] {
  const places = [at(MIDDLE - 58, 215), at(MIDDLE + 58, 215), at(MIDDLE, 300)];
  return places.map((pos) => world.add({ ...kick(1.3), pos, radius: 25 }));
}

export function addSlingshots(world: World): Body[] {
  return SIDES.map((side) => {
    const rubber = rail(at(MIDDLE + side * 112, 546), at(MIDDLE + side * 80, 624), 4);
    return world.add({ ...kick(1.4), shapes: [rubber] });
  });
}

export function addLamps(world: World): Body[] {
  const places = [at(MIDDLE - 40, 114), at(MIDDLE, 114), at(MIDDLE + 40, 114), at(44, 300), at(376, 300)];
  return places.map((pos) => world.add({ type: 'static', sensor: true, pos, radius: 9 }));
}

/** A bat along its own x, on a hinge that lets it turn upward. */
export function addFlipper(world: World, side: Side): Joint {
  const pivot = at(MIDDLE + side * 82, 680);
  const bat = world.add({
    pos: pivot,
    angle: Math.PI / 2 + side * (Math.PI / 2 - 0.5),
    shapes: [{ type: 'polygon', vertices: [at(0, -3), at(FLIPPER_LENGTH, 0), at(0, 3)], round: 6 }],
    mass: 20,
  });
  const limits = { min: Math.min(side, 0), max: Math.max(side, 0) };
  return world.addJoint({ type: 'revolute', a: bat, anchor: pivot, limits });
}

/** A block on a spring, which can slide down the lane. */
export function addPlunger(world: World): Joint {
  const pos = at(LANE, 690);
  return world.addJoint({
    type: 'prismatic',
    a: world.add({ pos, width: 26, height: 16, mass: 10 }),
    anchor: pos,
    axis: at(0, 1),
    limits: { min: 0, max: 60 },
    spring: { frequency: 3.1, dampingRatio: 0, target: -25 },
  });
}
