// The library against libsodium, whose verification rule is the strict one.
import fc from 'fast-check';
import { ed25519, ed25519ph, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { bytes, KEY, MESSAGE, PROPERTY_RUNS } from '../support/arbitraries.js';
import { flipBit } from '../support/bytes.js';
import { signatureEdgeCases } from '../support/expectations.js';
import { sodium } from '../support/sodium.js';

test('X25519', () => {
  const property = fc.property(KEY, KEY, (secretKey, peerSecretKey) => {
    const peer = sodium.crypto_scalarmult_base(peerSecretKey);
    expect(x25519.getPublicKey(peerSecretKey)).toEqual(peer);
    expect(x25519.getSharedSecret(secretKey, peer)).toEqual(
      sodium.crypto_scalarmult(secretKey, peer),
    );
  });
  fc.assert(property, PROPERTY_RUNS);
});

test('Ed25519, with keys in its 64-byte form', () => {
  const property = fc.property(KEY, MESSAGE, fc.nat(511), (seed, message, bit) => {
    const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seed);
    const signature = sodium.crypto_sign_detached(message, privateKey);
    expect(ed25519.getPublicKey(seed)).toEqual(publicKey);
    expect(ed25519.sign(message, privateKey)).toEqual(signature);
    expect(ed25519.verify(signature, message, publicKey)).toBe(true);
    expect(ed25519.verify(flipBit(signature, bit), message, publicKey)).toBe(false);
  });
  fc.assert(property, PROPERTY_RUNS);
});

test('Ed25519ph', () => {
  const property = fc.property(KEY, bytes(0, 400), (seed, message) => {
    const state = sodium.crypto_sign_init();
    sodium.crypto_sign_update(state, message);
    const { privateKey } = sodium.crypto_sign_seed_keypair(seed);
    expect(ed25519ph.sign(message, seed)).toEqual(
      sodium.crypto_sign_final_create(state, privateKey),
    );
  });
  fc.assert(property, PROPERTY_RUNS);
});

test('conversion to X25519 keys', () => {
  const property = fc.property(KEY, (seed) => {
    const { privateKey, publicKey } = sodium.crypto_sign_seed_keypair(seed);
    const { toMontgomery, toMontgomerySecret } = ed25519.utils;
    expect(toMontgomerySecret(seed)).toEqual(
      sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey),
    );
    expect(toMontgomery(publicKey)).toEqual(sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey));
  });
  fc.assert(property, PROPERTY_RUNS);
});

test('the default verdict on every edge case', () => {
  const differing = signatureEdgeCases.filter(
    ({ signature, message, publicKey }) =>
      ed25519.verify(signature, message, publicKey) !==
      sodium.crypto_sign_verify_detached(signature, message, publicKey),
  );
  expect(differing.map(({ name }) => name)).toEqual([]);
});
