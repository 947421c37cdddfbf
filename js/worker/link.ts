// Carries the package's messages over a port that the game uses too.

import { CaromError, invalid } from '../error.js';
import { isObject } from '../input/check.js';

/** What a `Worker`, a `MessagePort` and a worker's global scope have in common. Node's `Worker` has `on` and `off`. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage?: unknown;
  addEventListener?(type: 'message', listener: (event: MessageEvent) => void): void;
  removeEventListener?(type: 'message', listener: (event: MessageEvent) => void): void;
  on?(type: 'message', listener: (data: unknown) => void): void;
  off?(type: 'message', listener: (data: unknown) => void): void;
  start?(): void;
}

const taken = { share: new WeakSet<Port>(), mirror: new WeakSet<Port>() };

/** The port itself, once it is known to be one on which `call` is not at work already. */
export function freePort(call: keyof typeof taken, value: unknown): Port {
  // A window has `postMessage` too.
  const isPort = isObject(value) && typeof value.postMessage === 'function' && value.window !== value;
  if (!isPort || !(value.addEventListener ?? value.on)) throw invalid(call, 'port', 'a Worker or a MessagePort', value);
  const port = value as unknown as Port;
  if (!taken[call].has(port)) return port;
  throw new CaromError('invalid-argument', `${call}: port already has a ${call}; end it, or use a MessageChannel`);
}

export class Link<In extends { carom: string }, Out> {
  readonly #port: Port;
  readonly close: () => void;

  /** `receive` gets the messages whose `carom` is one of `kinds`. */
  constructor(call: keyof typeof taken, port: Port, kinds: readonly In['carom'][], receive: (message: In) => void) {
    const isOurs = (data: unknown): data is In => isObject(data) && kinds.includes(data.carom as string);
    const onData = (data: unknown) => isOurs(data) && receive(data);
    const onEvent = (event: MessageEvent) => {
      if (!isOurs(event.data)) return;
      event.stopImmediatePropagation?.();
      receive(event.data);
    };
    if (port.addEventListener) {
      // Setting `onmessage` anew puts it behind this listener, which can then keep these messages from it.
      const { onmessage } = port;
      if (onmessage) port.onmessage = null;
      port.addEventListener('message', onEvent);
      if (onmessage) port.onmessage = onmessage;
    } else {
      port.on?.('message', onData);
    }
    port.start?.();
    taken[call].add(port);
    this.#port = port;
    this.close = () => {
      if (port.addEventListener) port.removeEventListener?.('message', onEvent);
      else port.off?.('message', onData);
      taken[call].delete(port);
    };
  }

  post(message: Out, transfer: Transferable[] = []): void {
    this.#port.postMessage(message, transfer);
  }
}
