// The addon in a real Node under qemu, on CPUs that the machine at hand is not. Each project can
// run on either architecture. scripts/setup installs the tools.
import { defineConfig } from 'vitest/config';
import { NODE_OPTIONS } from '../support/node-options.ts';

const project = (name: string, files: string) => ({
  test: {
    ...NODE_OPTIONS,
    name,
    include: [`test/emulated/${files}.test.js`],
    hookTimeout: 600_000,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // Each concurrent test keeps a core busy.
    maxConcurrency: 2,
    globalSetup: ['test/support/provide-expectations.js', 'test/support/provide-folder-vectors.js'],
    projects: [project('arm64', 'arm64*'), project('x86-64', 'x86-64')],
  },
});
