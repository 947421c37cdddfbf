// The loose bodies of a scene.

import { at, beyond, distance, edgesOf, plus, polar, scaled, times } from './geometry.mjs';
import { anyJelly } from './jellies.mjs';
import { PLAIN_JOINTS } from './joints.mjs';

const { max, PI } = Math;

/** Each fits in a circle of radius `0.75 * size`, and has its centre of mass inside itself. */
export const SHAPES = {
  circle: (_, size) => [{ type: 'circle', radius: size / 2 }],
  box: (random, size) => [{ type: 'box', width: size, height: size * random.range(0.4, 1) }],
  plank: (random, size) => [{ type: 'box', width: size, height: max(3, size * random.range(0.05, 0.2)) }],
  rounded: (_, size) => [{ type: 'box', width: size, height: size, round: size / 5 }],
  capsule: (_, size) => [{ type: 'capsule', from: at(-size / 3, 0), to: at(size / 3, 0), radius: max(1.5, size / 8) }],
  polygon(random, size) {
    const corners = random.integer(3, 8);
    return [
      {
        type: 'polygon',
        vertices: times(corners, (i) => polar(size / 2, (2 * PI * (i + random.range(0, 0.4))) / corners)),
      },
    ];
  },
  star: (_, size) => [{ type: 'polygon', vertices: times(10, (i) => polar(size * (i % 2 ? 0.3 : 0.6), (PI * i) / 5)) }],
};

/** What a scene can add to a world, each clear of the walls and of all else. `weigh` gives the mass of each. */
export function createProps(world, random, outline, weigh) {
  const topSpeed = random.pick([0, 300, 1000, 2500]);
  const topDensity = random.pick([1, 1, 10]);
  const usualSizes = random.pick([
    [16, 64],
    [16, 64],
    [8, 120],
  ]);
  const bounce = random.pick([0, 0, 0.5, 1]);
  const taken = [];
  const velocity = () => polar(random.range(0, topSpeed), random.angle());
  const stuff = (size) => ({
    shapes: random.pick(Object.values(SHAPES))(random, size),
    density: random.logRange(1, topDensity),
    friction: random.pick([0, 0.1, 0.5, 0.5, 0.5, 1]),
    restitution: bounce * random.pick([0.3, 0.8, 1]),
    mass: weigh?.(),
  });

  function place(radius, add) {
    for (let attempt = 0; attempt < 40; attempt++) {
      const pos = at(random.range(-550, 550), random.range(-400, 400));
      if (
        beyond(pos, outline) > -radius - 2 ||
        taken.some((disc) => distance(disc.pos, pos) < disc.radius + radius + 1)
      )
        continue;
      taken.push({ pos, radius });
      return add(pos);
    }
  }

  return {
    bodies: (fewest, most, { sizes = usualSizes, ...options } = {}) =>
      times(random.integer(fewest, most), () => {
        const size = random.logRange(...sizes);
        const motion = { angle: random.angle(), vel: velocity(), angularVel: topSpeed && random.range(-10, 10) };
        place(0.75 * size, (pos) => world.add({ pos, ...motion, ...stuff(size), ...options }));
      }),
    /** A loose row of bodies, each joined to the one before. */
    linkage(joints = PLAIN_JOINTS) {
      const [count, size, vel] = [random.integer(2, 5), random.range(20, 50), velocity()];
      const stride = polar(1.5 * size, random.angle());
      place(0.75 * size * count, (centre) => {
        const row = times(count, (i) =>
          world.add({ pos: plus(centre, scaled(stride, i - (count - 1) / 2)), vel, ...stuff(size) }),
        );
        for (const [a, b] of edgesOf(row).slice(0, -1)) world.addJoint({ a, b, ...random.pick(joints)(a, b, random) });
      });
    },
    jellies: (fewest, most) =>
      times(random.integer(fewest, most), () => {
        const size = random.range(40, 110);
        place(0.75 * size, (pos) => world.addSoftBody({ ...anyJelly(random, size), pos, vel: velocity() }));
      }),
    ragdoll() {
      const height = random.range(80, 200);
      place(0.6 * height, (centre) =>
        world.addRagdoll({ pos: plus(centre, at(0, height / 2)), height, vel: velocity() }),
      );
    },
  };
}
