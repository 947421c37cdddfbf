import type { Scene } from '../scene.js';
import { balls } from './balls.js';
import { bridge } from './bridge.js';
import { bullets } from './bullets.js';
import { car } from './car.js';
import { cradle } from './cradle.js';
import { gas } from './gas.js';
import { jelly } from './jelly.js';
import { pile } from './pile.js';
import { pyramid } from './pyramid.js';
import { ragdolls } from './ragdolls.js';
import { rays } from './rays.js';
import { spatialHash } from './spatial-hash.js';
import { wreckingBall } from './wrecking-ball.js';

/** In the order of the list, by their names in the URL. */
export const scenes: Record<string, Scene> = {
  balls,
  pile,
  pyramid,
  bridge,
  'wrecking-ball': wreckingBall,
  ragdolls,
  car,
  jelly,
  cradle,
  gas,
  bullets,
  rays,
  'spatial-hash': spatialHash,
};
