import { ed25519 } from 'fast25519';
import { crypto } from 'fast25519/webcrypto';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromInteger } from '../support/bytes.js';
import { LOW_ORDER_KEYS } from '../support/cases/exchanges.js';
import { pairs } from '../support/lists.js';
import { expectFailure } from './support/errors.js';
import {
  ALICE,
  BOB,
  importPrivate,
  importPublic,
  SHARED_SECRET,
  SIGNATURE,
  SIGNER,
} from './support/keys.js';

const { subtle } = crypto;
const platform = globalThis.crypto.subtle;
const EMPTY = new Uint8Array(0);
const bytesOf = async (promise) => new Uint8Array(await promise);

const ORIGINS = [
  { origin: 'ours', maker: subtle, extractable: false },
  { origin: "the platform's", maker: platform, extractable: true },
  { origin: "the platform's, not extractable", maker: platform, extractable: false },
];

describe.each(ORIGINS)('Ed25519 with keys that are $origin', async ({ maker, extractable }) => {
  const privateKey = await importPrivate(maker, SIGNER, extractable);
  const publicKey = await importPublic(maker, SIGNER, extractable);

  test('gives the signature of RFC 8032, and ignores a hash', async () => {
    const algorithm = { name: 'Ed25519', hash: 'SHA-256' };
    expect(await bytesOf(subtle.sign(algorithm, privateKey, EMPTY))).toEqual(SIGNATURE);
    expect(await subtle.verify(algorithm, publicKey, SIGNATURE, EMPTY)).toBe(true);
    for (const wrong of [flipBit(SIGNATURE, 9), SIGNATURE.subarray(1), EMPTY]) {
      expect(await subtle.verify(algorithm, publicKey, wrong, EMPTY)).toBe(false);
    }
  });

  test.each([100, 65_536, 65_537])(
    'reads a message of %i bytes during the call',
    async (length) => {
      const message = Buffer.alloc(length, 1);
      const expected = ed25519.sign(message, SIGNER.secretKey);
      const signature = subtle.sign('Ed25519', privateKey, message);
      const verdict = subtle.verify('Ed25519', publicKey, expected, message);
      message.fill(2);
      expect(await bytesOf(signature)).toEqual(expected);
      expect(await verdict).toBe(true);
      expect(await subtle.verify('Ed25519', publicKey, expected, message)).toBe(false);
    },
  );

  test('refuses the wrong half', async () => {
    await expectFailure(subtle.sign('Ed25519', publicKey, EMPTY), 'InvalidAccessError', /'sign'/);
    await expectFailure(
      subtle.verify('Ed25519', privateKey, SIGNATURE, EMPTY),
      'InvalidAccessError',
      /'verify'/,
    );
  });
});

test.each(ORIGINS.slice(0, 2))(
  'a key of small order that is $origin verifies nothing',
  async ({ maker }) => {
    const identity = fromInteger(1n);
    const key = await importPublic(maker, { ...SIGNER, raw: identity });
    expect(await subtle.verify('Ed25519', key, concat(identity, fromInteger(0n)), EMPTY)).toBe(
      false,
    );
  },
);

test('usages cannot be added to a key', async () => {
  const key = await importPublic(subtle, SIGNER, true, []);
  key.usages.push('verify');
  await expectFailure(subtle.verify('Ed25519', key, SIGNATURE, EMPTY), 'InvalidAccessError');
});

describe.each(pairs(ORIGINS))('X25519 between keys of origins %#', async (own, other) => {
  const importBase = (usages) => importPrivate(own.maker, ALICE, own.extractable, usages);
  const exchangeWith = async (raw) => ({
    name: 'X25519',
    public: await importPublic(other.maker, { ...BOB, raw }, other.extractable),
  });
  const [forBits, forKeys] = [await importBase(['deriveBits']), await importBase(['deriveKey'])];
  const exchange = await exchangeWith(BOB.raw);

  test('gives the secret of RFC 7748, or its first bits', async () => {
    const derive = (...length) => bytesOf(subtle.deriveBits(exchange, forBits, ...length));
    for (const length of [[], [null], [256]])
      expect(await derive(...length)).toEqual(SHARED_SECRET);
    expect(await derive(128)).toEqual(SHARED_SECRET.subarray(0, 16));
    expect(await derive(12)).toEqual(Uint8Array.of(0x4a, 0x50));
    await expectFailure(derive(264), 'OperationError');
  });

  test("derives the platform's keys", async () => {
    for (const [type, usage] of [
      [{ name: 'AES-GCM', length: 128 }, 'encrypt'],
      [{ name: 'HMAC', hash: 'SHA-256', length: 256 }, 'sign'],
    ]) {
      const expected = SHARED_SECRET.subarray(0, type.length / 8);
      const pending = subtle.deriveKey(exchange, forKeys, type, true, [usage]);
      type.length = 192;
      expect(await bytesOf(platform.exportKey('raw', await pending))).toEqual(expected);
    }
    const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: EMPTY, info: EMPTY };
    const derived = await subtle.deriveKey(exchange, forKeys, 'HKDF', false, ['deriveBits']);
    const imported = await platform.importKey('raw', SHARED_SECRET, 'HKDF', false, ['deriveBits']);
    expect(await bytesOf(subtle.deriveBits(hkdf, derived, 512))).toEqual(
      await bytesOf(platform.deriveBits(hkdf, imported, 512)),
    );
  });

  test('refuses every point of small order', async () => {
    for (const raw of LOW_ORDER_KEYS) {
      const weak = await exchangeWith(raw);
      await expectFailure(subtle.deriveBits(weak, forBits), 'OperationError');
      await expectFailure(
        subtle.deriveKey(weak, forKeys, 'HKDF', false, ['deriveKey']),
        'OperationError',
      );
    }
  });

  test('refuses keys and lengths that do not fit', async () => {
    const derive = (type, key = forKeys) => subtle.deriveKey(exchange, key, type, false, ['sign']);
    await expectFailure(subtle.deriveBits(exchange, forKeys), 'InvalidAccessError', /'deriveBits'/);
    await expectFailure(derive('HKDF', forBits), 'InvalidAccessError', /'deriveKey'/);
    await expectFailure(derive({ name: 'HMAC', hash: 'SHA-256' }), 'OperationError', /length/);
    await expectFailure(derive({ name: 'AES-GCM', length: 64 }), 'OperationError', /128/);
    await expectFailure(derive('Ed25519'), 'NotSupportedError');
    await expectFailure(subtle.deriveBits('X25519', forBits), 'TypeError', /algorithm.public/);
    for (const peer of [forBits, await importPublic(other.maker, SIGNER)]) {
      await expectFailure(
        subtle.deriveBits({ name: 'X25519', public: peer }, forBits),
        'InvalidAccessError',
        /algorithm.public/,
      );
    }
  });
});
