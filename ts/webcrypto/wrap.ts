// Wrapping our keys under the platform's. A wrapping key need not be allowed to encrypt or
// decrypt, and AES-KW never is. So the bytes travel as a carrier key, through the platform's own
// wrapKey and unwrapKey.

import { algorithmName, copyAlgorithm, curveOf } from './algorithms.ts';
import { checkAccess, stateOf, toKey } from './crypto-key.ts';
import { failure } from './errors.ts';
import { exportBytes } from './export.ts';
import { toFormat } from './formats.ts';
import { importBinary, importJwk } from './import.ts';
import { parseJwk } from './jwk.ts';
import { CARRIER, callSubtle } from './platform.ts';
import { passOn, refuse } from './refusal.ts';
import { toUsages } from './usages.ts';

/** The carrier's algorithm, extractability and usages. */
const AS_CARRIER = [CARRIER, true, ['sign']];

function checkWrappable(cipher: string, length: number): void {
  if (cipher !== 'aes-kw' || length % 8 === 0) return;
  throw failure(
    'DataError',
    `AES-KW wraps multiples of 8 bytes, but in this format the key has ${length}; ` +
      "use 'pkcs8' or 'raw', or wrap with AES-GCM",
  );
}

export async function wrapKey(
  keyFormat: unknown,
  key: unknown,
  wrapper: unknown,
  algorithm: unknown,
) {
  const state = stateOf(key);
  if (!state) return passOn('wrapKey', [keyFormat, key, wrapper, algorithm], 2);
  const format = toFormat(keyFormat);
  const wrappingKey = toKey(wrapper, 'wrappingKey');
  const cipher = copyAlgorithm(algorithm);
  let bytes: Uint8Array | undefined;
  let carrier: CryptoKey;
  try {
    checkAccess(wrappingKey, 'wrappingKey', algorithmName(cipher), 'wrapKey');
    bytes = exportBytes(format, state);
    checkWrappable(algorithmName(cipher), bytes.length);
    carrier = await callSubtle('importKey', 'raw', bytes, ...AS_CARRIER);
  } catch (error) {
    return refuse(error, 'wrapKey', (uselessKey) => ['raw', uselessKey, uselessKey, cipher]);
  } finally {
    bytes?.fill(0);
  }
  return callSubtle('wrapKey', 'raw', carrier, wrappingKey, cipher);
}

export async function unwrapKey(
  keyFormat: unknown,
  wrappedKey: unknown,
  unwrappingKey: unknown,
  cipher: unknown,
  keyAlgorithm: unknown,
  extractable: unknown,
  keyUsages: unknown,
) {
  const unwrapAs = (format: unknown, ...kindOfKey: unknown[]) =>
    passOn('unwrapKey', [format, wrappedKey, unwrappingKey, cipher, ...kindOfKey], 2);
  const curve = curveOf(keyAlgorithm);
  if (!curve) return unwrapAs(keyFormat, keyAlgorithm, extractable, keyUsages);
  const format = toFormat(keyFormat);
  const request = { curve, extractable: Boolean(extractable), usages: toUsages(keyUsages) };
  const carrier = await unwrapAs('raw', ...AS_CARRIER);
  const bytes = new Uint8Array(await callSubtle<ArrayBuffer>('exportKey', 'raw', carrier));
  try {
    if (format === 'jwk') return importJwk(parseJwk(bytes), request);
    return importBinary(format, bytes, request);
  } finally {
    bytes.fill(0);
  }
}
