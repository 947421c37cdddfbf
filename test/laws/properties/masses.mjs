// Masses whose ratios run from 1:1000 to 1000:1.

/** Half of them lie at an end of the range. */
export const anyMass = (random) => random.pick([1, 1000, random.logRange(1, 1000), random.logRange(1, 1000)]);
