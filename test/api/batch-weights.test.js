// Whoever knows the weights of a ZIP 215 batch can forge in it, so each call must draw its own.
import { ed25519 } from 'fast25519';
import { expect, test, vi } from 'vitest';
import { toInteger } from '../support/bytes.js';
import { shifted } from '../support/cases/signatures.js';
import { signatureSamples } from '../support/expectations.js';
import { sha512 } from '../support/model/sha512.js';

/** Two errors that cancel under the weights that native/core/batch_vartime.c derives. */
function forgeryFor(entropy) {
  const weights = sha512(entropy, [0]);
  const [first, second] = [0, 16].map((at) => toInteger(weights.subarray(at, at + 16)));
  const [a, b, ...rest] = signatureSamples.ed25519.slice(0, 8);
  return [shifted(a, second), shifted(b, -first), ...rest];
}

test.for(['verifyBatch', 'verifyBatchAsync'])('%s weighs by fresh random bytes', async (method) => {
  const verify = (items) => ed25519[method](items, { zip215: true });
  const forgery = forgeryFor(new Uint8Array(32).fill(25));
  const rigged = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(25));
  try {
    expect(await verify(forgery)).toBe(true);
  } finally {
    rigged.mockRestore();
  }
  expect(await verify(forgery)).toBe(false);
  expect(await verify(forgeryFor(new Uint8Array(32)))).toBe(false);
});
