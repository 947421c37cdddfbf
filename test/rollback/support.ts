/** Ways to tell whether two runs are the same, which do not rest on the hash alone. */

import type { Body, Mover, World } from 'carom';
import { expect } from 'vitest';
import { range } from '../cases/support.js';

const WORLD_EVENTS = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorEnter',
  'sensorExit',
  'jointBreak',
  'escape',
] as const;
const PLATFORMER_EVENTS = ['jump', 'land', 'leaveGround', 'hitCeiling', 'crush'] as const;

/** JSON in which a body is its id. */
const print = (value: unknown): string =>
  JSON.stringify(value, (key, item) => (['a', 'b', 'body'].includes(key) ? (item as Body | undefined)?.id : item));

function stateOf(body: Body): unknown[] {
  const { id, index, pos, angle, vel, angularVel, sleeping, enabled, data } = body;
  const { grounded, ground, wall, ceiling } = body as Mover;
  return [id, index, pos, angle, vel, angularVel, sleeping, enabled, data, grounded, ground, wall, ceiling];
}

/** Steps a world, and writes down all that a game could see of each step. */
export class Recorder {
  #events: string[] = [];

  constructor(readonly world: World) {
    for (const type of WORLD_EVENTS) world.on(type, this.#note(type));
    for (const body of world.bodies) this.watch(body);
  }

  #note(type: string) {
    return (event: object) => this.#events.push(`${type} ${'joint' in event ? '' : print(event)}`);
  }

  /** A platformer's own events are not heard by the world. */
  watch(body: Body): void {
    if (body.kind !== 'platformer') return;
    for (const type of PLATFORMER_EVENTS) body.on(type as 'hit', this.#note(`${body.id} ${type}`));
  }

  /** The present state, and the events since the last call. */
  frame(): string[] {
    const { world } = this;
    const bodies = world.bodies.map((body) => print(stateOf(body)));
    return [`step ${world.stepCount}`, ...this.#events.splice(0), ...bodies, world.hash()];
  }

  run(steps: number, beforeEach?: (stepCount: number) => void): string[][] {
    return range(steps).map(() => {
      beforeEach?.(this.world.stepCount);
      this.world.step();
      return this.frame();
    });
  }
}

/** Shows only the first frame that differs. */
export function expectSameRun(actual: string[][], expected: string[][]): void {
  expect(actual.length).toBe(expected.length);
  const first = actual.findIndex((frame, i) => frame.join() !== expected[i].join());
  if (first >= 0) expect(actual[first], expected[first][0]).toEqual(expected[first]);
}
