// Changes the platform as the argument says, then prints the result of each kind of operation.
import { rejects } from 'node:assert/strict';
import { toHex } from '../../support/bytes.js';
import {
  ALICE,
  BOB,
  importPrivate,
  importPublic,
  importWrappingKey,
  SIGNER,
} from '../support/keys.js';

const load = async () => (await import('fast25519/webcrypto')).crypto;

function namesOurCurve(parameter) {
  const name = parameter?.algorithm?.name ?? parameter?.name ?? parameter;
  return typeof name === 'string' && /^(ed|x)25519$/i.test(name);
}

const SETTINGS = {
  async 'without-curves'() {
    for (const name of Object.keys(SubtleCrypto.prototype)) {
      const method = SubtleCrypto.prototype[name];
      SubtleCrypto.prototype[name] = async function (...parameters) {
        if (parameters.some(namesOurCurve)) throw new DOMException('Disabled', 'NotSupportedError');
        return method.apply(this, parameters);
      };
    }
    for (const key of [SIGNER, ALICE]) await rejects(importPrivate(crypto.subtle, key), /Disabled/);
    return load();
  },
  async 'as-global'() {
    Object.defineProperty(globalThis, 'crypto', { value: await load() });
    return crypto;
  },
  'without-subtle'() {
    Object.defineProperty(crypto, 'subtle', { value: undefined });
    return load();
  },
};

const { subtle } = await SETTINGS[process.argv[2]]();
const hexOf = (promise) =>
  promise.then(
    (buffer) => toHex(new Uint8Array(buffer)),
    (error) => error.name,
  );

const message = new Uint8Array(0);
const signer = await subtle.importKey('jwk', SIGNER.privateJwk, 'Ed25519', true, ['sign']);
const verifier = await subtle.importKey('spki', SIGNER.spki, 'Ed25519', true, ['verify']);
const signature = subtle.sign('Ed25519', signer, message);
const alice = await importPrivate(subtle, ALICE, false);
const exchange = { name: 'X25519', public: await importPublic(subtle, BOB, false) };

async function derive() {
  const key = await subtle.deriveKey(exchange, alice, { name: 'AES-GCM', length: 256 }, true, [
    'encrypt',
  ]);
  return subtle.exportKey('raw', key);
}

async function wrapAndUnwrap() {
  const wrappingKey = await importWrappingKey(subtle, 'AES-KW');
  const wrapped = await subtle.wrapKey('pkcs8', signer, wrappingKey, 'AES-KW');
  const key = await subtle.unwrapKey('pkcs8', wrapped, wrappingKey, 'AES-KW', 'Ed25519', true, [
    'sign',
  ]);
  return subtle.exportKey('pkcs8', key);
}

const pairs = await Promise.all(
  [SIGNER, ALICE].map(({ name, privateUsages }) => subtle.generateKey(name, false, privateUsages)),
);

console.log(
  JSON.stringify({
    signature: await hexOf(signature),
    verified: await subtle.verify('Ed25519', verifier, await signature, message),
    secret: await hexOf(subtle.deriveBits(exchange, alice)),
    generated: pairs.map(({ privateKey }) => privateKey.type),
    derived: await hexOf(derive()),
    unwrapped: await hexOf(wrapAndUnwrap()),
  }),
);
