import * as paint from '../../games/paint.js';
import { at, polar } from '../../maths.js';
import { AREA, FLOOR, type Hoist } from './hoist.js';
import { PITCH, radiusOf, type Wheel } from './train.js';

const COLOURS = [paint.RED, '#e2ad48', '#3fb9a5', '#e58a52', '#5b9be0'];
const FRAME = '#2d3760';
const METAL = '#b9c2dc';
const ROPE = '#f0dfb8';
const SHADE = 'rgb(8 11 24 / 0.4)';
const SHEAVE_RADIUS = 28;
const ORIGIN = at(0, 0);
/** The corners of a tooth: along the pitch line in pitches, and out from it in pixels. */
const TOOTH = [at(-0.32, -6), at(-0.13, 5), at(0.13, 5), at(0.32, -6)];

function drawCog(context: paint.Context, teeth: number, colour: string): void {
  const corners = (i: number) => TOOTH.map(({ x, y }) => polar(radiusOf(teeth) + y, (2 * Math.PI * (i + x)) / teeth));
  const outline = Array.from({ length: teeth }, (_, i) => corners(i)).flat();
  paint.polygon(context, outline, colour);
  paint.line(context, [...outline, outline[0]], 1.5, SHADE);
}

function drawWheel(context: paint.Context, { teeth, pinion }: Wheel, colour: string): void {
  const rim = radiusOf(teeth) - 17;
  drawCog(context, teeth, colour);
  paint.disc(context, ORIGIN, rim, SHADE);
  for (let i = 0; i < 5; i++) paint.line(context, [ORIGIN, polar(rim, 0.4 * Math.PI * i)], 4 + teeth / 3, colour);
  if (pinion < teeth) drawCog(context, pinion, METAL);
  paint.disc(context, ORIGIN, 13, FRAME);
  paint.line(context, [at(-6, 0), at(6, 0)], 3, METAL);
}

function drawRack(context: paint.Context, { rack, slide, wheels }: Hoist): void {
  const { body, axle, pinion } = wheels[wheels.length - 1];
  // Where the pinion's first tooth meets the rack, in the rack's frame. A gap lies there.
  const gap = body.pos.y + radiusOf(pinion) * (body.angle - axle.angle) - rack.pos.y + slide.translation;
  const first = (gap + PITCH / 2 + rack.height / 2) % PITCH;
  paint.fillBody(context, rack, paint.VIOLET);
  paint.atBody(context, rack, () => {
    for (let along = first - PITCH; along < rack.height - 8; along += PITCH) {
      const tooth = TOOTH.map(({ x, y }) => at(-16 - y, along + x * PITCH - rack.height / 2));
      if (along > 8) paint.polygon(context, tooth, paint.VIOLET);
    }
    paint.line(context, [at(1, 14 - rack.height / 2), at(1, rack.height / 2 - 14)], 4, SHADE);
  });
}

function drawLift(context: paint.Context, { rope, rack, lift, slide }: Hoist): void {
  const { overA = ORIGIN, overB = ORIGIN } = rope;
  const hubs = [at(overA.x + SHEAVE_RADIUS, overA.y), at(overB.x - SHEAVE_RADIUS, overB.y)];
  const arcs = hubs.flatMap((hub, side) =>
    Array.from({ length: 9 }, (_, i) => polar(SHEAVE_RADIUS, (Math.PI / 2) * (2 + side + i / 8), hub)),
  );
  for (const hub of hubs) {
    paint.line(context, [at(hub.x, 0), hub], 14, FRAME);
    paint.disc(context, hub, SHEAVE_RADIUS, paint.STEEL);
    for (let i = 0; i < 4; i++) {
      paint.disc(context, polar(16, (i * Math.PI) / 2 - slide.translation / SHEAVE_RADIUS, hub), 5, SHADE);
    }
    paint.disc(context, hub, 5, METAL);
  }
  const { x, y } = lift.renderPos;
  const ring = at(x, y - 150);
  paint.line(context, [at(overA.x, rack.renderPos.y - rack.height / 2), ...arcs, ring], 3, ROPE);
  paint.line(context, [at(x - 71, y), at(x - 71, y - 110), ring, at(x + 71, y - 110), at(x + 71, y)], 3, paint.STEEL);
  paint.disc(context, ring, 6, METAL);
  paint.fillBody(context, lift, METAL);
}

function drawMotor(context: paint.Context, { wheels, effort, jammed }: Hoist): void {
  const { x, y } = wheels[0].body.pos;
  paint.slab(context, { x: x - 62, y: y - 20, width: 124, height: FLOOR - y + 20 }, 6, '#3b4678');
  const colour = jammed ? paint.RED : paint.GREEN;
  paint.label(context, jammed ? 'JAMMED' : 'RUNNING', at(x, y + 92), 17, colour);
  paint.slab(context, { x: x - 46, y: y + 114, width: 92, height: 14 }, 4, paint.NIGHT);
  paint.slab(context, { x: x - 46, y: y + 114, width: 92 * effort, height: 14 }, 4, colour);
  paint.label(context, 'torque', at(x, y + 144), 13, METAL);
}

export function drawHoist(context: paint.Context, hoist: Hoist): void {
  const { wheels, rack, lift, crates, weight } = hoist;
  paint.backdrop(context, AREA);
  for (const { body } of wheels.slice(1)) paint.line(context, [body.pos, at(body.pos.x, FLOOR)], 18, FRAME);
  for (const { pos } of [rack, lift]) paint.line(context, [at(pos.x, 120), at(pos.x, FLOOR)], 8, FRAME);
  drawMotor(context, hoist);
  paint.slab(context, { ...AREA, y: FLOOR }, 0, paint.STEEL);
  for (const [i, wheel] of wheels.entries()) {
    paint.atBody(context, wheel.body, () => drawWheel(context, wheel, COLOURS[i]));
  }
  drawRack(context, hoist);
  drawLift(context, hoist);
  for (const crate of crates) paint.atBody(context, crate, () => paint.crate(context, crate, '#d39a55'));
  paint.fillBody(context, weight, '#7d87a8');
  paint.atBody(context, weight, () => paint.label(context, 'HEAVY', at(0, 6), 14, paint.NIGHT));
}
