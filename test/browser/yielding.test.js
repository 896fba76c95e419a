// WASM has no thread pool, so its async batches must give the page its turn between slices.
import { ed25519, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { exchangeSamples, signatureSamples } from '../support/expectations.js';

const claims = Array(1500).fill(signatureSamples.ed25519[0]);
const BATCHES = {
  verifyBatchAsync: () => ed25519.verifyBatchAsync(claims),
  verifyEachAsync: () => ed25519.verifyEachAsync(claims, { zip215: true }),
  getSharedSecretBatchAsync: () =>
    x25519.getSharedSecretBatchAsync(Array(1500).fill(exchangeSamples[0])),
};

test.for(Object.keys(BATCHES))('timers keep firing during %s', async (name) => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  await BATCHES[name]().finally(() => clearInterval(timer));
  expect(turns).toBeGreaterThanOrEqual(3);
});
