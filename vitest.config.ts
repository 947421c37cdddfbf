import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests import the built package by name, and Node loads it untransformed, as it would for a user.
    server: { deps: { external: [/\/dist\//] } },
    // For the tests of garbage collection.
    execArgv: ['--expose-gc'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
