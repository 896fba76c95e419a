import { ed25519, ed25519ctx, ed25519ph, x25519 } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { ascii, concat, flipBit, toHex } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { publicKeyEdgeCases, signatureSamples } from '../support/expectations.js';
import { range } from '../support/lists.js';

const [{ secretKey, publicKey, message, signature }, other] = signatureSamples.ed25519;

describe.for(Object.entries({ x25519, ed25519, ed25519ctx, ed25519ph }))('%s', ([, algorithm]) => {
  test('keygen with a seed keeps it as the secret key', () => {
    const expected = { secretKey, publicKey: algorithm.getPublicKey(secretKey) };
    expect(algorithm.keygen(secretKey)).toEqual(expected);
  });

  test('keygen without a seed makes a new, matching pair each time', () => {
    const pairs = range(20).map(() => algorithm.keygen());
    expect(new Set(pairs.map((pair) => toHex(pair.secretKey))).size).toBe(20);
    for (const pair of pairs) expect(pair).toEqual(algorithm.keygen(pair.secretKey));
  });

  test('randomSecretKey gives 32 bytes, each of which varies', () => {
    const keys = range(300).map(() => algorithm.utils.randomSecretKey());
    expect(new Set(keys.map(toHex)).size).toBe(300);
    expect(new Set(keys.map((key) => key.buffer.byteLength))).toEqual(new Set([32]));
    for (const i of range(32)) expect(new Set(keys.map((key) => key[i])).size).toBeGreaterThan(32);
  });
});

describe('a secret key of 64 bytes', () => {
  const context = ascii('context');
  const uses = {
    getPublicKey: (key) => ed25519.getPublicKey(key),
    sign: (key) => ed25519.sign(message, key),
    'sign, for a long message': (key) => ed25519.sign(new Uint8Array(200_000), key),
    'ed25519ctx.sign': (key) => ed25519ctx.sign(message, key, { context }),
    'ed25519ph.sign': (key) => ed25519ph.sign(message, key),
    signDigest: (key) => ed25519ph.signDigest(signature, key),
    toMontgomerySecret: (key) => ed25519.utils.toMontgomerySecret(key),
    prepareSecretKey: (key) => ed25519.prepareSecretKey(key).sign(message),
  };
  const wrongHalves = [
    other.publicKey,
    new Uint8Array(32),
    ...range(32).map((byte) => flipBit(publicKey, 8 * byte + (byte % 8))),
  ];

  test.for(Object.keys(uses))('acts as its seed in %s, if its halves match', (use) => {
    expect(uses[use](concat(secretKey, publicKey))).toEqual(uses[use](secretKey));
    for (const half of wrongHalves) {
      expectThrow(() => uses[use](concat(secretKey, half)), 'ERR_KEY_MISMATCH');
    }
  });

  test('acts as its seed in signAsync, if its halves match', async () => {
    const sign = (half) => ed25519.signAsync(message, concat(secretKey, half));
    expect(await sign(publicKey)).toEqual(signature);
    for (const half of wrongHalves) await expectRejection(() => sign(half), 'ERR_KEY_MISMATCH');
  });
});

describe('public keys', () => {
  const valid = publicKeyEdgeCases.filter(({ montgomery }) => montgomery !== null);
  const invalid = publicKeyEdgeCases.filter(({ montgomery }) => montgomery === null);
  const count = (items, family) => items.filter((item) => item.family === family).length;

  test('the model refuses small orders and unreduced forms, but not mixed orders', () => {
    expect(count(invalid, 'small order')).toBe(14);
    expect(count(invalid, 'unreduced')).toBe(38);
    expect(count(valid, 'mixed order')).toBe(8);
    expect([count(valid, 'y near 0 or p'), count(invalid, 'y near 0 or p')]).toEqual([40, 28]);
  });

  test('a valid one converts as in the model', () => {
    for (const key of valid) {
      expect(ed25519.utils.isValidPublicKey(key.publicKey), toHex(key.publicKey)).toBe(true);
      expect(ed25519.utils.toMontgomery(key.publicKey)).toEqual(key.montgomery);
    }
  });

  test('an invalid one does not convert', () => {
    for (const key of invalid) {
      const label = toHex(key.publicKey);
      expect(ed25519.utils.isValidPublicKey(key.publicKey), label).toBe(false);
      expectThrow(() => ed25519.utils.toMontgomery(key.publicKey), 'ERR_INVALID_PUBLIC_KEY', label);
    }
  });

  test.for([0, 31, 33, 64])('%i bytes are not a valid one', (length) => {
    const bytes = concat(publicKey, publicKey).subarray(0, length);
    expect(ed25519.utils.isValidPublicKey(bytes)).toBe(false);
  });

  test('a converted pair is an X25519 pair', () => {
    for (const pair of signatureSamples.ed25519.slice(0, 16)) {
      const converted = x25519.getPublicKey(ed25519.utils.toMontgomerySecret(pair.secretKey));
      expect(converted).toEqual(ed25519.utils.toMontgomery(pair.publicKey));
    }
  });
});
