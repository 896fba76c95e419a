// Against real programs and other libraries. scripts/setup installs the programs.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { NODE_OPTIONS } from '../support/node-options.ts';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    ...NODE_OPTIONS,
    include: ['test/interop/*.test.js'],
    maxWorkers: '100%',
    hookTimeout: NODE_OPTIONS.testTimeout,
  },
});
