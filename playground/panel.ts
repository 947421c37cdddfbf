import { byId, element } from './dom.js';
import type { Scene, Setting } from './scene.js';
import { type Choices, settingsForm } from './settings.js';
import { listings } from './source.js';

/** The tabs beside the stage: a scene's settings and its source. It lasts until another scene is opened. */
export class Panel {
  readonly #choices: Choices = new Map();
  readonly #pages: Map<string, () => Promise<HTMLElement>>;
  #current: string | undefined;

  constructor({ source }: Scene) {
    this.#pages = new Map(source ? listings(source) : []);
    this.#open([...this.#pages.keys()][0]);
  }

  /** Takes the settings of a new run of the scene. */
  connect(settings: Setting[] | undefined): void {
    if (!settings) return;
    const isFirstRun = !this.#pages.has('Settings');
    const form = settingsForm(settings, this.#choices);
    this.#pages.set('Settings', async () => form);
    if (isFirstRun || this.#current === 'Settings') this.#open('Settings');
  }

  #open(name: string | undefined): void {
    this.#current = name;
    byId('panel', HTMLElement).hidden = name === undefined;
    if (name === undefined) return;
    // A page that arrives after its tab was left goes into a sheet that is no longer shown.
    const sheet = element('div');
    byId('sheet', HTMLElement).replaceChildren(sheet);
    this.#pages
      .get(name)?.()
      .catch((error) => element('p', `${name} could not be loaded. ${error}`))
      .then((page) => sheet.append(page));
    this.#showTabs();
  }

  #showTabs(): void {
    const tabs = byId('tabs', HTMLElement);
    const hadFocus = tabs.contains(document.activeElement);
    tabs.replaceChildren();
    const names = [...this.#pages.keys()].sort((a, b) => Number(b === 'Settings') - Number(a === 'Settings'));
    for (const name of names) {
      const isCurrent = name === this.#current;
      const tab = Object.assign(element('button', name), { type: 'button', ariaPressed: String(isCurrent) });
      tab.addEventListener('click', () => this.#open(name));
      tabs.append(tab);
      if (isCurrent && hadFocus) tab.focus();
    }
  }
}
