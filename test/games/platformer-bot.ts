import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { Run } from '../../playground/games/platformer/rules.js';

export type Key = 'ArrowLeft' | 'ArrowRight' | 'ArrowDown' | 'Space';
type Moves = Generator<Key[]>;

export async function loadRun(): Promise<Run> {
  const path = fileURLToPath(new URL('../../playground/games/platformer/level.tmx', import.meta.url));
  const run = await Run.load(path, readFile);
  onTestFinished(() => run.world.destroy());
  return run;
}

/** The way through the level, as the keys to hold in each frame. Places are in tiles. */
function* route(run: Run): Moves {
  const { hero } = run;
  const column = () => hero.pos.x / 16;
  const row = () => (hero.pos.y + hero.height / 2) / 16;
  const [crate, lift] = ['crate', 'lift'].map((name) => [...run.things].find(([, { type }]) => type === name)[0]);

  function* until(done: () => boolean, ...keys: Key[]): Moves {
    while (!done()) yield keys;
  }
  const runTo = (place: number) => until(() => column() >= place, 'ArrowRight');
  const land = () => until(() => hero.grounded);
  /** A full jump, steering right as far as a place. */
  function* jumpTo(place: number): Moves {
    yield [];
    yield* until(() => !hero.grounded, 'Space');
    while (!hero.grounded) yield column() < place ? ['Space', 'ArrowRight'] : ['Space'];
  }

  yield* runTo(29);
  yield* jumpTo(35);
  yield* until(() => crate.pos.x / 16 > 44.9, 'ArrowRight');
  yield* jumpTo(44.3);
  yield* jumpTo(47);
  yield* runTo(50.5);
  yield* until(() => lift.pos.x / 16 < 54.2);
  yield* runTo(53.3);
  yield* until(() => lift.pos.x / 16 > 65.8);
  yield* runTo(76);
  yield* jumpTo(82);
  yield* until(() => hero.vel.y < -400, 'ArrowRight');
  yield* runTo(105);
  yield* land();
  for (const plank of [11, 14]) {
    yield ['ArrowDown'];
    yield* until(() => row() > plank + 1, 'ArrowDown', 'Space');
    yield* land();
  }
  yield* runTo(115);
  yield ['Space', 'ArrowRight'];
  for (let toward: Key = 'ArrowRight'; row() > 9 || toward === 'ArrowLeft'; ) {
    yield ['Space', toward];
    if (hero.wall !== (toward === 'ArrowRight' ? 1 : -1) || hero.vel.y < -100) continue;
    yield [toward];
    yield ['Space', toward];
    toward = toward === 'ArrowRight' ? 'ArrowLeft' : 'ArrowRight';
  }
  yield* until(() => column() > 118 && hero.grounded, 'Space', 'ArrowRight');
  yield* jumpTo(124);
  yield* until(() => run.finished, 'ArrowRight');
}

/** Plays in frames of the given length, for a minute at most, and returns the keys that were held in each. */
export function playThrough(run: Run, frameSeconds: number): Key[][] {
  const frames: Key[][] = [];
  for (const keys of route(run)) {
    run.hero.input.move = Number(keys.includes('ArrowRight')) - Number(keys.includes('ArrowLeft'));
    run.hero.input.jump = keys.includes('Space');
    run.hero.input.down = keys.includes('ArrowDown');
    run.world.update(frameSeconds);
    if (frames.push(keys) * frameSeconds > 60) break;
  }
  return frames;
}
