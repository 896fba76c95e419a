// The API suite, the kernel tests and test/browser in Chromium. Needs Emscripten for the probe.
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { CHROMIUM_ARGUMENTS, findChromium } from './test/support/chromium.ts';

export default defineConfig({
  // Found late, they would make Vite reload the page in mid-run.
  optimizeDeps: {
    include: [
      'fast-check',
      'libsodium-wrappers-sumo',
      '@noble/ciphers/{_poly1305,aes,chacha}.js',
      '@noble/hashes/{argon2,hmac,legacy,pbkdf2,scrypt,sha2}.js',
    ],
  },
  test: {
    include: [
      'test/{api,kernels,browser,keys,ssh,fuzz}/*.test.{js,ts}',
      'test/webcrypto/*.browser.test.js',
    ],
    exclude: ['**/*.node.test.js'],
    globalSetup: [
      'test/support/provide-expectations.js',
      'test/support/provide-folder-vectors.js',
      'test/kernels/probe/provide-wasm.js',
      'test/ssh/provide-openssh-vectors.js',
    ],
    setupFiles: ['test/support/check-backend.js'],
    provide: { backend: 'wasm' },
    testTimeout: 300_000,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      api: { host: '127.0.0.1' },
      provider: playwright({
        launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGUMENTS },
      }),
      instances: [{ browser: 'chromium' }],
    },
  },
});
