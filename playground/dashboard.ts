import { byId, element } from './dom.js';
import { Graph } from './graph.js';
import type { Demo } from './scene.js';

/** The figures and graphs under the stage, for one run of a scene. */
export class Dashboard {
  readonly #demo: Demo;
  readonly #stepTime = new Graph('Step time', 'ms', '#3898ec');
  readonly #plot: Graph | undefined;

  constructor(demo: Demo) {
    this.#demo = demo;
    this.#plot = demo.plot && new Graph(demo.plot.label, demo.plot.unit, '#26bea8');
    byId('graphs', HTMLElement).replaceChildren(...this.#graphs().map((graph) => graph.element));
  }

  #graphs(): Graph[] {
    return this.#plot ? [this.#plot, this.#stepTime] : [this.#stepTime];
  }

  record(millisecondsPerStep: number): void {
    this.#stepTime.push(millisecondsPerStep);
    if (this.#demo.plot) this.#plot?.push(this.#demo.plot.value());
  }

  render(): void {
    const { bodies, stepCount } = this.#demo.world;
    const awake = bodies.filter((body) => !body.isStatic && !body.sleeping);
    const readouts = {
      ...(bodies.length > 0 && { Bodies: bodies.length, Awake: awake.length }),
      ...this.#demo.readouts?.(),
      Steps: stepCount,
    };
    const items = Object.entries(readouts).map(([label, value]) =>
      element('div', element('dt', label), element('dd', value.toLocaleString('en'))),
    );
    byId('readouts', HTMLElement).replaceChildren(...items);
    for (const graph of this.#graphs()) graph.render();
  }
}
