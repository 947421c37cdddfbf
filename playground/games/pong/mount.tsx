import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { upAndDown } from '../../controls.js';
import type { Demo } from '../../scene.js';
import { Pong } from './Pong.js';
import { Match } from './rules.js';

export function mount(): Demo {
  const match = new Match();
  const element = document.createElement('div');
  const root = createRoot(element);
  return {
    element,
    setPaused(paused) {
      root.render(
        <StrictMode>
          <Pong match={match} paused={paused} />
        </StrictMode>,
      );
    },
    readouts: () => ({ Score: match.score.player, Returns: match.returns, Steps: match.steps }),
    buttons: upAndDown('Move', (direction) => match.steering.player.push(direction)),
    onPointerMove: ({ y }) => match.steering.player.aim(y),
    destroy: () => root.unmount(),
  };
}
