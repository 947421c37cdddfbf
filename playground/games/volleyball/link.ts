import { seededRandom } from '../../maths.js';
import { Peer } from './peer.js';
import type { Input } from './rules.js';

export const TICK_MS = 1000 / 60;

/** Two peers, and a pretended network between them that delivers late but in order. */
export class Link {
  readonly peers = [new Peer(0), new Peer(1)];
  /** One way, in milliseconds. */
  lag = 120;
  /** The most that is added to the lag by chance. */
  jitter = 30;
  /** What is on its way to each peer. */
  readonly #queues: { input: Input; due: number }[][] = [[], []];
  readonly #random = seededRandom();
  #now = 0;

  /** The latest step that both peers are sure of. */
  get confirmed(): number {
    return Math.min(...this.peers.map((peer) => peer.confirmed));
  }

  /** Lets the time of one step pass on both machines. */
  tick(inputOf: (player: number) => Input): void {
    this.#now += TICK_MS;
    for (const [player, peer] of this.peers.entries()) {
      const queue = this.#queues[player];
      const late = queue.findIndex(({ due }) => due > this.#now);
      peer.receive(queue.splice(0, late < 0 ? queue.length : late).map(({ input }) => input));

      const input = inputOf(player);
      const due = this.#now + this.lag + this.#random(0, this.jitter);
      if (peer.advance(input)) this.#queues[1 - player].push({ input, due });
    }
  }

  destroy(): void {
    for (const peer of this.peers) peer.destroy();
  }
}
