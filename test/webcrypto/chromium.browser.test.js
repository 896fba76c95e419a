// The same calls to Chromium's WebCrypto and to ours. Errors are compared by class and name.
import { crypto } from 'fast25519/webcrypto';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, toHex } from '../support/bytes.js';
import { SMALL_ORDER } from '../support/cases/encodings.js';
import { exchangeEdgeCases, signatureEdgeCases } from '../support/expectations.js';
import { seededRandom } from '../support/random.js';
import { callMakers, KEYS } from './support/calls.js';
import { BOB, CIPHERS, importPrivate, importPublic, pkcs8Of, SIGNER } from './support/keys.js';

const CALLS_PER_METHOD = 3000;
const ours = crypto.subtle;
const chromium = globalThis.crypto.subtle;

async function describeKey(subtle, key, isRandom) {
  const { type, extractable, algorithm, usages } = key;
  const isReadable = extractable && !isRandom;
  const jwk = isReadable ? await outcomeOf(subtle, 'exportKey', ['jwk', key]) : undefined;
  return { type, extractable, algorithm, usages, jwk };
}

async function outcomeOf(subtle, method, parameters) {
  let result;
  // Outside the `try`, as no method may throw.
  const promise = subtle[method](...parameters);
  try {
    result = await promise;
  } catch (error) {
    return { error: `${error.constructor.name} ${error.name}` };
  }
  if (result instanceof ArrayBuffer) return { bytes: toHex(new Uint8Array(result)) };
  if (result[Symbol.toStringTag] === 'CryptoKey') return describeKey(subtle, result, false);
  if (!result.privateKey) return { json: JSON.stringify(result) };
  return {
    privateKey: await describeKey(subtle, result.privateKey, true),
    publicKey: await describeKey(subtle, result.publicKey, true),
  };
}

async function makeKeys(subtle) {
  const entries = Object.entries(KEYS).map(async ([name, make]) => [name, await make(subtle)]);
  return Object.fromEntries(await Promise.all(entries));
}

function withKeys(parameter, keyNamed) {
  if (parameter?.$key) return keyNamed(parameter.$key);
  if (parameter?.public) return { ...parameter, public: withKeys(parameter.public, keyNamed) };
  return parameter;
}

function print(parameters) {
  return JSON.stringify(parameters, (_, value) => {
    if (value instanceof Uint8Array) return value.length > 0 ? `0x${toHex(value)}` : '0x';
    return value === undefined || typeof value === 'bigint' ? `<${value}>` : value;
  });
}

describe('generated calls', async () => {
  const [ourKeys, chromiumKeys] = await Promise.all([makeKeys(ours), makeKeys(chromium)]);
  const encrypt = async (bytes) =>
    new Uint8Array(await chromium.encrypt(CIPHERS[1], chromiumKeys.encrypter, bytes));

  test.each(Object.keys(callMakers({})))('%s', async (method) => {
    const random = seededRandom(`webcrypto ${method}`);
    const makeCall = callMakers(random, encrypt)[method];
    const tables = {
      'our keys': (name) => ourKeys[name],
      'mixed keys': (name) => random.pick([ourKeys, chromiumKeys])[name],
    };
    const differences = [];
    let successes = 0;
    for (let i = 0; i < CALLS_PER_METHOD; i++) {
      const call = await makeCall();
      if (random.below(50) === 0) call.pop();
      const run = async (subtle, keyNamed) =>
        outcomeOf(
          subtle,
          method,
          call.map((parameter) => withKeys(parameter, keyNamed)),
        );
      const expected = await run(chromium, (name) => chromiumKeys[name]);
      if (!expected.error) successes++;
      for (const [table, keyNamed] of Object.entries(tables)) {
        const actual = await run(ours, keyNamed);
        if (print(actual) === print(expected)) continue;
        differences.push(`${print(call)} with ${table}: ${print(actual)}, not ${print(expected)}`);
      }
    }
    expect(differences.slice(0, 10), `${differences.length} differences`).toEqual([]);
    expect(successes).toBeGreaterThan(CALLS_PER_METHOD / 10);
    expect(successes).toBeLessThan(CALLS_PER_METHOD * 0.9);
  });
});

test('every method of Chromium is there', () => {
  const shape = (subtle) =>
    Object.keys(SubtleCrypto.prototype).map((name) => [subtle[name]?.name, subtle[name]?.length]);
  expect(shape(ours)).toEqual(shape(chromium));
});

test('key encapsulation is passed on', async () => {
  const usages = ['encapsulateBits', 'decapsulateBits'];
  const { publicKey, privateKey } = await ours.generateKey('ML-KEM-768', false, usages);
  const { sharedKey, ciphertext } = await ours.encapsulateBits('ML-KEM-768', publicKey);
  const received = await ours.decapsulateBits('ML-KEM-768', privateKey, ciphertext);
  expect(new Uint8Array(received)).toEqual(new Uint8Array(sharedKey));
});

test('a derived key that Chromium lacks fails as it does there', async () => {
  const [actual, expected] = await Promise.all(
    [ours, chromium].map(async (subtle) => {
      const exchange = { name: 'X25519', public: await KEYS.bob(subtle) };
      const aes192 = { name: 'AES-GCM', length: 192 };
      return outcomeOf(subtle, 'deriveKey', [
        exchange,
        await KEYS.alice(subtle),
        aes192,
        true,
        ['encrypt'],
      ]);
    }),
  );
  expect(actual).toEqual(expected);
});

test('X25519 agrees at the edges of the curve', async () => {
  for (const { family, secretKey, publicKey } of exchangeEdgeCases) {
    const [actual, expected] = await Promise.all(
      [ours, chromium].map(async (subtle) => {
        const baseKey = await importPrivate(subtle, {
          ...BOB,
          pkcs8: pkcs8Of('X25519', secretKey),
        });
        const peer = await importPublic(subtle, { ...BOB, raw: publicKey });
        return outcomeOf(subtle, 'deriveBits', [{ name: 'X25519', public: peer }, baseKey]);
      }),
    );
    expect(actual, family).toEqual(expected);
  }
});

describe('where the specification is stricter', () => {
  test('verdicts differ only by our refusing points of small order', async () => {
    const smallOrder = new Set(SMALL_ORDER.map(({ bytes }) => toHex(bytes)));
    for (const { name, signature, message, publicKey, strict } of signatureEdgeCases) {
      const [actual, theirs] = await Promise.all(
        [ours, chromium].map(async (subtle) => {
          const key = await importPublic(subtle, { ...SIGNER, raw: publicKey });
          return subtle.verify('Ed25519', key, signature, message);
        }),
      );
      const points = [publicKey, signature.subarray(0, 32)];
      expect(actual, name).toBe(strict);
      expect(actual, name).toBe(theirs && !points.some((point) => smallOrder.has(toHex(point))));
    }
  });

  test.each([
    ['an unknown field', fromHex('0500')],
    ["another key's public key", concat(fromHex('812100'), BOB.raw)],
  ])('PKCS#8 that ends with %s is refused', async (_, field) => {
    const pkcs8 = concat([0x30, 0x2e + field.length], SIGNER.pkcs8.subarray(2), field);
    await expect(importPrivate(ours, { ...SIGNER, pkcs8 })).rejects.toHaveProperty(
      'name',
      'DataError',
    );
  });
});
