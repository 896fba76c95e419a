import { crypto } from 'fast25519/webcrypto';
import { describe, expect, test } from 'vitest';
import { ascii, flipBit } from '../support/bytes.js';
import { pairs } from '../support/lists.js';
import { expectFailure } from './support/errors.js';
import {
  ALICE,
  CIPHERS,
  importPrivate,
  importPublic,
  importWrappingKey,
  SIGNER,
} from './support/keys.js';

const { subtle } = crypto;
const platform = globalThis.crypto.subtle;
const [, GCM] = CIPHERS;

async function keysFor({ name }) {
  if (name !== 'RSA-OAEP') {
    const key = await importWrappingKey(subtle, name);
    return { publicKey: key, privateKey: key };
  }
  const rsa = {
    name,
    modulusLength: 2048,
    publicExponent: Uint8Array.of(1, 0, 1),
    hash: 'SHA-256',
  };
  return subtle.generateKey(rsa, false, ['wrapKey', 'unwrapKey']);
}

describe.each([...CIPHERS, { name: 'RSA-OAEP', label: ascii('label') }])(
  '$name',
  async (cipher) => {
    const { publicKey: wrappingKey, privateKey: unwrappingKey } = await keysFor(cipher);
    const formats = cipher.name === 'AES-KW' ? ['raw', 'pkcs8'] : ['raw', 'spki', 'pkcs8', 'jwk'];

    test.each(pairs(formats, [SIGNER, ALICE]))(
      'carries %s to and from the platform (%#)',
      async (format, sample) => {
        const importSample = format === 'raw' || format === 'spki' ? importPublic : importPrivate;
        // Who makes the key, who wraps it and who unwraps it.
        for (const [maker, wrapper, unwrapper] of [
          [subtle, subtle, subtle],
          [subtle, subtle, platform],
          [platform, subtle, subtle],
          [platform, platform, subtle],
        ]) {
          const key = await importSample(maker, sample);
          const wrapped = await wrapper.wrapKey(format, key, wrappingKey, cipher);
          const copy = await unwrapper.unwrapKey(
            format,
            wrapped,
            unwrappingKey,
            cipher,
            sample.name,
            true,
            key.usages,
          );
          expect(copy instanceof CryptoKey).toBe(unwrapper === platform);
          const { x, d } = await subtle.exportKey('jwk', key);
          const jwk = await subtle.exportKey('jwk', copy);
          expect([jwk.x, jwk.d]).toEqual([x, d]);
        }
      },
    );
  },
);

describe('with AES-GCM', async () => {
  const wrappingKey = await importWrappingKey(subtle, GCM.name);
  const encrypter = await importWrappingKey(subtle, GCM.name, ['encrypt', 'decrypt']);
  const key = await importPrivate(subtle, SIGNER);
  const wrapped = new Uint8Array(await subtle.wrapKey('pkcs8', key, wrappingKey, GCM));
  const unwrap = (format, bytes, under = wrappingKey) =>
    subtle.unwrapKey(format, bytes, under, GCM, 'Ed25519', false, ['sign']);

  test('the IV is read during the call, so its buffer can be reused', async () => {
    const iv = Buffer.from(GCM.iv);
    const pending = subtle.wrapKey('pkcs8', key, wrappingKey, { ...GCM, iv });
    iv.fill(1);
    expect(new Uint8Array(await pending)).toEqual(wrapped);
  });

  test('a key that is not extractable cannot be wrapped', async () => {
    const locked = await unwrap('pkcs8', wrapped);
    await expectFailure(
      subtle.wrapKey('pkcs8', locked, wrappingKey, GCM),
      'InvalidAccessError',
      /not extractable/,
    );
  });

  test('only a key that is made for wrapping will do', async () => {
    for (const wrong of [encrypter, key]) {
      await expectFailure(subtle.wrapKey('pkcs8', key, wrong, GCM), 'InvalidAccessError');
      await expectFailure(unwrap('pkcs8', wrapped, wrong), 'InvalidAccessError');
    }
    await expectFailure(subtle.wrapKey('pkcs8', key, key, 'Ed25519'), 'NotSupportedError');
  });

  test('damage is reported without quoting the key', async () => {
    await expectFailure(unwrap('pkcs8', flipBit(wrapped, 0)), 'OperationError');
    const text = ascii(`{"d":${SIGNER.privateJwk.d}}`);
    const error = await expectFailure(
      unwrap('jwk', await subtle.encrypt(GCM, encrypter, text)),
      'DataError',
      /JSON/,
    );
    expect(error.cause).toBeUndefined();
    expect(error.stack).not.toContain(SIGNER.privateJwk.d.slice(0, 6));
  });
});

test('AES-KW says which lengths it cannot wrap', async () => {
  const [key, wrappingKey] = [
    await importPublic(subtle, SIGNER),
    await importWrappingKey(subtle, 'AES-KW'),
  ];
  await expectFailure(
    subtle.wrapKey('spki', key, wrappingKey, 'AES-KW'),
    'DataError',
    /multiples of 8/,
  );
});
