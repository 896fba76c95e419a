import { defineConfig } from 'vitest/config';
import { CHECK_OPTIONS } from '../constant-time/harness/options.ts';

export default defineConfig({
  test: { ...CHECK_OPTIONS, include: ['test/hardening/*.test.js'] },
});
