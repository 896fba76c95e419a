import { ed25519 } from 'fast25519';
import { curveOf, ED25519 } from './algorithms.ts';
import { checkAccess, stateOf, toKey } from './crypto-key.ts';
import { callSubtle } from './platform.ts';
import { passOn } from './refusal.ts';
import { toBytes } from './webidl.ts';

/** Up to this length, the work holds up the caller for less than is worth a trip to a thread. */
const SHORT_MESSAGE = 64 * 1024;

export function sign(algorithm: unknown, key: unknown, data: unknown) {
  if (curveOf(algorithm) !== ED25519) return passOn('sign', [algorithm, key, data], 1);
  const message = toBytes(data, 'data');
  checkAccess(toKey(key, 'key'), 'key', ED25519.name, 'sign');
  const signingKey = stateOf(key)?.secret?.signingKey;
  if (!signingKey) return callSubtle('sign', ED25519.name, key, message);
  if (message.length <= SHORT_MESSAGE) return ed25519.sign(message, signingKey).buffer;
  return ed25519.signAsync(message, signingKey).then((signature) => signature.buffer);
}

function verifyWith(publicKey: Uint8Array, signature: Uint8Array, message: Uint8Array) {
  if (message.length <= SHORT_MESSAGE) return ed25519.verify(signature, message, publicKey);
  return ed25519.verifyAsync(signature, message, publicKey);
}

/** Platforms accept signatures that the specification refuses, so we judge where we can. */
async function verifyWithPlatformKey(key: CryptoKey, signature: Uint8Array, message: Uint8Array) {
  if (!key.extractable) return callSubtle('verify', ED25519.name, key, signature, message);
  const copies = [signature.slice(), message.slice()] as const;
  const publicKey = await callSubtle<ArrayBuffer>('exportKey', 'raw', key);
  return verifyWith(new Uint8Array(publicKey), ...copies);
}

export function verify(algorithm: unknown, key: unknown, signature: unknown, data: unknown) {
  if (curveOf(algorithm) !== ED25519) return passOn('verify', [algorithm, key, signature, data], 1);
  const claim = [toBytes(signature, 'signature'), toBytes(data, 'data')] as const;
  const verifier = toKey(key, 'key');
  checkAccess(verifier, 'key', ED25519.name, 'verify');
  const state = stateOf(key);
  return state ? verifyWith(state.publicKey, ...claim) : verifyWithPlatformKey(verifier, ...claim);
}
