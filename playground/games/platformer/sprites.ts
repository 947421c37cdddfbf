import type { Body, Platformer } from 'carom';
import { at, clamp } from '../../maths.js';
import * as paint from '../paint.js';
import type { Run } from './rules.js';

export function drawThings(context: paint.Context, run: Run): void {
  for (const { type, pos, properties } of run.level.objects) {
    if (type === 'sign') paint.label(context, String(properties.text), pos, 8, 'rgb(255 255 255 / 0.8)');
  }
  for (const [body, { type, pos }] of run.things) {
    if (type === 'lift') paint.fillBody(context, body, paint.VIOLET);
    if (type === 'goal') drawFlag(context, body, paint.YELLOW);
    if (type === 'checkpoint') drawFlag(context, body, pos === run.checkpoint ? paint.GREEN : paint.WHITE);
    paint.atBody(context, body, () => {
      if (type === 'coin') drawCoin(context, run.world.stepCount / 12 + pos.x);
      if (type === 'crate') drawCrate(context, body.width / 2);
      if (type === 'spring') {
        paint.line(context, [at(-7, 4), at(7, 1), at(-7, -1), at(7, -3)], 1.5, paint.WHITE);
        paint.line(context, [at(-11, -4), at(11, -4)], 3, paint.ORANGE);
      }
    });
  }
}

function drawFlag(context: paint.Context, { pos: { x, y }, height }: Body, colour: string): void {
  const top = y - height / 3;
  paint.line(context, [at(x, top), at(x, y + height / 2)], 1.5, paint.WHITE);
  paint.line(context, [at(x + 2, top + 2), at(x + height / 4, top + 6), at(x + 2, top + 10)], 2, colour);
  context.fillStyle = colour;
  context.fill();
}

function drawCoin(context: paint.Context, spin: number): void {
  context.scale(0.3 + 0.7 * Math.abs(Math.cos(spin)), 1);
  paint.disc(context, at(0, 0), 5, paint.YELLOW);
  paint.disc(context, at(0, 0), 2.5, '#fff0b8');
}

function drawCrate(context: paint.Context, half: number): void {
  const inner = half - 2;
  paint.slab(context, { x: -half, y: -half, width: 2 * half, height: 2 * half }, 1, '#e0a868');
  paint.slab(context, { x: -inner, y: -inner, width: 2 * inner, height: 2 * inner }, 0, '#a8713c');
  for (const y of [-inner, inner]) paint.line(context, [at(-inner, y), at(inner, -y)], 2, '#e0a868');
}

/** It stretches with its speed up or down, and looks where it is going. */
export function drawHero(context: paint.Context, hero: Platformer): void {
  paint.atBody(context, hero, () => {
    const { width, height, vel } = hero;
    const stretch = hero.grounded ? 1 : 1 + Math.min(Math.abs(vel.y) / 2000, 0.2);
    const look = clamp(vel.x / 60, -2.5, 2.5);
    context.scale(1 / stretch, stretch);
    paint.slab(context, { x: -width / 2, y: -height / 2, width, height }, 5, paint.ORANGE);
    for (const x of [-3, 3]) {
      paint.disc(context, at(x + look, -5), 2.6, paint.WHITE);
      paint.disc(context, at(x + 1.4 * look, -5), 1.3, paint.NIGHT);
    }
  });
}
