/** The scene list. The URL's hash says which scene is open. */

import { byId, element } from './dom.js';
import type { Scene } from './scene.js';
import { FIRST_SCENE, groups } from './scenes/index.js';

const entries = Object.entries(groups).flatMap(([heading, scenes]) => {
  const members = Object.entries(scenes).map(([name, scene]) => {
    const link = Object.assign(element('a', scene.title), { href: `#${name}` });
    return { scene, link };
  });
  const group = element('div', element('p', heading), ...members.map(({ link }) => link));
  byId('scenes', HTMLElement).append(Object.assign(group, { role: 'group', ariaLabel: heading }));
  return members;
});

/** Marks and introduces the scene that the URL names, or else the first scene, and returns it. */
export function selectScene(): Scene {
  const scene = entries.find(({ link }) => link.hash === location.hash)?.scene ?? FIRST_SCENE;
  for (const entry of entries) {
    entry.link.ariaCurrent = entry.scene === scene ? 'page' : null;
    if (entry.scene === scene) entry.link.scrollIntoView({ block: 'nearest', inline: 'center' });
  }
  document.title = `${scene.title} · carom playground`;
  byId('title', HTMLElement).textContent = scene.title;
  byId('description', HTMLElement).textContent = scene.description;
  return scene;
}
