// Types that only some hosts have. The package's declarations name none directly, so they compile without the DOM's.

/** An instance of the global class `Name`, or `never` in a project that does not know it. */
export type Host<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer T }> ? T : never;
