/** Drops a ball of radius 10 on a floor at y = 500, and tells its y two seconds later. */
export function smoke({ World }) {
  const world = new World();
  world.add({ type: 'static', pos: { x: 0, y: 550 }, width: 10_000, height: 100 });
  const ball = world.add({ pos: { x: 0, y: 100 }, radius: 10 });
  for (let step = 0; step < 120; step++) world.step();
  return { y: ball.pos.y };
}

/** The result of some work, or what it threw. */
export async function outcome(work) {
  try {
    return await work();
  } catch ({ code, message }) {
    return { code, message };
  }
}
