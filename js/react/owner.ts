// Ties a world's life to a component's, through StrictMode, Suspense and Activity.

import { CaromError, show } from '../error.js';
import type { Body, BodyDef, Vec2, World } from '../index.js';
import * as check from '../input/check.js';
import type { PhysicsOptions } from './options.js';
import { Simulation } from './simulation.js';

/** What `usePhysics` returns. It is the same object, with the same members, on every render. */
export interface Physics {
  /** The bodies as they are now, oldest first. Empty on the server, before the first effect and after unmount. */
  readonly bodiesRef: { readonly current: readonly Body[] };
  /** The world, for joints, queries and all else. Null on the server, before the first effect and after unmount. */
  readonly worldRef: { readonly current: World | null };
  /** Makes a body, as `world.add` does. */
  addBody(def: BodyDef): Body;
  /** Removes the body with this id, and throws if there is none. After unmount it does nothing. */
  removeBody(id: string): void;
  /** Pushes the body with this id for one step, and throws if there is none. Call it in `onStep` for a steady push. */
  applyForce(id: string, force: Vec2): void;
}

const NO_BODIES: readonly Body[] = Object.freeze([]);

/**
 * Gives one component its world. A child's effects run before the component's own, so the world is made by whoever
 * first asks for it while the component is in the tree.
 */
export class Owner {
  /** The arguments of the latest committed render. Absent while the component is not in the tree. */
  #arguments: { bodies: readonly BodyDef[]; options: PhysicsOptions } | undefined;
  #simulation: Simulation | undefined;
  #hasStopped = false;
  #isStarted = false;
  #isShown = false;

  readonly physics: Physics = {
    bodiesRef: refTo(() => this.#current()?.world.bodies ?? NO_BODIES),
    worldRef: refTo(() => this.#current()?.world ?? null),
    addBody: (def) => this.#world('addBody').add(def),
    removeBody: (id) => {
      if (!this.#wentWithLastWorld(id)) this.#body('removeBody', id).remove();
    },
    applyForce: (id, force) => this.#body('applyForce', id).applyForce(force),
  };

  commit(bodies: readonly BodyDef[], options: PhysicsOptions): void {
    this.#arguments = { bodies, options };
    this.#simulation?.follow(options);
  }

  start(): void {
    this.#isStarted = true;
    this.#current()?.setRunning(this.#isShown);
  }

  /** Suspense hides a component by emptying its refs, and leaves its effects running. The world is kept, and waits. */
  readonly setShown = (shown: boolean | null): void => {
    this.#isShown = shown === true;
    this.#simulation?.setRunning(this.#isShown && this.#isStarted);
  };

  /** React may run the effects again after this, as StrictMode does. They then get a fresh world. */
  stop(): void {
    this.#simulation?.destroy();
    this.#simulation = undefined;
    this.#hasStopped = true;
    this.#isStarted = false;
  }

  leaveTree(): void {
    this.#arguments = undefined;
    this.stop();
  }

  #current(): Simulation | undefined {
    if (this.#arguments) this.#simulation ??= new Simulation(this.#arguments.bodies, this.#arguments.options);
    return this.#simulation;
  }

  /** A child's clean-up may run after the component's own. Only an initial body will be in the next world too. */
  #wentWithLastWorld(id: string): boolean {
    return this.#hasStopped && !this.#simulation && !this.#arguments?.bodies.some((def) => def.id === id);
  }

  #world(call: string): World {
    const simulation = this.#current();
    if (simulation) return simulation.world;
    if (this.#hasStopped) throw new CaromError('destroyed', `${call}: the component has unmounted`);
    throw new CaromError('not-initialized', `${call}: there is no world yet; call it in an effect or an event handler`);
  }

  #body(call: string, id: string): Body {
    const body = this.#world(call).get(check.string(call, 'id', id));
    if (body) return body;
    throw new CaromError('invalid-argument', `${call}: no body has the id ${show(id)}`);
  }
}

function refTo<T>(read: () => T): { readonly current: T } {
  return {
    get current() {
      return read();
    },
  };
}
