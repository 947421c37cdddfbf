import { Buttons } from './buttons.js';
import { byId, element, isForPage } from './dom.js';
import { selectScene } from './menu.js';
import { Panel } from './panel.js';
import { destroyDemo, Player } from './player.js';
import { forwardPointer } from './pointer.js';
import type { Demo } from './scene.js';
import { Stage } from './stage.js';

const pauseButton = byId('pause', HTMLButtonElement);
const stepButton = byId('step', HTMLButtonElement);
const resetButton = byId('reset', HTMLButtonElement);
const contacts = byId('contacts', HTMLInputElement);
const aabbs = byId('aabbs', HTMLInputElement);
const stage = new Stage(byId('stage', HTMLCanvasElement));
const buttons = new Buttons();

let scene = selectScene();
let panel = new Panel(scene);
/** Absent while a scene loads. */
let player: Player | undefined;
let paused = false;
let runs = 0;

async function reset(): Promise<void> {
  const run = ++runs;
  player?.destroy();
  player = undefined;
  buttons.connect();
  resetButton.textContent = scene.source ? 'Restart' : 'Reset';
  stage.fit(scene);
  stage.cover(element('p', 'Loading…'));
  try {
    const demo = await scene.create(stage.area);
    if (run === runs) play(demo);
    else destroyDemo(demo);
  } catch (error) {
    if (run === runs) stage.cover(element('p', `This scene could not be loaded. ${error}`));
    console.error(error);
  }
}

function play(demo: Demo): void {
  stage.cover(undefined);
  panel.connect(demo.settings);
  buttons.connect(demo.buttons);
  player = new Player(demo, stage);
  player.setPaused(paused);
  stepButton.disabled = !player.canStep;
  for (const overlay of [contacts, aabbs]) overlay.disabled = 'element' in demo;
}

function setPaused(value: boolean): void {
  paused = value;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
  player?.setPaused(paused);
}

function togglePause(): void {
  setPaused(!paused);
}

function step(): void {
  setPaused(true);
  player?.stepOnce();
}

/** Keys that no game wants: Space, the arrows and W, A, S and D are left to the scenes. */
const shortcuts = new Map([
  ['p', togglePause],
  ['n', step],
  ['r', reset],
]);

pauseButton.addEventListener('click', togglePause);
stepButton.addEventListener('click', step);
resetButton.addEventListener('click', reset);
forwardPointer(stage, () => player?.demo);

addEventListener('hashchange', () => {
  scene = selectScene();
  panel = new Panel(scene);
  setPaused(false);
  reset();
});

addEventListener('keydown', (event) => {
  const action = shortcuts.get(event.key.toLowerCase());
  if (!action || event.defaultPrevented || isForPage(event)) return;
  event.preventDefault();
  action();
});

// A control that a pointer has used gives the keyboard back to the scene.
addEventListener('click', ({ detail }) => {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLElement) focused.blur();
});

let lastTime: number | undefined;

function frame(time: number): void {
  requestAnimationFrame(frame);
  const seconds = (time - (lastTime ?? time)) / 1000;
  lastTime = time;
  buttons.poll();
  if (!paused) player?.advance(seconds);
  player?.render(seconds, { contacts: contacts.checked, aabbs: aabbs.checked });
}

reset();
requestAnimationFrame(frame);
