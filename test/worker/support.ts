import type { World } from 'carom';
import { type Mirror, mirror, share } from 'carom/worker';
import { onTestFinished, vi } from 'vitest';

/** One end of a channel whose messages wait until the test delivers them. */
class Port extends EventTarget {
  readonly outbox: MessageEvent[] = [];
  other!: Port;
  sent = 0;
  bytesSent = 0;

  postMessage(message: unknown, transfer: ArrayBuffer[] = []): void {
    this.sent++;
    this.bytesSent += JSON.stringify(message).length;
    this.outbox.push(new MessageEvent('message', { data: structuredClone(message, { transfer }) }));
  }

  deliver(count = this.outbox.length): void {
    for (const event of this.outbox.splice(0, count)) this.other.dispatchEvent(event);
  }
}

export function channel() {
  const [worker, page] = [new Port(), new Port()] as (Port & MessagePort)[];
  worker.other = page;
  page.other = worker;
  /** Delivers messages both ways until there are none. */
  async function settle(): Promise<void> {
    for (await null; worker.outbox.length + page.outbox.length > 0; await null) {
      page.deliver();
      worker.deliver();
    }
  }
  return { worker, page, settle };
}

/** A mirror that is up to date with the world. */
export async function connect(world: World) {
  const ports = channel();
  const stop = share(world, ports.worker);
  const view = mirror(ports.page);
  onTestFinished(() => view.close());
  await ports.settle();
  return { ...ports, view, stop };
}

/** Starts the mirror, and returns a function that fires an animation frame at a time in seconds. */
export function animate(view: Mirror): (seconds: number) => void {
  let booked: FrameRequestCallback;
  vi.stubGlobal('requestAnimationFrame', (callback: FrameRequestCallback) => {
    booked = callback;
  });
  vi.stubGlobal('cancelAnimationFrame', () => {});
  const stop = view.start(() => {});
  onTestFinished(() => {
    stop();
    vi.unstubAllGlobals();
  });
  return (seconds) => booked(1000 * seconds);
}

/** All that a body and its view must agree on. */
export function describeAll({ bodies }: World | Mirror) {
  return bodies.map(({ id, kind, type, pos, angle, shapes, scale, data }) => {
    return { id, kind, type, pos: { ...pos }, angle, shapes, scale, data };
  });
}

export const EVENTS = ['contactBegin', 'contactEnd', 'hit', 'sensorEnter', 'sensorExit'] as const;

/** A list that fills with a line for each event. */
export function logOf(source: World | Mirror, names: readonly (typeof EVENTS)[number][] = EVENTS): string[] {
  const log: string[] = [];
  for (const name of names) (source as Mirror).on(name, ({ a, b }) => log.push(`${name} ${a.id} ${b.id} ${a.data}`));
  return log;
}
