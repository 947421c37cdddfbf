// Sensor shapes, in the colour of their field if they have one.

import type { Field } from '../index.js';
import { drawFieldMarks, type Reach } from './field-marks.js';
import { EDGE_WIDTH, GRAVITY, SENSOR, type Tint, WATER, WIND } from './palette.js';
import type { Paths } from './paths.js';
import type { Context, View } from './view.js';

/** In canvas pixels. */
const DASH = 6;

function tintOf(field: Readonly<Field> | undefined): Tint {
  if (field?.density) return WATER;
  if (field?.gravity || field?.pull) return GRAVITY;
  return field?.drag ? WIND : SENSOR;
}

/** Water has a surface, so its edge is not dashed. */
export function setSensorStyle(context: Context, zoom: number, tint = SENSOR): void {
  context.fillStyle = tint.fill;
  context.strokeStyle = tint.edge;
  context.lineWidth = EDGE_WIDTH / zoom;
  context.setLineDash(tint === WATER ? [] : [DASH / zoom]);
}

/** The context must be in the frame of the paths. Areas that are not `edged` read as one where they are flush. */
export function drawSensors(
  context: Context,
  view: View,
  { sensorAreas, sensorLines }: Paths,
  field: Readonly<Field> | undefined,
  reach: Reach,
  edged = true,
): void {
  setSensorStyle(context, view.zoom, tintOf(field));
  if (sensorLines) context.stroke(sensorLines);
  if (!sensorAreas) return;
  context.fill(sensorAreas);
  if (edged) context.stroke(sensorAreas);
  if (field) drawFieldMarks(context, view, sensorAreas, field, reach);
}
