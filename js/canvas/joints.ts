/** Joints as pins, rods and springs. Sizes are in canvas pixels. */

import type { Body, Joint, Vec2 } from '../index.js';
import { EDGE, JOINT, PIN } from './palette.js';
import type { Context, View } from './view.js';

const ROD_WIDTH = 2;
const PIN_RADIUS = 2;
const COIL_RADIUS = 5;
const COIL_BENDS = 10;

export function drawJoints(context: Context, view: View, joints: readonly Joint[]): void {
  for (const joint of joints) {
    const { type, a, b } = joint;
    if (!a.enabled || b?.enabled === false) continue;
    const onA = rendered(joint.anchorA, a);
    if (type !== 'revolute' && type !== 'weld') {
      const onB = rendered(joint.anchorB, b);
      drawRod(context, view, onA, onB, joint.spring !== undefined);
      drawPin(context, view, onB, false);
    }
    drawPin(context, view, onA, type === 'weld');
  }
}

/** Carries a point of a body from its present pose to the one that is drawn. */
function rendered(point: Vec2, body: Body | undefined): Vec2 {
  if (!body) return point;
  const { pos, renderPos } = body;
  const turn = body.renderAngle - body.angle;
  const [x, y, cos, sin] = [point.x - pos.x, point.y - pos.y, Math.cos(turn), Math.sin(turn)];
  return { x: renderPos.x + cos * x - sin * y, y: renderPos.y + sin * x + cos * y };
}

function drawRod(context: Context, view: View, from: Vec2, to: Vec2, coiled: boolean): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  if (length === 0) return;
  context.strokeStyle = JOINT;
  context.lineWidth = ROD_WIDTH / view.zoom;
  context.beginPath();
  context.moveTo(from.x, from.y);
  for (let bend = 0; coiled && bend < COIL_BENDS; bend++) {
    const along = (bend + 0.5) / COIL_BENDS;
    const aside = (bend % 2 === 0 ? COIL_RADIUS : -COIL_RADIUS) / (view.zoom * length);
    context.lineTo(from.x + along * dx - aside * dy, from.y + along * dy + aside * dx);
  }
  context.lineTo(to.x, to.y);
  context.stroke();
}

function drawPin(context: Context, view: View, { x, y }: Vec2, square: boolean): void {
  const radius = PIN_RADIUS / view.zoom;
  context.fillStyle = PIN;
  context.strokeStyle = EDGE;
  context.lineWidth = 1 / view.zoom;
  context.beginPath();
  if (square) context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}
