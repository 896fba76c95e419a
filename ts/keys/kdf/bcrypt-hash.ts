// The Blowfish-based hash inside bcrypt_pbkdf. Its table look-ups depend on the passphrase, as they
// do in every implementation: that is the algorithm.

import type { Bytes } from '../../bytes.ts';
import { wordsOfPi } from './pi.ts';

const SUBKEYS = 18;
const STATE_WORDS = SUBKEYS + 4 * 256;
const EXPANSIONS = 64;
const ENCRYPTIONS = 64;
const PLAINTEXT = 'OxychromaticBlowfishSwatDynamite';

export const HASH_LENGTH = 32;

// The subkeys, then the four S-boxes. As constants, they let the compiler drop its bounds checks.
const state = /* @__PURE__ */ new Int32Array(STATE_WORDS);
const block = /* @__PURE__ */ new Int32Array(2);
let initialState: Int32Array | undefined;

function feistel(x: number): number {
  const sum = (state[SUBKEYS + (x >>> 24)] + state[SUBKEYS + 256 + ((x >>> 16) & 255)]) | 0;
  return ((sum ^ state[SUBKEYS + 512 + ((x >>> 8) & 255)]) + state[SUBKEYS + 768 + (x & 255)]) | 0;
}

/** Leaves the result in `block`. */
function encrypt(high: number, low: number): void {
  let left = high ^ state[0];
  let right = low;
  for (let i = 1; i < SUBKEYS - 1; i += 4) {
    right = right ^ state[i] ^ feistel(left);
    left = left ^ state[i + 1] ^ feistel(right);
    right = right ^ state[i + 2] ^ feistel(left);
    left = left ^ state[i + 3] ^ feistel(right);
  }
  block[0] = right ^ state[SUBKEYS - 1];
  block[1] = left;
}

/** Blowfish's key schedule, with a salt mixed into each block. Both have 16 words. */
function expand(key: Int32Array, salt: Int32Array): void {
  for (let i = 0; i < SUBKEYS; i++) state[i] ^= key[i & 15];
  block.fill(0);
  for (let i = 0; i < STATE_WORDS; i += 2) {
    encrypt(block[0] ^ salt[i & 15], block[1] ^ salt[(i + 1) & 15]);
    state[i] = block[0];
    state[i + 1] = block[1];
  }
}

function bigEndianWords(bytes: Uint8Array): Int32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Int32Array(bytes.length / 4).map((_, i) => view.getInt32(4 * i));
}

/** Takes the SHA-512 of the passphrase and of the salt. */
export function bcryptHash(passphraseDigest: Uint8Array, saltDigest: Uint8Array): Bytes {
  const passphrase = bigEndianWords(passphraseDigest);
  const salt = bigEndianWords(saltDigest);
  const noSalt = new Int32Array(16);
  initialState ??= wordsOfPi(STATE_WORDS);
  state.set(initialState);
  expand(passphrase, salt);
  for (let i = 0; i < EXPANSIONS; i++) {
    expand(salt, noSalt);
    expand(passphrase, noSalt);
  }

  const plaintext = bigEndianWords(Uint8Array.from(PLAINTEXT, (letter) => letter.charCodeAt(0)));
  const hash = new Uint8Array(HASH_LENGTH);
  const view = new DataView(hash.buffer);
  for (let i = 0; i < plaintext.length; i += 2) {
    block.set(plaintext.subarray(i, i + 2));
    for (let j = 0; j < ENCRYPTIONS; j++) encrypt(block[0], block[1]);
    view.setInt32(4 * i, block[0], true);
    view.setInt32(4 * i + 4, block[1], true);
  }
  for (const secret of [state, block, passphrase, salt]) secret.fill(0);
  return hash;
}
