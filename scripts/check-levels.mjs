// Loads every Tiled map and LDtk level under the given folders or files, and says how each went.
//
//   npm run build
//   node scripts/check-levels.mjs path/to/maps
//   node scripts/check-levels.mjs path/to/cave.tmx --solid Ground --solid Walls --draw cave.png
//
// Every layer is solid unless --solid names some. --level picks one level of an LDtk project. --draw needs Chromium, and
// exactly one level. The exit code is 1 if any level is refused.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parseXml } from '@rgrove/parse-xml';
import { CaromError, World } from 'carom';
import { loadLdtk, loadTiled } from 'carom/levels';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { fail } from './shell.mjs';

const USAGE = 'usage: node scripts/check-levels.mjs FOLDER|FILE... [--solid LAYER]... [--level NAME] [--draw OUT.png]';
const OPTIONS = { solid: { type: 'string', multiple: true }, level: { type: 'string' }, draw: { type: 'string' } };
const PICTURE_SIDE = 1400;

/** What a file holds, as far as finding its layers goes. A file that cannot be parsed is the loader's to judge. */
function skim(path) {
  try {
    const bytes = readFileSync(path);
    const encoding = getEncoding(bytes, { defaultEncoding: 'utf-8' });
    const text = new TextDecoder(encoding).decode(bytes).trimStart();
    if (!text.startsWith('<')) return JSON.parse(text) ?? {};
    const layers = parseXml(text).root.children.filter(({ name }) => ['layer', 'objectgroup', 'group'].includes(name));
    return { layers: layers.map(({ attributes }) => attributes) };
  } catch {
    return {};
  }
}

const listOf = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);

/** The calls that load all of a file. */
function jobsOf(path, { solid, level }) {
  const file = skim(path);
  if (!file.defs && !/\.ldtk$/i.test(path)) {
    const layers = listOf(file.layers).filter(({ type }) => type !== 'imagelayer');
    return [{ loader: 'loadTiled', path, options: { solid: solid ?? layers.map(({ name }) => name ?? '') } }];
  }
  const names = [file, ...listOf(file.worlds)].flatMap(({ levels }) => listOf(levels).map((one) => one.identifier));
  solid ??= listOf(file.defs?.layers).map(({ identifier }) => identifier);
  const chosen = level !== undefined || names.length === 0 ? [level] : names;
  return chosen.map((level) => ({ loader: 'loadLdtk', path, options: { solid, level } }));
}

function mapsIn(path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const paths = readdirSync(path, { recursive: true }).map((name) => join(path, name));
  const isJsonMap = (file) => file.orientation !== undefined || file.defs !== undefined;
  return paths.filter((one) => /\.(tmx|tmj|ldtk)$/i.test(one) || (/\.json$/i.test(one) && isJsonMap(skim(one)))).sort();
}

/** Tells whether the level loaded. */
async function check({ loader, path, options }) {
  const world = new World();
  const title = options.level === undefined ? path : `${path} (${options.level})`;
  try {
    const { bounds, grids, bodies, objects } = await { loadLdtk, loadTiled }[loader](world, path, options);
    const counts = `${grids.size} grids, ${bodies.length} bodies, ${objects.length} objects`;
    console.log(`loaded   ${title}: ${bounds.width} × ${bounds.height} px, ${counts}`);
    return true;
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    console.log(`refused  ${title}: ${error.code}: ${error.message}`);
    return false;
  } finally {
    world.destroy();
  }
}

/** Runs in the page. Objects that have no body are dots. */
async function paint({ loader, path, options, side }) {
  const [{ World }, { draw }, loaders] = await Promise.all(
    ['carom', 'carom/canvas', 'carom/levels'].map((name) => import(name)),
  );
  const read = async (file) =>
    Uint8Array.from(atob(await globalThis.readBase64(file)), (letter) => letter.charCodeAt(0));
  const world = new World();
  const { bounds, objects } = await loaders[loader](world, path, { ...options, read });
  const zoom = side / Math.max(bounds.width, bounds.height);
  const canvas = document.body.appendChild(document.createElement('canvas'));
  Object.assign(canvas, { width: Math.ceil(bounds.width * zoom), height: Math.ceil(bounds.height * zoom) });
  const context = canvas.getContext('2d');
  context.setTransform(zoom, 0, 0, zoom, -bounds.x * zoom, -bounds.y * zoom);
  draw(context, world);
  context.fillStyle = 'crimson';
  for (const { pos, body } of objects)
    if (!body) context.fillRect(pos.x - 3 / zoom, pos.y - 3 / zoom, 6 / zoom, 6 / zoom);
}

async function drawLevel(job, picture) {
  const { launchPlayground } = await import('./playground.mjs');
  const playground = await launchPlayground();
  try {
    const page = await playground.browser.newPage();
    await page.exposeFunction('readBase64', (path) => readFileSync(path).toString('base64'));
    await page.goto(playground.blankUrl);
    await page.evaluate(paint, { ...job, side: PICTURE_SIDE });
    await page.locator('canvas').screenshot({ path: resolve(picture) });
  } finally {
    await playground.close();
  }
}

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

const { values, positionals } = readArguments();
const jobs = positionals.flatMap(mapsIn).flatMap((path) => jobsOf(path, values));
if (jobs.length === 0) fail(`no levels were found\n${USAGE}`);
if (values.draw && jobs.length > 1)
  fail(`--draw needs one level, but there are ${jobs.length}; name a file, or use --level`);
let loaded = 0;
for (const job of jobs) loaded += Number(await check(job));
console.log(`${loaded} of ${jobs.length} loaded`);
if (loaded < jobs.length) process.exitCode = 1;
else if (values.draw) await drawLevel(jobs[0], values.draw);
