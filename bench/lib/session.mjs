// One engine and one case, as a child process or a page holds them.

import * as kit from './kit.mjs';
import { Rig } from './rig.mjs';
import { runRound } from './speed.mjs';

/** @import { Engine, QualityCase, SpeedCase } from './types.mjs' */

const WARM_UP_MS = 600;

/** @type {Engine} */
let engine;
/** @type {any} */
let test;

/**
 * Why an engine cannot run a case, if it cannot.
 * @type {(engine: Engine, test: SpeedCase | QualityCase) => string | undefined}
 */
export function whyNot(engine, test) {
  const reason = engine.unsupported?.(test.scene());
  const needs = test.kind === 'quality' ? (test.needs ?? []) : test.rays ? ['castRays'] : [];
  if (reason || needs.length === 0) return reason;
  const sim = engine.build(kit.world());
  const missing = needs.find((method) => !(method in sim && Reflect.get(sim, method)));
  sim.dispose();
  return missing && `no ${missing}`;
}

/** @type {(adapter: { load(): Promise<Engine> }, cases: Array<SpeedCase | QualityCase>, name: string) => Promise<object>} */
export async function open(adapter, cases, name) {
  engine = await adapter.load();
  test = cases.find((each) => each.name === name);
  const scene = test.scene();
  test = { ...test, scene: () => scene };
  const { label, peer = false, fromSource = false } = engine;
  return { label, peer, fromSource, skipped: whyNot(engine, test) };
}

export function warmUp() {
  const end = performance.now() + WARM_UP_MS;
  do runRound(engine, test, { budgetMs: WARM_UP_MS, lead: 0 });
  while (performance.now() < end);
}

/** @type {(budgetMs: number, check: boolean) => import('./speed.mjs').Round} */
export const round = (budgetMs, check) => runRound(engine, test, { budgetMs, check });

export const measure = () => test.measure(new Rig(engine, test.scene()));
