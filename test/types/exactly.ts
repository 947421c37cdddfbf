type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** A call of the result compiles only if its argument has this very type: none wider, none narrower, and not `any`. */
export declare function exactly<Wanted>(): <Got>(
  value: Got,
  ...mismatch: Same<Got, Wanted> extends true ? [] : [never]
) => void;
