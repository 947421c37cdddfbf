import type { Scene } from '../scene.js';
import { balls } from './balls.js';
import { bullets } from './bullets.js';
import { cradle } from './cradle.js';
import { gas } from './gas.js';
import { pile } from './pile.js';
import { pyramid } from './pyramid.js';
import { rays } from './rays.js';
import { spatialHash } from './spatial-hash.js';

/** In the order of the list, by their names in the URL. */
export const scenes: Record<string, Scene> = {
  balls,
  pile,
  pyramid,
  cradle,
  gas,
  bullets,
  rays,
  'spatial-hash': spatialHash,
};
