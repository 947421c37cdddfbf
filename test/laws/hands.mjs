// What a player does to a scene in its first steps. Each returns a function to call before every step.

import { at } from './geometry.mjs';

export const HANDLED_STEPS = 120;

export const HANDS = {
  /** Takes one body after another, and pulls it toward places in the room and beyond its floor. */
  drag({ world, bodies }, random) {
    let drag;
    return (step) => {
      if (step > HANDLED_STEPS) return;
      if (step % 40 === 1 || step === HANDLED_STEPS) drag?.release();
      if (step % 40 === 1) {
        const body = random.pick(bodies);
        drag = world.drag(body, body.pos);
      }
      if (step % 20 === 1) drag.target = at(random.range(-600, 600), random.range(0, 500));
    };
  },

  /** Brings a plate down from above the room to just over its floor, and takes it away. */
  press({ world, outline }, random) {
    const floor = Math.min(...outline.map(({ y }) => y).filter((y) => y > 100));
    const plate = world.add({ type: 'kinematic', pos: at(0, -600), width: random.range(100, 500), height: 40 });
    plate.moveTo(at(random.range(-200, 200), floor - random.range(25, 60)), 0, random.range(0.8, 1.8));
    return (step) => step === HANDLED_STEPS && plate.remove();
  },
};
