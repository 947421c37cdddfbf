/** The scene list. The URL's hash says which scene is open. */

import { byId, element } from './dom.js';
import type { Scene } from './scene.js';
import { scenes } from './scenes/index.js';

const entries = Object.entries(scenes).map(([name, scene]) => {
  const link = element('a', scene.title);
  link.href = `#${name}`;
  return { scene, link };
});
byId('scenes', HTMLElement).append(...entries.map(({ link }) => link));

/** Marks and introduces the scene that the URL names, or else the first, and returns it. */
export function selectScene(): Scene {
  const { scene, link } = entries.find((entry) => entry.link.hash === location.hash) ?? entries[0];
  for (const entry of entries) entry.link.ariaCurrent = entry.link === link ? 'page' : null;
  link.scrollIntoView({ block: 'nearest', inline: 'center' });
  document.title = `${scene.title} · carom playground`;
  byId('title', HTMLElement).textContent = scene.title;
  byId('description', HTMLElement).textContent = scene.description;
  return scene;
}
