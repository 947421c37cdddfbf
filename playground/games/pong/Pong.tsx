import type { Body } from 'carom';
import { usePhysics } from 'carom/react';
import { type ReactElement, useRef, useState } from 'react';
import { freshContext } from '../../dom.js';
import { drawComet } from '../effects.js';
import * as paint from '../paint.js';
import { COURT, type Match, OPTIONS, PADDLES } from './rules.js';
import './pong.css';

function draw(canvas: HTMLCanvasElement, bodies: readonly Body[]): void {
  const context = freshContext(canvas, COURT.width, COURT.height);
  for (const body of bodies) {
    if (body.id === 'ball') drawComet(context, body, paint.WHITE);
    else paint.fillBody(context, body, body.id === 'player' ? paint.BLUE : paint.RED);
  }
}

/** React renders when the score changes. The frames between are drawn from `bodiesRef`. */
export function Pong({ match, paused }: { match: Match; paused: boolean }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [score, setScore] = useState(match.score);

  const { bodiesRef } = usePhysics(PADDLES, {
    ...OPTIONS,
    paused,
    onStep: (world, dt) => match.step(world, dt),
    onContact(event) {
      match.contact(event);
      setScore(match.score);
    },
    onFrame() {
      if (canvas.current) draw(canvas.current, bodiesRef.current);
    },
  });

  return (
    <div className="pong">
      <output aria-label="Your score">{score.player}</output>
      <output aria-label="The computer’s score">{score.computer}</output>
      <canvas ref={canvas} />
      {match.winner && <p>{match.winner === 'player' ? 'You win!' : 'The computer wins'}</p>}
    </div>
  );
}
