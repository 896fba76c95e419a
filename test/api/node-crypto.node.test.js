// The library against OpenSSL.
import fc from 'fast-check';
import { ed25519, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { KEY, MESSAGE, PROPERTY_RUNS } from '../support/arbitraries.js';
import * as openssl from '../support/node-crypto.js';

test('X25519, with any bytes as the public key', () => {
  const property = fc.property(KEY, KEY, (secretKey, publicKey) => {
    expect(x25519.getPublicKey(secretKey)).toEqual(openssl.getPublicKey('x25519', secretKey));
    const shared = openssl.getSharedSecret(secretKey, publicKey);
    expect(x25519.getSharedSecret(secretKey, publicKey)).toEqual(shared);
  });
  fc.assert(property, PROPERTY_RUNS);
});

test('Ed25519', () => {
  const property = fc.property(KEY, MESSAGE, (secretKey, message) => {
    const publicKey = openssl.getPublicKey('ed25519', secretKey);
    const signature = openssl.sign(message, secretKey);
    expect(ed25519.getPublicKey(secretKey)).toEqual(publicKey);
    expect(ed25519.sign(message, secretKey)).toEqual(signature);
    expect(ed25519.verify(signature, message, publicKey)).toBe(true);
  });
  fc.assert(property, PROPERTY_RUNS);
});
