import type { BodyDef, ContactEvent, World, WorldOptions } from 'carom';
import { clamp } from '../../maths.js';
import { paddleShape, Steering } from '../paddle.js';

export const COURT = { x: 0, y: 0, width: 760, height: 520 };
export const PADDLE_LENGTH = 96;
const BALL_RADIUS = 9;
const MARGIN = PADDLE_LENGTH / 2;
const PADDLE_SPEEDS = { player: 620, computer: 250 };
const WINNING_SCORE = 7;
/** Speeds the ball on its way, so that a rally grows faster though each bounce takes a little. */
const TAILWIND = 110;

export type Side = keyof typeof PADDLE_SPEEDS;
export const SIDES: Side[] = ['player', 'computer'];

export const OPTIONS: WorldOptions = { gravity: { x: 0, y: 0 }, bounds: COURT };

export const PADDLES: BodyDef[] = SIDES.map((id, i) => ({
  id,
  type: 'kinematic',
  pos: { x: i === 0 ? 30 : COURT.width - 30, y: COURT.height / 2 },
  angle: i === 0 ? Math.PI / 2 : -Math.PI / 2,
  shapes: [paddleShape(PADDLE_LENGTH, 9)],
}));

/** The match. The world belongs to whoever runs it, and tells it of each step and contact. */
export class Match {
  readonly steering = { player: new Steering(), computer: new Steering() };
  score = { player: 0, computer: 0 };
  /** How often the player has hit the ball. */
  returns = 0;
  steps = 0;
  #untilServe = 1;

  get winner(): Side | undefined {
    return SIDES.find((side) => this.score[side] === WINNING_SCORE);
  }

  step(world: World, dt: number): void {
    this.steps++;
    const ball = world.get('ball');
    if (ball) {
      ball.applyForce({ x: Math.sign(ball.vel.x) * TAILWIND * ball.mass, y: 0 });
    } else if (!this.winner) {
      this.#untilServe -= dt;
      if (this.#untilServe <= 0) this.#serve(world);
    }

    // The computer's aim wanders, and with it the angle of its returns.
    const wander = 30 * Math.sin(this.steps / 50);
    this.steering.computer.aim(ball && ball.vel.x > 0 ? ball.pos.y + wander : COURT.height / 2);
    for (const side of SIDES) {
      const paddle = world.get(side);
      if (!paddle) continue;
      const y = this.steering[side].next(paddle.pos.y, PADDLE_SPEEDS[side] * dt);
      paddle.moveTo({ x: paddle.pos.x, y: clamp(y, MARGIN, COURT.height - MARGIN) });
    }
  }

  contact({ a, b, normal }: ContactEvent): void {
    const [ball, other] = a.id === 'ball' ? [a, b] : [b, a];
    if (other.id === 'player') this.returns++;
    if (other.id !== 'bounds' || Math.abs(normal.x) < 0.5) return;
    const scorer = ball.pos.x > COURT.width / 2 ? 'player' : 'computer';
    this.score = { ...this.score, [scorer]: this.score[scorer] + 1 };
    this.#untilServe = 1;
    ball.remove();
  }

  #serve(world: World): void {
    const points = this.score.player + this.score.computer;
    world.add({
      id: 'ball',
      pos: { x: COURT.width / 2, y: COURT.height / 2 },
      vel: { x: points % 2 === 0 ? -280 : 280, y: 150 * Math.cos(2 * points) },
      radius: BALL_RADIUS,
      restitution: 0.95,
      friction: 0,
      maxSpeed: 950,
    });
  }
}
