// Tests that take long, or more than 4 GiB of memory.
import { defineConfig } from 'vitest/config';
import { NODE_OPTIONS } from './test/support/node-options.ts';

export default defineConfig({
  test: {
    ...NODE_OPTIONS,
    include: ['test/large/*.test.js'],
    // The files run side by side, each in a process that gives its memory back.
    isolate: true,
    maxWorkers: 2,
    testTimeout: 1_800_000,
  },
});
