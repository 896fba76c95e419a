// The libraries of docs/migrating.md behind one interface, named as its tables name them.
import { createPublicKey, verify } from 'node:crypto';
import * as noble from '@noble/curves/ed25519.js';
import { ed25519, x25519 } from 'fast25519';
import nacl from 'tweetnacl';
import * as openssl from '../support/node-crypto.js';
import { sodium } from '../support/sodium.js';

function verifyInNode(signature, message, publicKey) {
  const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
  return verify(null, message, createPublicKey({ key, format: 'jwk' }), signature);
}

function callsOf(signatures, exchanges) {
  return {
    sign: signatures.sign,
    verify: signatures.verify,
    getSharedSecret: exchanges.getSharedSecret,
    isValidPublicKey: signatures.utils.isValidPublicKey,
    toMontgomery: signatures.utils.toMontgomery,
  };
}

export const LIBRARIES = {
  fast25519: callsOf(ed25519, x25519),
  'fast25519, `zip215: true`': { verify: (...args) => ed25519.verify(...args, { zip215: true }) },
  noble: callsOf(noble.ed25519, noble.x25519),
  'noble, `zip215: false`': {
    verify: (...args) => noble.ed25519.verify(...args, { zip215: false }),
  },
  libsodium: {
    sign: sodium.crypto_sign_detached,
    verify: sodium.crypto_sign_verify_detached,
    getSharedSecret: sodium.crypto_scalarmult,
    isValidPublicKey: sodium.crypto_core_ed25519_is_valid_point,
    toMontgomery: sodium.crypto_sign_ed25519_pk_to_curve25519,
  },
  tweetnacl: {
    sign: nacl.sign.detached,
    verify: (signature, message, key) => nacl.sign.detached.verify(message, signature, key),
    getSharedSecret: nacl.scalarMult,
  },
  'node:crypto': { verify: verifyInNode, getSharedSecret: openssl.getSharedSecret },
};
