// The kernel tests need a C compiler but no built library, so they can also run by themselves.
import { defineConfig } from 'vitest/config';
import { NODE_OPTIONS } from './test/support/node-options.ts';

export default defineConfig({
  test: {
    ...NODE_OPTIONS,
    name: 'kernels',
    include: ['test/kernels/*.test.js'],
    globalSetup: ['test/kernels/probe/provide-native.js'],
  },
});
