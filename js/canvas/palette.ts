/** Mid-tones, so that everything shows on both light and dark pages. */

import type { Drawable } from './drawable.js';

type Rgb = readonly [red: number, green: number, blue: number];

export interface Paint {
  readonly css: string;
  /** As a little-endian pixel of an ImageData, with zero alpha. */
  readonly pixel: number;
  /** Whether large shapes get an edge. Static ones do not, so that flush tiles read as one surface. */
  readonly edged: boolean;
}

const GREY: Rgb = [122, 132, 150];
const VIOLET: Rgb = [157, 124, 244];
const LIME: Rgb = [150, 200, 44];
const HUES: readonly Rgb[] = [
  [247, 108, 94],
  [56, 152, 236],
  [250, 184, 62],
  [38, 190, 168],
  [250, 143, 74],
  [92, 190, 240],
  [240, 110, 156],
];

function paint([red, green, blue]: Rgb, edged = true): Paint {
  return { css: `rgb(${red}, ${green}, ${blue})`, pixel: red | (green << 8) | (blue << 16), edged };
}

function faded([red, green, blue]: Rgb): Rgb {
  const fade = (channel: number) => Math.round(0.6 * channel + 0.4 * 170);
  return [fade(red), fade(green), fade(blue)];
}

export const STATIC_PAINT = paint(GREY, false);

/** In drawing order. */
export const PAINTS: readonly Paint[] = [
  STATIC_PAINT,
  paint(VIOLET),
  ...HUES.flatMap((hue) => [paint(hue), paint(faded(hue))]),
  paint(LIME),
];

/** The body's place in PAINTS. It takes its hue from `root`. */
export function paintIndex(body: Drawable, root: Drawable = body): number {
  const { type } = body;
  if (type === 'static') return 0;
  if (type === 'kinematic') return body.kind === 'rigid' ? 1 : PAINTS.length - 1;
  return 2 + 2 * (root.index % HUES.length) + (body.sleeping ? 1 : 0);
}

/** The colours of something that is seen through. */
export interface Tint {
  readonly edge: string;
  readonly fill: string;
}

function tint(rgb: Rgb, alpha: number): Tint {
  return { edge: paint(rgb).css, fill: `rgba(${rgb.join(', ')}, ${alpha})` };
}

export const SENSOR = tint([52, 178, 104], 0.16);
export const WATER = tint([40, 130, 230], 0.3);
export const WIND = tint([110, 175, 200], 0.12);
export const GRAVITY = tint([226, 140, 40], 0.12);

/** In canvas pixels. */
export const EDGE_WIDTH = 1.25;
export const EDGE = 'rgba(16, 20, 32, 0.4)';
export const BOUNDS = paint(GREY).css;
export const BREAKABLE_EDGE = 'rgba(255, 255, 255, 0.9)';
export const JOINT = paint(GREY).css;
export const PIN = 'rgba(255, 255, 255, 0.85)';
export const AABB = 'rgba(208, 84, 214, 0.8)';
export const CONTACT = 'rgb(230, 30, 60)';
export const CONTACT_CENTRE = 'white';
