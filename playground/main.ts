import { byId } from './dom.js';
import { selectScene } from './menu.js';
import { Player } from './player.js';
import { Stage } from './stage.js';

const pauseButton = byId('pause', HTMLButtonElement);
const contacts = byId('contacts', HTMLInputElement);
const aabbs = byId('aabbs', HTMLInputElement);
const stage = new Stage(byId('stage', HTMLCanvasElement));

let player = new Player(selectScene(), stage);
let paused = false;

function setPaused(value: boolean): void {
  paused = value;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
}

function togglePause(): void {
  setPaused(!paused);
}

function step(): void {
  setPaused(true);
  player.stepOnce();
}

function reset(): void {
  player.destroy();
  player = new Player(selectScene(), stage);
}

const shortcuts = new Map([
  [' ', togglePause],
  ['s', step],
  ['r', reset],
]);

pauseButton.addEventListener('click', togglePause);
byId('step', HTMLButtonElement).addEventListener('click', step);
byId('reset', HTMLButtonElement).addEventListener('click', reset);
stage.canvas.addEventListener('pointerdown', (event) => player.demo.onPress?.(stage.toWorld(event)));
stage.canvas.addEventListener('pointermove', (event) => player.demo.onPointerMove?.(stage.toWorld(event)));

addEventListener('hashchange', () => {
  setPaused(false);
  reset();
});

addEventListener('keydown', (event) => {
  const action = shortcuts.get(event.key.toLowerCase());
  const pressesControl = event.key === ' ' && event.target instanceof Element && event.target.matches('button, input');
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

let lastTime: number | undefined;

function frame(time: number): void {
  requestAnimationFrame(frame);
  const seconds = (time - (lastTime ?? time)) / 1000;
  lastTime = time;
  if (!paused) player.advance(seconds);
  player.render(seconds, { contacts: contacts.checked, aabbs: aabbs.checked });
}

requestAnimationFrame(frame);
