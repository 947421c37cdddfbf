import { type DrawOptions, draw } from 'carom/canvas';
import { axis, LEFT, RIGHT, UP } from '../../controls.js';
import { at, polar } from '../../maths.js';
import type { Button, Scene } from '../../scene.js';
import * as paint from '../paint.js';
import { Link, TICK_MS } from './link.js';
import { botInput, COURT, IDLE, type Input, type Volleyball } from './rules.js';

const PLAYERS = [
  { name: 'Blue', colour: paint.BLUE, keys: ['KeyA', 'KeyD', 'KeyW'] },
  { name: 'Red', colour: paint.RED, keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp'] },
];
/** A court, and the sand under it. */
const VIEW = { ...COURT, height: COURT.height + 34 };

function drawCourt(context: paint.Context, game: Volleyball, options: DrawOptions): void {
  paint.backdrop(context, COURT, '#1b2348', '#3b4484');
  paint.slab(context, { ...VIEW, y: COURT.height, height: VIEW.height - COURT.height }, 0, '#d9b778');
  const { ball } = game;
  for (const [i, { pos, radius }] of game.players.entries()) {
    paint.label(context, game.score[i], at(COURT.width / 2 + (i ? 50 : -50), 36), 36, PLAYERS[i].colour);
    paint.disc(context, pos, radius, PLAYERS[i].colour);
    const eye = at(pos.x + (i ? -11 : 11), pos.y - 9);
    paint.disc(context, eye, 7, paint.WHITE);
    paint.disc(context, polar(3, Math.atan2(ball.pos.y - eye.y, ball.pos.x - eye.x), eye), 3.5, paint.NIGHT);
  }
  paint.fillBody(context, game.net, paint.WHITE);
  paint.disc(context, ball.pos, ball.radius, paint.YELLOW);
  if (ball.pos.y < 0) paint.label(context, '▲', at(ball.pos.x, 10), 14, paint.YELLOW);
  if (options.contacts || options.aabbs) draw(context, game.world, options);
}

function drawPeers(context: paint.Context, { peers, confirmed }: Link, options: DrawOptions): void {
  for (const [i, peer] of peers.entries()) {
    context.save();
    context.translate(0, i * VIEW.height);
    context.beginPath();
    context.rect(0, 0, VIEW.width, VIEW.height);
    context.clip();
    drawCourt(context, peer.game, options);
    const y = (COURT.height + VIEW.height) / 2;
    paint.label(context, `${PLAYERS[i].name}’s machine`, at(12, y), 16, paint.NIGHT, 'left');
    const hash = `hash at step ${confirmed}: ${peer.hashAfter(confirmed) ?? '…'}`;
    context.font = '600 16px ui-monospace, monospace';
    context.textAlign = 'right';
    context.fillText(hash, VIEW.width - 12, y);
    context.restore();
  }
}

function buttonsOf(player: number, change: (part: Partial<Input>) => void): Button[] {
  const { name, colour, keys } = PLAYERS[player];
  const [left, right, up] = [LEFT, RIGHT, UP].map(({ symbol }, i) => ({
    label: `${name} ${['left', 'right', 'jump'][i]}`,
    symbol,
    colour,
    keys: [keys[i]],
  }));
  return [...axis(left, right, (move) => change({ move })), { ...up, onChange: (down) => change({ jump: down > 0 }) }];
}

export const volleyball: Scene = {
  title: 'Rollback volleyball',
  description:
    'One game on two machines, over a slow link. Bots play until you do: Blue on A, D, W, Red on the arrows.',
  source: 'volleyball',
  size: () => ({ width: VIEW.width, height: 2 * VIEW.height }),
  create() {
    const link = new Link();
    const humans: (Input | undefined)[] = [];
    const step = () => link.tick((player) => humans[player] ?? botInput(link.peers[player].game, player));
    const slider = (name: 'lag' | 'jitter', max: number) => {
      const onChange = (value: number) => Object.assign(link, { [name]: value });
      return { label: name, value: link[name], min: 0, max, step: 10, unit: 'ms', onChange };
    };
    // Half a tick in hand keeps an uneven frame from playing no step, and the next from playing two.
    let due = TICK_MS / 2;

    return {
      step,
      advance(seconds) {
        for (due += 1000 * seconds; due >= TICK_MS; due -= TICK_MS) step();
      },
      draw: (context, options) => drawPeers(context, link, options),
      readouts() {
        const [blue, red] = link.peers;
        return {
          Hashes: blue.hashAfter(link.confirmed) === red.hashAfter(link.confirmed) ? 'agree' : 'differ',
          Unconfirmed: blue.step - blue.confirmed,
          Replayed: blue.replayed + red.replayed,
          Steps: blue.step,
        };
      },
      settings: [slider('lag', 500), slider('jitter', 100)],
      buttons: PLAYERS.flatMap((_, player) =>
        buttonsOf(player, (part) => {
          humans[player] = { ...(humans[player] ?? IDLE), ...part };
        }),
      ),
      destroy: () => link.destroy(),
    };
  },
};
