import { init, World } from 'carom/slim';
import { outcome, smoke } from './smoke.js';

export async function run() {
  const loading = init();
  const early = outcome(() => new World());
  await loading;
  return { ...smoke({ World }), early: await early };
}
