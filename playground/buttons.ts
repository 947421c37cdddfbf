import { byId, element, isForPage } from './dom.js';
import type { Button } from './scene.js';

/** A key's code, or a pointer's id. */
type Holder = string | number;

/** A scene's buttons: shown under the stage, and held by pointers, keys and gamepads. */
export class Buttons {
  readonly #held = new Map<Holder, Button>();
  #entries: { button: Button; face: HTMLElement; amount: number }[] = [];

  constructor() {
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, ({ pointerId }) => this.#lift(pointerId));
    }
    addEventListener('keydown', (event) => {
      const entry = this.#entries.find(({ button }) => button.keys.includes(event.code));
      if (!entry || isForPage(event)) return;
      event.preventDefault();
      this.#press(event.code, entry.button);
    });
    addEventListener('keyup', ({ code }) => this.#lift(code));
    addEventListener('blur', () => {
      for (const holder of this.#held.keys()) this.#lift(holder);
    });
  }

  connect(buttons: Button[] = []): void {
    this.#held.clear();
    this.#entries = buttons.map((button) => ({ button, face: this.#faceOf(button), amount: 0 }));
    byId('buttons', HTMLElement).replaceChildren(...this.#entries.map(({ face }) => face));
  }

  /** Tells each button of a change. Gamepads have no events, so this is also called on every frame. */
  poll(): void {
    if (this.#entries.length === 0) return;
    const held = new Set(this.#held.values());
    // Some browsers offer gamepads to secure pages only.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    for (const entry of this.#entries) {
      const { button, face } = entry;
      const amount = held.has(button) ? 1 : Math.max(0, ...pads.map((pad) => button.gamepad?.(pad) ?? 0));
      if (amount === entry.amount) continue;
      entry.amount = amount;
      face.classList.toggle('held', amount > 0);
      button.onChange(amount);
    }
  }

  #faceOf(button: Button): HTMLElement {
    const keys = button.keys.filter((code) => !code.startsWith('Arrow'));
    const hints = keys.slice(0, 1).map((code) => element('kbd', code.replace('Key', '')));
    const face = element('button', button.symbol ?? button.label, ...hints);
    face.style.color = button.colour ?? '';
    // The keyboard has keys for these, and so no need to visit them.
    Object.assign(face, { type: 'button', ariaLabel: button.label, tabIndex: -1 });
    face.addEventListener('pointerdown', ({ pointerId }) => this.#press(pointerId, button));
    for (const type of ['contextmenu', 'mousedown']) face.addEventListener(type, (event) => event.preventDefault());
    return face;
  }

  #press(holder: Holder, button: Button): void {
    this.#held.set(holder, button);
    this.poll();
  }

  #lift(holder: Holder): void {
    if (this.#held.delete(holder)) this.poll();
  }
}
