import type { Body, Joint } from '../index.js';

/** A world's list of joints is replaced whenever it changes. */
const known = new WeakMap<readonly Joint[], ReadonlyMap<Body, Body>>();

/** For each dynamic body that is hinged or welded to others, the one among them all with the lowest index. */
export function leadersOf(joints: readonly Joint[]): ReadonlyMap<Body, Body> {
  const leaders = known.get(joints) ?? findLeaders(joints);
  known.set(joints, leaders);
  return leaders;
}

function findLeaders(joints: readonly Joint[]): Map<Body, Body> {
  const leaders = new Map<Body, Body>();
  function find(body: Body): Body {
    let leader = body;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    if (leader !== body) leaders.set(body, leader);
    return leader;
  }
  for (const { type, a, b } of joints) {
    if (type !== 'revolute' && type !== 'weld') continue;
    if (a.type !== 'dynamic' || b?.type !== 'dynamic') continue;
    const [first, second] = [find(a), find(b)].sort((p, q) => p.index - q.index);
    if (first !== second) leaders.set(second, first);
  }
  for (const body of leaders.keys()) find(body);
  return leaders;
}
