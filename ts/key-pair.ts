import { checkKey } from './arguments.ts';
import type { Bytes } from './bytes.ts';
import { randomSeed } from './random.ts';

/** A secret key and its public key, of 32 bytes each. */
export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

export function makeKeyPair(
  seed: Uint8Array | undefined,
  getPublicKey: (secretKey: Uint8Array) => Bytes,
): KeyPair {
  if (seed !== undefined) checkKey(seed, 'seed');
  const secretKey = seed === undefined ? randomSeed() : new Uint8Array(seed);
  try {
    return { secretKey, publicKey: getPublicKey(secretKey) };
  } catch (error) {
    secretKey.fill(0);
    throw error;
  }
}
