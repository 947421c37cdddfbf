// Soft bodies under a load of up to 1,000 times their weight, a press or a drag: they give no energy, stay in their room,
// and are whole three seconds after the load has gone.

import { World } from 'carom';
import { at, times } from '../geometry.mjs';
import { anyJelly, areaOf, findDamage, findEscape } from '../jellies.mjs';
import { SHAPES } from '../props.mjs';
import { energyOf, speedOf } from '../totals.mjs';

const { ceil, floor, max, min } = Math;

const LOADED_STEPS = 150;
const RECOVERY_STEPS = 180;
const CEILING = -1500;
/** In px/s: half as much again as the most that a drag pulls at. */
const TOP_SPEED = 3000;

/** Each adds a floor at y = 0 and walls at x = ±`half`. */
const BINS = {
  bounds(world, half) {
    world.bounds = { x: -half, y: CEILING, width: 2 * half, height: -CEILING };
  },
  polyline: (world, _, vertices) => world.add({ type: 'static', shapes: [{ type: 'polyline', vertices, loop: true }] }),
  boxes(world, half) {
    for (const y of [10, CEILING - 10]) world.add({ type: 'static', pos: at(0, y), width: 2 * half + 40, height: 20 });
    for (const x of [-half - 10, half + 10])
      world.add({ type: 'static', pos: at(x, CEILING / 2), width: 20, height: -CEILING });
  },
  tiles(world, half) {
    const [columns, rows] = [half / 10 + 2, -CEILING / 20 + 2];
    const tiles = times(rows, (row) => times(columns, (column) => +(!(row % (rows - 1)) || !(column % (columns - 1)))));
    world.addTileGrid({ pos: at(-half - 20, CEILING - 20), tileSize: 20, tiles });
  },
};

/** Each adds a load above `top`, and returns it with what to call before each step. */
const LOADS = {
  weight({ world, random, half, top, mass }) {
    const size = min(random.range(40, 160), 1.2 * half);
    const load = world.add({
      shapes: random.pick(Object.values(SHAPES))(random, size),
      pos: at(random.range(-1, 1) * (half - 0.8 * size), top - 0.8 * size),
      vel: at(0, random.pick([0, 0, 500, 1300])),
      mass: mass * random.pick([1000, random.logRange(1, 1000)]),
    });
    return { load, isPassive: true };
  },
  piston({ world, random, half, top, mass }) {
    const [pos, vel] = [at(0, top - 30), at(0, random.pick([0, 0, 500, 1300]))];
    const def = { pos, vel, width: 2 * half - 2, height: 40, fixedRotation: true };
    return { load: world.add({ ...def, mass: mass * random.logRange(1, 1000) }), isPassive: true };
  },
  press({ world, random, half, top }) {
    const load = world.add({
      type: 'kinematic',
      pos: at(0, top - 30),
      width: half * random.pick([0.5, 2]),
      height: 40,
    });
    load.moveTo(at(0, -20 - random.range(4, 40)), 0, random.range(0.4, 2));
    return { load };
  },
  drag({ world, random, half, top, mass }) {
    const load = world.add({ pos: at(0, top - 40), radius: random.range(15, 36), mass: mass * random.logRange(1, 30) });
    const drag = world.drag(load, load.pos);
    const lead = (step) => {
      if (step % 20 === 1) drag.target = at(random.range(-half, half), random.range(-100, 20));
    };
    return { load, lead };
  },
};

export function softBodies(random, own) {
  const [[bin, addBin], [kind, addLoad]] = [
    random.pick(Object.entries(BINS)),
    random.pick([...Object.entries(LOADS), ['weight', LOADS.weight], ['weight', LOADS.weight]]),
  ];
  const [size, columns, count] = [random.range(40, 100), random.integer(1, 4), random.integer(1, 8)];
  const [cell, world] = [1.55 * size, own(new World())];
  const half = 10 * ceil(max((columns * cell) / 2, 50) / 10);
  const room = [at(-half, CEILING), at(half, CEILING), at(half, 0), at(-half, 0)];
  addBin(world, half, room);
  const jellies = times(min(count, 4 * columns), (i) => {
    const pos = at(cell * ((i % columns) - (columns - 1) / 2), -cell * (floor(i / columns) + 0.5));
    const jelly = world.addSoftBody({ ...anyJelly(random, size * random.range(0.7, 1)), pos });
    jelly.angle = random.pick([0, random.angle()]);
    return jelly;
  });
  const restAreas = jellies.map((jelly) => areaOf(jelly.outline()));
  const [top, mass] = [-cell * ceil(jellies.length / columns), min(...jellies.map((jelly) => jelly.mass))];
  const { load, lead, isPassive } = addLoad({ world, random, half, top, mass });

  const energy = () => energyOf({ bodies: [load, ...jellies], gravity: 980, outline: room });
  const start = isPassive && energy();
  const check = (step) => {
    if (isPassive && step <= LOADED_STEPS && !(energy() <= 1.02 * start)) return `energy rose to ${energy() / start}`;
    const fastest = max(...jellies.map(speedOf));
    if (!(fastest <= TOP_SPEED)) return `a soft body flies at ${fastest.toFixed(0)} px/s`;
    if (step % 10 === 0) return findEscape(jellies, room);
  };
  for (let step = 1; step <= LOADED_STEPS + RECOVERY_STEPS; step++) {
    if (step <= LOADED_STEPS) lead?.(step);
    if (step === LOADED_STEPS + 1) load.remove();
    world.step();
    const text = check(step) ?? (step === LOADED_STEPS + RECOVERY_STEPS && findDamage(jellies, restAreas));
    if (text) return `${kind}, ${bin}, step ${step}: ${text}`;
  }
}
