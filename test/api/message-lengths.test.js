// Lengths around SHA-512's blocks, and around the powers of two where buffers tend to end.
import { ed25519, ed25519ctx, ed25519ph } from 'fast25519';
import { expect, test } from 'vitest';
import { flipBit, toHex } from '../support/bytes.js';
import { range } from '../support/lists.js';
import * as model from '../support/model/ed25519.js';
import { seededRandom } from '../support/random.js';
import { sodium } from '../support/sodium.js';

const random = seededRandom('message lengths');
const seed = random.bytes(32);
const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seed);
const data = random.bytes(2 ** 20 + 1);

// A buffer may also hold a key, a signature or both before the message.
const around = (size) => [-129, -128, -97, -96, -65, -64, -33, -32, -1, 0, 1].map((d) => size + d);
const LENGTHS = {
  'every length up to 400': range(401),
  ...Object.fromEntries(range(9).map((i) => [`around 2^${i + 9}`, around(2 ** (i + 9))])),
  'around 2^18 and 2^20': [2 ** 18, 2 ** 18 + 1, 2 ** 20, 2 ** 20 + 1],
};

test.for(Object.keys(LENGTHS))('Ed25519 on every path: %s', async (group) => {
  const signingKey = ed25519.prepareSecretKey(seed);
  const verifyingKey = ed25519.preparePublicKey(publicKey);
  const items = [];
  for (const length of LENGTHS[group]) {
    const message = data.subarray(0, length);
    const signature = sodium.crypto_sign_detached(message, privateKey);
    const signatures = [
      ed25519.sign(message, seed),
      signingKey.sign(message),
      await ed25519.signAsync(message, seed),
    ];
    const verdicts = [
      ed25519.verify(signature, message, publicKey),
      verifyingKey.verify(signature, message),
      await ed25519.verifyAsync(signature, message, publicKey),
    ];
    expect(signatures.map(toHex), `${length} bytes`).toEqual(Array(3).fill(toHex(signature)));
    expect(verdicts, `${length} bytes`).toEqual([true, true, true]);
    items.push({ signature, message, publicKey });
    if (length > 0) items.push({ signature, message: flipBit(message, 8 * length - 1), publicKey });
  }
  const expected = items.map(({ message }) => message.buffer === data.buffer);
  expect(ed25519.verifyEach(items)).toEqual(expected);
  expect(await ed25519.verifyEachAsync(items)).toEqual(expected);
});

test.for(Object.entries({ ed25519ctx, ed25519ph }))(
  '%s, with the longest context',
  ([name, scheme]) => {
    const context = random.bytes(255);
    const powers = range(9).map((i) => 2 ** (i + 9));
    for (const length of [
      0,
      14,
      15,
      111,
      112,
      128,
      ...powers.flatMap((n) => [n - 255, n, n + 1]),
    ]) {
      const message = data.subarray(0, length);
      const signature = model.sign(message, seed, name, context);
      expect(scheme.sign(message, seed, { context }), `${length} bytes`).toEqual(signature);
      expect(scheme.verify(signature, message, publicKey, { context }), `${length} bytes`).toBe(
        true,
      );
    }
  },
);
