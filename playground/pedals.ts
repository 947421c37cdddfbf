import { byId } from './dom.js';

const KEYS = new Map([
  ['ArrowLeft', -1],
  ['KeyA', -1],
  ['ArrowRight', 1],
  ['KeyD', 1],
]);

/** Two buttons over the stage, and the keys that stand for them. */
export class Pedals {
  /** The direction of each key and pointer that is down. */
  readonly #held = new Map<string | number, number>();
  #onDrive: ((direction: number) => void) | undefined;

  constructor() {
    for (const [id, direction] of Object.entries({ left: -1, right: 1 })) {
      const button = byId(id, HTMLButtonElement);
      button.addEventListener('pointerdown', ({ pointerId }) => this.#press(pointerId, direction));
      button.addEventListener('contextmenu', (event) => event.preventDefault());
    }
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, ({ pointerId }) => this.#lift(pointerId));
    }
    addEventListener('keydown', (event) => {
      const direction = KEYS.get(event.code);
      if (!direction || !this.#onDrive || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#press(event.code, direction);
    });
    addEventListener('keyup', ({ code }) => this.#lift(code));
    addEventListener('blur', () => {
      for (const source of this.#held.keys()) this.#lift(source);
    });
  }

  /** Without a listener the pedals are hidden. */
  connect(onDrive: ((direction: number) => void) | undefined): void {
    this.#onDrive = onDrive;
    byId('pedals', HTMLElement).hidden = !onDrive;
    this.#report();
  }

  #press(source: string | number, direction: number): void {
    this.#held.set(source, direction);
    this.#report();
  }

  #lift(source: string | number): void {
    if (this.#held.delete(source)) this.#report();
  }

  /** The latest press wins. */
  #report(): void {
    this.#onDrive?.([...this.#held.values()].at(-1) ?? 0);
  }
}
