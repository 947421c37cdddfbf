// What must hold in any scene.

import { World } from 'carom';
import { at, beyond, distance, sum, times } from './geometry.mjs';
import { HANDLED_STEPS } from './hands.mjs';
import { areaOf, findDamage, findEscape } from './jellies.mjs';
import { energyOf, kinetic, momentumOf, speedOf, watchEnergy } from './totals.mjs';

const { max } = Math;

/** After these steps everything is damped, so that even elastic and frictionless bodies must stop. */
export const FREE_STEPS = 300;
export const DAMPED_STEPS = 1200;
export const DAMPING = 1.5;

const named = (body, { bodies }) =>
  `body ${bodies.indexOf(body)} at ${body.pos.x.toFixed(0)}, ${body.pos.y.toFixed(0)}`;

/** Each is given a scene, and returns a function to call after every step, which returns a text if it is broken. */
export const LAWS = {
  /** No body's centre is 5 px outside the room, or not a number, on four looks in a row, a second in all. */
  walls(scene) {
    const looks = new Map();
    return (step) => {
      if (scene.isOpen || step % 20) return;
      for (const body of scene.bodies) {
        looks.set(body, beyond(body.centerOfMass, scene.outline) < 5 ? 0 : (looks.get(body) ?? 0) + 1);
        if (looks.get(body) === 4) return `${named(body, scene)} is behind the wall`;
      }
    };
  },

  /**
   * Energy does not rise by 10%, plus what lifts everything 5 px and moves it at 20 px/s. A soft body holds energy for any
   * length of time, but none at the start. What a hand has put into one is out of it a second later. It may be in the
   * middle of a bounce then, so the mark is the most that the half second before has shown.
   */
  energy(scene) {
    const tolerance = { share: 0.1, lift: 5, speed: 20, memory: scene.jellies.length ? Infinity : undefined };
    const first = scene.act ? HANDLED_STEPS + 60 : 0;
    let [watcher, shown] = [watchEnergy(scene, tolerance), -Infinity];
    return (step) => {
      if (scene.jellies.length && step > first - 30 && step <= first) shown = max(shown, energyOf(scene));
      if (step === first) watcher = watchEnergy(scene, tolerance, max(shown, energyOf(scene)));
      return step > first && step <= FREE_STEPS && watcher();
    };
  },

  /** No point of a soft body leaves the room, and each is whole a second after all has been damped. */
  outlines({ jellies, outline, isOpen }) {
    const restAreas = jellies.map((jelly) => areaOf(jelly.outline()));
    return (step) =>
      (!isOpen && step % 20 === 0 && findEscape(jellies, outline)) ||
      (step === FREE_STEPS + (isOpen ? 0 : 60) && findDamage(jellies, restAreas));
  },

  /** With nothing static, total momentum stays within 1% of the sum of the bodies' own. */
  momentum({ bodies, isOpen }) {
    const [start, scale] = [momentumOf(bodies), sum(bodies, (body) => body.mass * speedOf(body))];
    return (step) => {
      const drift = isOpen && step % 10 === 0 && distance(momentumOf(bodies), start) / scale;
      if (drift > 0.01) return `momentum changed by ${(100 * drift).toFixed(1)}%`;
    };
  },

  /**
   * Damped motion ends. A ball may creep down a gentle slope for long, but it pays for that with height. So the last
   * 5 s are a fault only if a body averages 3 px/s, and the scene has lost under a tenth of what its damping takes.
   */
  rest(scene) {
    const [last, span] = [FREE_STEPS + DAMPED_STEPS, 300];
    const meanSpeeds = scene.bodies.map(() => 0);
    let [before, owed] = [0, 0];
    return (step) => {
      if (step === last - span) before = energyOf(scene);
      if (step <= last - span) return;
      owed += (2 * DAMPING * sum(scene.bodies, kinetic)) / 60;
      for (const [i, body] of scene.bodies.entries()) meanSpeeds[i] += speedOf(body) / span;
      const fastest = max(...meanSpeeds);
      if (step < last || fastest < 3 || before - energyOf(scene) > 0.1 * owed) return;
      return `${named(scene.bodies[meanSpeeds.indexOf(fastest)], scene)} keeps moving at ${fastest.toFixed(0)} px/s against damping`;
    };
  },

  /**
   * A tumbling crate and a pendulum, 100 m above the scene, move as they do in a world of their own. Each has only one
   * contact or joint, so the order in which an engine solves things cannot matter.
   */
  islands({ world, gravity, isOpen }) {
    if (isOpen) return () => {};
    const alone = new World({ gravity: at(0, gravity) });
    const [probes, expected] = [world, alone].map((each) => {
      each.add({ type: 'static', pos: at(0, -9950), width: 4000, height: 100 });
      const crate = each.add({ pos: at(-1000, -10040), vel: at(900, 100), angularVel: 12, width: 40, height: 30 });
      const bob = each.add({ pos: at(100, -11000), vel: at(0, 300), radius: 10 });
      each.addJoint({ type: 'distance', a: bob, anchorA: bob.pos, anchorB: at(0, -11000) });
      return [crate, bob];
    });
    times(FREE_STEPS, () => alone.step());
    const ends = expected.map(({ pos }) => ({ ...pos }));
    alone.destroy();
    return (step) => {
      if (step !== FREE_STEPS) return;
      const gap = max(...probes.map(({ pos }, i) => distance(pos, ends[i])));
      if (gap > 0.1) return `the scene moved a body that is 100 m away by ${gap.toFixed(1)} px`;
    };
  },
};
