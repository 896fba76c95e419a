// Ed25519, Ed25519ctx and Ed25519ph as RFC 8032 defines them, under both verification rules.
import { ascii, concat, fromInteger, toInteger } from '../bytes.js';
import * as edwards from './edwards.js';
import { L } from './field.js';
import { sha512 } from './sha512.js';
import { clamp } from './x25519.js';

const NO_BYTES = new Uint8Array(0);

/** What a scheme puts before each hashed input. */
export function domainOf(scheme, context = NO_BYTES) {
  if (scheme === 'ed25519') return NO_BYTES;
  const flag = scheme === 'ed25519ph' ? 1 : 0;
  return concat(ascii('SigEd25519 no Ed25519 collisions'), [flag, context.length], context);
}

export function expand(seed) {
  const digest = sha512(seed);
  const scalar = clamp(digest.subarray(0, 32));
  const publicKey = edwards.encode(edwards.multiplyBase(scalar));
  return { scalar, prefix: digest.slice(32), publicKey };
}

export function hashToScalar(...parts) {
  return toInteger(sha512(...parts)) % L;
}

/** Signs the message for which `hashWithMessage(head)` gives SHA-512(head, message). */
export function signHashed(hashWithMessage, seed) {
  const { scalar, prefix, publicKey } = expand(seed);
  const nonce = toInteger(hashWithMessage(prefix)) % L;
  const commitment = edwards.encode(edwards.multiplyBase(nonce));
  const challenge = toInteger(hashWithMessage(concat(commitment, publicKey))) % L;
  return concat(commitment, fromInteger((nonce + challenge * scalar) % L));
}

export function sign(message, seed, scheme = 'ed25519', context = NO_BYTES) {
  const signed = scheme === 'ed25519ph' ? sha512(message) : message;
  return signHashed((head) => sha512(domainOf(scheme, context), head, signed), seed);
}

function passesStrictRule(point) {
  return point?.canonical === true && !edwards.hasSmallOrder(point);
}

export function isValidPublicKey(publicKey) {
  return passesStrictRule(edwards.decode(publicKey));
}

/** Both rules' verdicts, for a given challenge k. */
export function verdictsForChallenge(signature, publicKey, k) {
  const a = edwards.decode(publicKey);
  const r = edwards.decode(signature.subarray(0, 32));
  const s = toInteger(signature.subarray(32));
  if (a === null || r === null || s >= L) return { strict: false, zip215: false };
  const right = edwards.add(r, edwards.multiply(k, a));
  const error = edwards.add(edwards.multiplyBase(s), edwards.negate(right));
  return {
    strict: passesStrictRule(a) && passesStrictRule(r) && edwards.equal(error, edwards.IDENTITY),
    zip215: edwards.hasSmallOrder(error),
  };
}

/** For Ed25519ph, `message` is the digest. */
export function verdicts({ signature, message, publicKey }, domain = NO_BYTES) {
  const k = hashToScalar(domain, signature.subarray(0, 32), publicKey, message);
  return verdictsForChallenge(signature, publicKey, k);
}
