// Groups hinged and welded bodies by union-find, so that a rope or a ragdoll has one colour.

import type { Body, Joint } from '../index.js';

/** A world's list of joints is replaced whenever it changes. */
const known = new WeakMap<readonly Joint[], ReadonlyMap<Body, Body>>();

/** For each dynamic body that is hinged or welded to others, the one among them all with the lowest index. */
export function islandRootsOf(joints: readonly Joint[]): ReadonlyMap<Body, Body> {
  const roots = known.get(joints) ?? findRoots(joints);
  known.set(joints, roots);
  return roots;
}

function findRoots(joints: readonly Joint[]): Map<Body, Body> {
  const roots = new Map<Body, Body>();
  function find(body: Body): Body {
    let root = body;
    for (let next = roots.get(root); next; next = roots.get(root)) root = next;
    if (root !== body) roots.set(body, root);
    return root;
  }
  for (const { type, a, b } of joints) {
    if (type !== 'revolute' && type !== 'weld') continue;
    if (a.type !== 'dynamic' || b?.type !== 'dynamic') continue;
    const [first, second] = [find(a), find(b)].sort((p, q) => p.index - q.index);
    if (first !== second) roots.set(second, first);
  }
  for (const body of roots.keys()) find(body);
  return roots;
}
