import type { Body, Joint, Vec2, World } from 'carom';
import { polar } from '../../maths.js';

/** The distance from one tooth to the next, which is the same on every wheel and on the rack. */
export const PITCH = 22;

export const radiusOf = (teeth: number): number => (teeth * PITCH) / (2 * Math.PI);

/** A disc on an axle. Its teeth are only drawn, one of them along its own x axis: gear joints do their work. */
export interface Wheel {
  body: Body;
  axle: Joint;
  teeth: number;
  /** The teeth with which it drives the next: its own, or those of a smaller wheel on its face. */
  pinion: number;
}

export function addWheel(world: World, pos: Vec2, teeth: number, pinion = teeth, angle = 0): Wheel {
  const body = world.add({ pos, angle, radius: radiusOf(teeth), mass: 2, group: 'works' });
  return { body, axle: world.addJoint({ type: 'revolute', a: body, anchor: pos }), teeth, pinion };
}

/** Sets a wheel against `driver`, in a direction from it, and turned so that their teeth interlock. */
export function addDriven(world: World, driver: Wheel, direction: number, teeth: number, pinion = teeth): Wheel {
  const pos = polar(radiusOf(driver.pinion + teeth), direction, driver.body.pos);
  const angle = direction + Math.PI + ((direction - driver.body.angle) * driver.pinion - Math.PI) / teeth;
  const wheel = addWheel(world, pos, teeth, pinion, angle);
  world.addJoint({ type: 'gear', joints: [wheel.axle, driver.axle], ratio: driver.pinion / teeth });
  return wheel;
}
