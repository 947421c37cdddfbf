// A pile of soft bodies, and the checks that make its time count. No peer has soft bodies, so it speaks carom's API.

import { random } from '../lib/random.mjs';
import { largest, median } from '../lib/stats.mjs';
import { area, depthIn, spans } from './outline.mjs';

const POINTS = 24;
const RADIUS = 30;
/** For each hundred blobs, so that the pile is as deep at any count. */
const COLUMNS = 15;
const SPACING = 2.1 * RADIUS;

/** @param {number} count */
export const about = (count) => `${count.toLocaleString('en')} blobs of ${POINTS} points in a bin, sleep off`;

/** @param {typeof import('carom')} carom */
export function build({ World }, count = 100) {
  const columns = (COLUMNS * count) / 100;
  const width = SPACING * (columns + 0.5);
  const world = new World({ sleep: false, bounds: { x: 0, y: -2000, width, height: 2000 } });
  const rand = random(6);
  const blobs = Array.from({ length: count }, (_, i) => {
    const row = Math.floor(i / columns);
    const x = SPACING * ((i % columns) + 0.5 + (row % 2) / 2) + rand(-1, 1);
    return world.addSoftBody({ pos: { x, y: -SPACING * (row + 0.5) }, radius: RADIUS, points: POINTS });
  });
  return { world, blobs, width, restArea: area(blobs[0].outline()) };
}

/** @type {(pile: ReturnType<typeof build>) => import('../lib/types.mjs').Check[]} */
export function check({ blobs, width, restArea }) {
  const outlines = blobs.map((blob) => blob.outline());
  const escaped = outlines.flat().filter(({ x, y }) => !(x > -1 && x < width + 1 && y < 1));
  const areaErrors = outlines.map((outline) => 100 * Math.abs(area(outline) / restArea - 1));
  // The centres count too: two blobs that coincide have no point of one outline deep in the other.
  const xs = blobs.map(({ pos }) => pos.x);
  const depths = blobs.flatMap((blob, i) => {
    const near = outlines.filter((_, j) => i !== j && Math.abs(xs[i] - xs[j]) < 5 * RADIUS);
    return [blob.pos, ...outlines[i]].map((point) => largest([0, ...near.map((other) => depthIn(other, point))]));
  });
  const plumbLines = Array.from({ length: 50 }, (_, i) => (width * (i + 0.5)) / 50);
  const layers = plumbLines.map((x) => outlines.filter((outline) => spans(outline, x)).length);
  return [
    { name: 'points outside the bin', value: escaped.length, max: 0 },
    { name: 'largest change of area, %', value: largest(areaErrors), max: 10 },
    { name: 'deepest point of one blob in another, px', value: largest(depths), max: 2 },
    { name: 'blobs on a vertical line, median', value: median(layers), min: 5 },
    {
      name: 'highest centre, in diameters',
      value: largest(blobs.map(({ pos }) => -pos.y)) / (2 * RADIUS),
      min: 4,
      max: 7,
    },
  ];
}
