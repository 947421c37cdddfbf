// Draws the README's chart from a speed run that was saved with --json.
//   node bench/chart.mjs results.json > docs/speed.svg

import { readFileSync } from 'node:fs';
import { geometricMean } from './lib/stats.mjs';

const [WIDTH, NAME_WIDTH, VALUE_WIDTH, TOP, ROW, BAR] = [640, 220, 60, 34, 28, 18];

/** The picture has no background, so each colour has enough contrast with both white and near black. */
const [TEXT, OWN, PEER] = ['#737b86', '#1f7fe0', '#8d96a0'];

const NAMES = {
  box2d: 'Box2D, npm',
  'box2d-wasm': 'Box2D, newest source',
  rapier: 'Rapier, npm',
  'rapier-simd': 'Rapier SIMD, npm',
  'rapier-wasm': 'Rapier, newest source',
};

const escaped = (text) => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Each engine's step over the first engine's, as a geometric mean of the scenes in which all are valid. */
function barsOf(rows) {
  const engines = rows[0].results.map(({ engine, peer }, column) => ({
    name: Object.hasOwn(NAMES, engine) ? NAMES[engine] : engine,
    colour: peer ? PEER : OWN,
    value: geometricMean(rows.map(({ results }) => results[column].step / results[0].step)),
  }));
  return engines.sort((a, b) => a.value - b.value);
}

function chart(rows) {
  const bars = barsOf(rows);
  const scale = (WIDTH - NAME_WIDTH - VALUE_WIDTH) / bars.at(-1).value;
  const title = `Time per step, geometric mean of ${rows.length} scenes (shorter is faster)`;
  const marks = bars.flatMap(({ name, colour, value }, i) => {
    const [top, length] = [TOP + i * ROW, Math.round(value * scale)];
    const style = `y="${top + 14}"${colour === OWN ? ` fill="${OWN}" font-weight="bold"` : ''}`;
    return [
      `<text x="${NAME_WIDTH - 10}" ${style} text-anchor="end">${escaped(name)}</text>`,
      `<rect x="${NAME_WIDTH}" y="${top}" width="${length}" height="${BAR}" rx="3" fill="${colour}"/>`,
      `<text x="${NAME_WIDTH + length + 8}" ${style}>${value.toFixed(1)}×</text>`,
    ];
  });
  const height = TOP + bars.length * ROW;
  const size = `width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="system-ui, sans-serif" font-size="15" fill="${TEXT}">`,
    `<title>${title}</title>`,
    `<text x="${WIDTH / 2}" y="16" text-anchor="middle" font-weight="bold">${title}</text>`,
    ...marks,
    '</svg>',
  ].join('\n');
}

const [file] = process.argv.slice(2);
if (!file) throw new Error('name the file that a speed run wrote with --json');
const { kind, rows } = JSON.parse(readFileSync(file, 'utf8'));
const valid = kind === 'speed' ? rows.filter(({ results }) => results.every((result) => result.valid)) : [];
if (valid.length === 0) throw new Error(`${file} has no speed scene in which every engine is valid`);
console.log(chart(valid));
