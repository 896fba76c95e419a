import { ed25519, x25519 } from 'fast25519';
import { checkUsagesOfHalf, curveOf, ED25519 } from './algorithms.ts';
import { makeKey, stateOf } from './crypto-key.ts';
import { failure } from './errors.ts';
import { callSubtle } from './platform.ts';
import { Secret } from './secret.ts';
import { checkUsages, toUsages } from './usages.ts';
import { toSequence } from './webidl.ts';

export function generateKey(algorithm: unknown, extractable: unknown, keyUsages: unknown) {
  const curve = curveOf(algorithm);
  if (!curve) return callSubtle('generateKey', algorithm, extractable, keyUsages);
  const usages = toUsages(keyUsages);
  const allowed = curve.usages;
  checkUsages(usages, [...allowed.private, ...allowed.public], `an ${curve.name} key pair`);
  const { secretKey, publicKey } = (curve === ED25519 ? ed25519 : x25519).keygen();
  return {
    privateKey: makeKey({
      curve,
      extractable: Boolean(extractable),
      usages: usages.filter((usage) => allowed.private.includes(usage)),
      publicKey,
      secret: new Secret(secretKey),
    }),
    publicKey: makeKey({
      curve,
      extractable: true,
      usages: usages.filter((usage) => allowed.public.includes(usage)),
      publicKey,
    }),
  };
}

export function getPublicKey(key: unknown, keyUsages: unknown) {
  const state = stateOf(key);
  if (!state) return callSubtle('getPublicKey', key, keyUsages);
  const requested = toSequence(keyUsages, 'keyUsages');
  const { curve, publicKey, secret } = state;
  if (!secret) throw failure('InvalidAccessError', 'key is public already; pass a private key');
  const usages = toUsages(requested);
  checkUsagesOfHalf(usages, curve, 'public');
  return makeKey({ curve, extractable: true, usages, publicKey });
}
