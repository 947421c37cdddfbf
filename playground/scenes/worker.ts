import { draw } from 'carom/canvas';
import { mirror } from 'carom/worker';
import type { Scene } from '../scene.js';
import type { Command, Report } from './worker-physics.js';

const COUNT = 10_000;

export const inWorker: Scene = {
  title: 'In a worker',
  description: 'A worker simulates 10,000 balls; the page only draws. Click to scatter them.',
  create(area) {
    const worker = new Worker(new URL('./worker-physics.ts', import.meta.url), { type: 'module' });
    const send = (command: Command) => worker.postMessage(command);
    const view = mirror(worker);
    let report: Report = { steps: 0, stepMilliseconds: 0 };
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      report = data;
    };
    send({ area, count: COUNT });

    let frameInterval = 0;
    let lastFrame = performance.now();
    view.start(() => {
      const now = performance.now();
      frameInterval += 0.1 * (now - lastFrame - frameInterval);
      lastFrame = now;
    });

    let drawMilliseconds = 0;
    return {
      draw(context) {
        const start = performance.now();
        draw(context, view);
        drawMilliseconds = performance.now() - start;
      },
      plot: { label: 'Page frame time', unit: 'ms', value: () => drawMilliseconds },
      readouts: () => ({
        Bodies: view.bodies.length,
        'Page frame rate': frameInterval > 0 ? Math.round(1000 / frameInterval) : 0,
        'Worker step': `${report.stepMilliseconds.toFixed(1)} ms`,
        Steps: report.steps,
      }),
      setPaused: (paused) => send({ paused }),
      step: () => send({ step: true }),
      onPress: (point) => send({ burst: point }),
      destroy() {
        view.close();
        worker.terminate();
      },
    };
  },
};
