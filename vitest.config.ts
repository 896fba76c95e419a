// One project runs test/api for each back end; `--project <name>` picks one.
import { backend } from 'fast25519';
import { defineConfig } from 'vitest/config';
import { NODE_OPTIONS } from './test/support/node-options.ts';

// FAST25519_BACKEND narrows the API suite to one back end.
const backends = process.env.FAST25519_BACKEND ? [backend().name] : backend().available;

/** These need the addon and a C compiler. Without them the rest still runs, except in CI. */
function nativeProjects() {
  const { available, reason } = backend();
  if (available.includes('portable')) {
    return [
      './vitest.kernels.config.ts',
      { test: { ...NODE_OPTIONS, name: 'addon', include: ['test/addon/*.test.js'] } },
    ];
  }
  if (process.env.CI) throw new Error(`CI must test the addon, but ${reason}`);
  console.warn(`Only WASM is tested, not the addon or its kernels: ${reason}`);
  return [];
}

export default defineConfig({
  test: {
    // By default one core would be left idle, which is half of a small machine.
    maxWorkers: '100%',
    globalSetup: ['test/support/provide-expectations.js', 'test/support/provide-folder-vectors.js'],
    projects: [
      ...backends.map((name) => ({
        test: {
          ...NODE_OPTIONS,
          name,
          include: ['test/api/*.test.{js,ts}'],
          env: { FAST25519_BACKEND: name },
          provide: { backend: name },
          setupFiles: ['test/support/check-backend.js'],
        },
      })),
      {
        test: {
          ...NODE_OPTIONS,
          name: 'webcrypto',
          include: ['test/webcrypto/*.test.js'],
          exclude: ['**/*.browser.test.js'],
        },
      },
      {
        test: {
          ...NODE_OPTIONS,
          name: 'keys-and-ssh',
          include: ['test/{keys,ssh,fuzz}/*.test.js'],
          globalSetup: ['test/ssh/provide-openssh-vectors.js'],
        },
      },
      { test: { ...NODE_OPTIONS, name: 'cli', include: ['test/cli/*.test.js'] } },
      { test: { ...NODE_OPTIONS, name: 'docs', include: ['test/docs/*.test.js'] } },
      ...nativeProjects(),
    ],
  },
});
