import { type Body, type Joint, type Vec2, World } from 'carom';
import { leftAndRight } from '../controls.js';
import { clamp } from '../maths.js';
import type { Scene } from '../scene.js';
import { openTop } from './kit.js';

const TRACK = 12_000;
const TRACK_STEP = 20;
const START = 300;
const WHEEL_RADIUS = 21;
const WHEEL_SPEED = 24;
const TORQUE = 22_000;
const CHASSIS = [
  [-72, 10],
  [-74, -12],
  [-50, -16],
  [-34, -38],
  [12, -38],
  [32, -16],
  [70, -8],
  [74, 10],
].map(([x, y]) => ({ x, y }));

/** How far above its level start the ground is. The hills grow along the track. */
function elevation(x: number): number {
  const growth = clamp((x - START - 100) / 1200, 0, 1);
  return growth * (80 * Math.sin(x / 310) + 34 * Math.sin(x / 127) + 5 * Math.sin(x / 41));
}

function addCar(world: World, pos: Vec2): { chassis: Body; axles: Joint[] } {
  const chassis = world.add({ pos, vertices: CHASSIS, mass: 2, angularDamping: 1 });
  const axles = [-50, 50].map((offset) => {
    const anchor = { x: pos.x + offset, y: pos.y + 30 };
    return world.addJoint({
      type: 'wheel',
      a: world.add({ pos: anchor, radius: WHEEL_RADIUS, mass: 0.6, friction: 1.5 }),
      b: chassis,
      anchor,
      axis: { x: 0, y: 1 },
      spring: { frequency: 4.5 },
      limits: { min: -16, max: 6 },
    });
  });
  return { chassis, axles };
}

export const car: Scene = {
  title: 'Car on hills',
  description: 'Two wheel joints with springs and motors. Drive with the arrow keys or the pedals.',
  create(area) {
    const world = new World({ bounds: openTop({ ...area, width: TRACK, height: 2 * area.height }) });
    const ground = (x: number) => ({ x, y: 0.65 * area.height - elevation(x) });
    const hills = Array.from({ length: TRACK / TRACK_STEP + 1 }, (_, i) => ground(i * TRACK_STEP));
    world.add({ type: 'static', friction: 1, shapes: [{ type: 'polyline', vertices: hills }] });

    for (let x = 1250; x < TRACK; x += 1950) {
      world.add({ pos: { x, y: ground(x).y - 40 }, radius: 34, density: 0.2, restitution: 0.6 });
    }
    const { chassis, axles } = addCar(world, { x: START, y: ground(START).y - 70 });

    function drive(direction: number): void {
      // With no pedal down, a weak motor at rest is the brake.
      const motor = { speed: direction * WHEEL_SPEED, strength: direction === 0 ? TORQUE / 4 : TORQUE };
      for (const axle of axles) axle.motor = motor;
    }
    drive(0);

    const soil = new Path2D();
    for (const { x, y } of hills) soil.lineTo(x, y);
    soil.lineTo(TRACK, 2 * area.height);
    soil.lineTo(0, 2 * area.height);

    return {
      world,
      readouts: () => ({ Metres: Math.round(chassis.pos.x / 100) - START / 100 }),
      focus: () => ({
        x: clamp(chassis.renderPos.x + 0.35 * chassis.vel.x, area.width / 2, TRACK - area.width / 2),
        y: chassis.renderPos.y - 40,
      }),
      buttons: leftAndRight('Drive', drive),
      draw(context) {
        context.fillStyle = 'rgb(122 132 150 / 0.25)';
        context.fill(soil);
      },
    };
  },
};
