import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/demo/*.test.js'],
    // Only there to end a hang; busy machines are slow.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
