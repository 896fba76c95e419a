import { defineConfig } from 'vitest/config';
import { CHECK_OPTIONS } from './harness/options.ts';

export default defineConfig({
  test: { ...CHECK_OPTIONS, include: ['test/constant-time/*.test.js'] },
});
