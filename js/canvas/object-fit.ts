// Where CSS puts a canvas's picture inside its element.

import type { Rect } from '../index.js';

/** The space between two lengths, and not one inside a `calc()` or a `min()`. */
const BETWEEN_LENGTHS = /(?<![,+*/-]) (?![+*/-] )/;
const PERCENTAGE = /-?[\d.]+(e[+-]?\d+)?%/g;

/** How many CSS pixels a canvas pixel covers across and down, given the scales that would fill the box. */
function scalesOf(fit: string, across: number, down: number): [number, number] {
  const contain = Math.min(across, down);
  const scale = { contain, cover: Math.max(across, down), none: 1, 'scale-down': Math.min(contain, 1) }[fit];
  return [scale ?? across, scale ?? down];
}

/** A percentage is a share of the room that the picture leaves. The browser does the rest of the arithmetic. */
function shiftOf(position: string, room: readonly number[]): DOMMatrix {
  const lengths = position
    .split(BETWEEN_LENGTHS)
    .map((length, axis) => length.replace(PERCENTAGE, (share) => `${(Number.parseFloat(share) / 100) * room[axis]}px`));
  return new DOMMatrix(`translate(${lengths.join()})`);
}

/** In CSS pixels from the canvas's padding edge, as in a pointer event. A canvas that shows nothing has no answer. */
export function pictureOf(canvas: HTMLCanvasElement): Rect | undefined {
  const style = getComputedStyle(canvas);
  const padding = (side: 'Left' | 'Right' | 'Top' | 'Bottom') => Number.parseFloat(style[`padding${side}`]);
  const boxWidth = canvas.clientWidth - padding('Left') - padding('Right');
  const boxHeight = canvas.clientHeight - padding('Top') - padding('Bottom');
  const [across, down] = scalesOf(style.objectFit, boxWidth / canvas.width, boxHeight / canvas.height);
  const [width, height] = [across * canvas.width, down * canvas.height];
  if (!(width > 0 && height > 0)) return undefined;
  const { e, f } = shiftOf(style.objectPosition, [boxWidth - width, boxHeight - height]);
  return { x: padding('Left') + e, y: padding('Top') + f, width, height };
}
