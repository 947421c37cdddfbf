import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests import the built package by name, and Node loads it untransformed, as it would for a user.
    server: { deps: { external: [/\/dist\//] } },
    // For the tests of garbage collection.
    execArgv: ['--expose-gc'],
    // Vitest would leave a core idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
