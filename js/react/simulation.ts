// The running world behind `usePhysics`.

import { FrameLoop } from '../core/frame-loop.js';
import { type BodyDef, type Unsubscribe, World } from '../index.js';
import { fingerprintsOf, gravityOf, type PhysicsOptions, worldOptionsOf } from './options.js';

/** One world and its loop, kept in line with the options of the latest render. */
export class Simulation {
  readonly world: World;
  readonly #pixelsPerMeter: number | undefined;
  #options: PhysicsOptions;
  #fingerprints: ReturnType<typeof fingerprintsOf>;
  #stopContacts: Unsubscribe | undefined;
  #stopLoop: Unsubscribe | undefined;

  constructor(bodies: readonly BodyDef[], options: PhysicsOptions) {
    const world = new World(worldOptionsOf(options));
    try {
      for (const def of bodies) world.add(def);
    } catch (error) {
      world.destroy();
      throw error;
    }
    this.world = world;
    this.#pixelsPerMeter = options.pixelsPerMeter;
    this.#options = options;
    this.#fingerprints = fingerprintsOf(options);
    world.on('beforeStep', ({ dt }) => this.#options.onStep?.(world, dt));
    this.#listenForContacts();
  }

  /** Only a changed value is written, since a write wakes bodies and would undo one made through `worldRef`. */
  follow(options: PhysicsOptions): void {
    const fingerprints = fingerprintsOf(options);
    if (fingerprints.gravity !== this.#fingerprints.gravity) {
      this.world.gravity = gravityOf(options, this.#pixelsPerMeter);
    }
    if (fingerprints.bounds !== this.#fingerprints.bounds) this.world.bounds = options.bounds;
    const { timeScale = 1 } = options;
    if (timeScale !== (this.#options.timeScale ?? 1)) this.world.timeScale = timeScale;
    const pauseChanged = !options.paused !== !this.#options.paused;
    this.#fingerprints = fingerprints;
    this.#options = options;
    this.#listenForContacts();
    if (pauseChanged && this.#stopLoop) this.setRunning(true);
  }

  /** A loop that starts again does not catch up on the time in between. */
  setRunning(running: boolean): void {
    const onFrame = () => this.#options.onFrame?.(this.world);
    this.#stopLoop?.();
    this.#stopLoop = running ? (this.#options.paused ? new FrameLoop() : this.world).start(onFrame) : undefined;
  }

  destroy(): void {
    this.#stopLoop?.();
    this.world.destroy();
  }

  /** The engine records contacts only while somebody listens. */
  #listenForContacts(): void {
    if (this.#options.onContact) {
      this.#stopContacts ??= this.world.on('contactBegin', (event) => this.#options.onContact?.(event));
    } else {
      this.#stopContacts?.();
      this.#stopContacts = undefined;
    }
  }
}
