import { World } from 'carom';
import type { Scene } from '../scene.js';

const RADIUS = 32;
const BALLS = 6;
const ROWS = 3;

export const cradle: Scene = {
  title: "Newton's cradle",
  description: 'One, two or three elastic balls strike a row, and just as many leave its far end.',
  create(area) {
    const world = new World({ gravity: { x: 0, y: 0 }, bounds: area });
    const rowY = (row: number) => (area.height * row) / (ROWS + 1);

    for (let row = 1; row <= ROWS; row++) {
      for (let i = 0; i < BALLS; i++) {
        const strikes = i < row;
        const x = area.width / 2 + 2 * RADIUS * (i - (BALLS - 1) / 2) - (strikes ? 140 : 0);
        const vel = { x: strikes ? 360 : 0, y: 0 };
        world.add({ pos: { x, y: rowY(row) }, vel, radius: RADIUS, restitution: 1, friction: 0 });
      }
    }

    return {
      world,
      draw(context) {
        context.fillStyle = 'rgb(122 132 150 / 0.3)';
        for (let row = 1; row <= ROWS; row++) context.fillRect(0, rowY(row) - 1, area.width, 2);
      },
    };
  },
};
