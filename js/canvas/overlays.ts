/** Everything that is drawn beside the bodies themselves. Sizes are in canvas pixels. */

import type { Body, Bounds } from '../index.js';
import { AABB, BOUNDS, CONTACT, CONTACT_CENTRE } from './palette.js';
import type { Context, View } from './view.js';

const BOUNDS_WIDTH = 2;
const CONTACT_SIZE = 5;
const NORMAL_LENGTH = 12;

export function drawBounds(context: Context, view: View, bounds: Readonly<Bounds>): void {
  const width = BOUNDS_WIDTH / view.zoom;
  // The line lies just outside, so that bodies rest against it, and bounds that fit the canvas leave no frame.
  const left = bounds.x - width;
  const top = bounds.y - width;
  const has = (side: 'left' | 'right' | 'top' | 'bottom') => bounds.sides?.includes(side) ?? true;
  context.fillStyle = BOUNDS;
  if (has('left')) context.fillRect(left, top, width, bounds.height + 2 * width);
  if (has('right')) context.fillRect(bounds.x + bounds.width, top, width, bounds.height + 2 * width);
  if (has('top')) context.fillRect(left, top, bounds.width + 2 * width, width);
  if (has('bottom')) context.fillRect(left, bounds.y + bounds.height, bounds.width + 2 * width, width);
}

export function drawAabbs(context: Context, view: View, bodies: readonly Body[]): void {
  context.strokeStyle = AABB;
  context.lineWidth = 1 / view.zoom;
  for (const body of bodies) {
    if (!body.enabled) continue;
    const { x, y, width, height } = body.aabb;
    context.strokeRect(x, y, width, height);
  }
}

export function drawContacts(context: Context, view: View, bodies: readonly Body[]): void {
  const size = CONTACT_SIZE / view.zoom;
  const length = NORMAL_LENGTH / view.zoom;
  context.fillStyle = CONTACT_CENTRE;
  context.strokeStyle = CONTACT;
  context.lineWidth = 1 / view.zoom;
  for (const body of bodies) {
    if (body.isStatic) continue;
    for (const { b: other, point, normal } of body.contacts()) {
      // Both bodies list the contact.
      if (!other.isStatic && other.index < body.index) continue;
      context.fillRect(point.x - size / 2, point.y - size / 2, size, size);
      context.beginPath();
      context.rect(point.x - size / 2, point.y - size / 2, size, size);
      context.moveTo(point.x, point.y);
      context.lineTo(point.x - length * normal.x, point.y - length * normal.y);
      context.stroke();
    }
  }
}
