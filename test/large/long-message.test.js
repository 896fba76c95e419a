// A length that overflows a signed 32-bit integer, in bytes, and an unsigned one in bits.
import { createHash } from 'node:crypto';
import { backend, ed25519, ed25519ph } from 'fast25519';
import { expect, test } from 'vitest';
import { range } from '../support/lists.js';
import * as model from '../support/model/ed25519.js';
import { IS_SOAK } from './soak.js';

const CHUNK = 2 ** 28;
const message = Buffer.alloc(2 ** 31 + 4099, 'a period of 21 bytes.');
const secretKey = new Uint8Array(32).fill(5);
const { publicKey } = model.expand(secretKey);

// In chunks, as node:crypto takes less than 2 GiB at a time.
function hashWithMessage(head) {
  const hash = createHash('sha512').update(head);
  for (const i of range(Math.ceil(message.length / CHUNK))) {
    hash.update(message.subarray(i * CHUNK, (i + 1) * CHUNK));
  }
  return hash.digest();
}

test('runs on the addon', () => {
  expect(backend().name).not.toBe('wasm');
});

// Each pass over the message takes seconds, so the pool's work runs beside the calling thread's.
test('Ed25519, synchronously and on the pool', async () => {
  const signed = ed25519.signAsync(message, secretKey);
  const signature = model.signHashed(hashWithMessage, secretKey);
  expect(await signed).toEqual(signature);

  const verified = ed25519.verifyAsync(signature, message, publicKey);
  expect(ed25519.verify(signature, message, publicKey)).toBe(true);
  expect(await verified).toBe(true);

  expect(ed25519.sign(message, secretKey)).toEqual(signature);
});

test.runIf(IS_SOAK)('Ed25519ph', () => {
  const expected = ed25519ph.signDigest(hashWithMessage(''), secretKey);
  expect(ed25519ph.sign(message, secretKey)).toEqual(expected);
});
