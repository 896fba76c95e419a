// The packed library, installed and used outside the checkout. Needs Linux on x86-64, the tools of
// scripts/setup, and micromamba.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/package/*.test.js'],
    globalSetup: ['test/package/support/provide-package.js'],
    maxWorkers: '100%',
    // Only there to end a hang.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    teardownTimeout: 120_000,
  },
});
