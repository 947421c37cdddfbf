import { type DrawOptions, enableDragging } from 'carom/canvas';
import { Dashboard } from './dashboard.js';
import type { Demo, Scene } from './scene.js';
import type { Stage } from './stage.js';

/** Laying out text on every frame would take time from the scene, and be too quick to read. */
const DASHBOARD_INTERVAL_SECONDS = 0.08;
/** A machine that cannot keep up runs the scene slowly, rather than taking ever more steps for each frame. */
const MAX_FRAME_SECONDS = 1 / 30;

/** One run of a scene: steps it, times it and shows it. */
export class Player {
  readonly demo: Demo;
  readonly #stage: Stage;
  readonly #dashboard: Dashboard;
  readonly #disableDragging: () => void;
  #sinceDashboard = 0;

  constructor(scene: Scene, stage: Stage) {
    stage.fit();
    this.#stage = stage;
    this.demo = scene.create(stage.area);
    this.#disableDragging = enableDragging(stage.canvas, this.demo.world);
    this.#dashboard = new Dashboard(this.demo);
    this.#dashboard.render();
  }

  advance(seconds: number): void {
    const start = performance.now();
    const steps = this.demo.world.update(Math.min(seconds, MAX_FRAME_SECONDS));
    if (steps > 0) this.#dashboard.record((performance.now() - start) / steps);
  }

  stepOnce(): void {
    const start = performance.now();
    this.demo.world.step();
    this.#dashboard.record(performance.now() - start);
    this.#dashboard.render();
  }

  render(seconds: number, options: DrawOptions): void {
    if (this.demo.focus) this.#stage.follow(this.demo.focus(), seconds);
    this.#stage.render(this.demo, options);
    this.#sinceDashboard += seconds;
    if (this.#sinceDashboard < DASHBOARD_INTERVAL_SECONDS) return;
    this.#sinceDashboard = 0;
    this.#dashboard.render();
  }

  destroy(): void {
    this.#disableDragging();
    this.demo.destroy?.();
    this.demo.world.destroy();
  }
}
