import { byId } from './dom.js';
import { selectScene } from './menu.js';
import { Pedals } from './pedals.js';
import { Player } from './player.js';
import { Stage } from './stage.js';

/** In CSS pixels. A pointer that travels further between down and up has dragged, not pressed. */
const PRESS_TRAVEL = 8;

const pauseButton = byId('pause', HTMLButtonElement);
const contacts = byId('contacts', HTMLInputElement);
const aabbs = byId('aabbs', HTMLInputElement);
const stage = new Stage(byId('stage', HTMLCanvasElement));
const pedals = new Pedals();

let player = openScene();
let paused = false;
let pressedAt = { x: 0, y: 0 };

function openScene(): Player {
  const opened = new Player(selectScene(), stage);
  pedals.connect(opened.demo.onDrive);
  return opened;
}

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
  player = openScene();
}

const shortcuts = new Map([
  [' ', togglePause],
  ['s', step],
  ['r', reset],
]);

pauseButton.addEventListener('click', togglePause);
byId('step', HTMLButtonElement).addEventListener('click', step);
byId('reset', HTMLButtonElement).addEventListener('click', reset);
stage.canvas.addEventListener('pointerdown', ({ x, y }) => {
  pressedAt = { x, y };
});
stage.canvas.addEventListener('click', (event) => {
  const travel = Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y);
  if (travel < PRESS_TRAVEL) player.demo.onPress?.(stage.toWorld(event));
});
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
