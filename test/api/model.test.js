// The library against the BigInt model, on seeded random inputs.
import { ed25519, ed25519ctx, ed25519ph, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { exchangeSamples, signatureSamples } from '../support/expectations.js';
import { sha512 } from '../support/model/sha512.js';

test('X25519', () => {
  for (const { secretKey, publicKey, shared, ownPublicKey } of exchangeSamples) {
    expect(x25519.getPublicKey(secretKey)).toEqual(ownPublicKey);
    expect(x25519.getSharedSecret(secretKey, publicKey)).toEqual(shared);
  }
});

test.for(Object.entries({ ed25519, ed25519ctx, ed25519ph }))('%s', ([name, scheme]) => {
  for (const { secretKey, publicKey, message, context, signature } of signatureSamples[name]) {
    const options = context && { context };
    expect(scheme.getPublicKey(secretKey)).toEqual(publicKey);
    expect(scheme.sign(message, secretKey, options)).toEqual(signature);
    expect(scheme.verify(signature, message, publicKey, options)).toBe(true);
  }
});

test('Ed25519 with prepared keys, and async', async () => {
  for (const { secretKey, publicKey, message, signature } of signatureSamples.ed25519) {
    expect(ed25519.prepareSecretKey(secretKey).sign(message)).toEqual(signature);
    expect(ed25519.preparePublicKey(publicKey).verify(signature, message)).toBe(true);
    expect(await ed25519.signAsync(message, secretKey)).toEqual(signature);
  }
});

test('Ed25519ph from a digest', () => {
  for (const { secretKey, publicKey, message, context, signature } of signatureSamples.ed25519ph) {
    expect(ed25519ph.signDigest(sha512(message), secretKey, { context })).toEqual(signature);
    expect(ed25519ph.verifyDigest(signature, sha512(message), publicKey, { context })).toBe(true);
  }
});
