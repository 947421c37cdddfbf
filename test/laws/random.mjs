// Random numbers that a seed decides.

const { floor, PI } = Math;

/** Mulberry32. */
export function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    range: (low, high) => low + (high - low) * next(),
    logRange: (low, high) => low * (high / low) ** next(),
    integer: (low, high) => low + floor((high - low + 1) * next()),
    pick: (list) => list[floor(list.length * next())],
    angle: () => PI * (2 * next() - 1),
  };
}
