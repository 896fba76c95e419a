// Ed25519 public keys at the edges of validity.
import { fromInteger } from '../bytes.js';
import { range } from '../lists.js';
import { isValidPublicKey } from '../model/ed25519.js';
import { decode, toMontgomery } from '../model/edwards.js';
import { seededRandom } from '../random.js';
import { EXTREME, SMALL_ORDER, UNREDUCED } from './encodings.js';
import { knownPoint } from './signatures.js';

/** Each key with its Montgomery form, or null if the strict rule refuses it. */
export function publicKeyEdgeCases() {
  const random = seededRandom('public key edge cases');
  const families = {
    'small order': SMALL_ORDER.map(({ bytes }) => bytes),
    unreduced: UNREDUCED,
    'mixed order': range(8).map((torsion) => knownPoint(25519n, torsion).bytes),
    'y near 0 or p': EXTREME,
    'random bytes': range(64).map(() => random.bytes(32)),
  };
  return Object.entries(families).flatMap(([family, keys]) =>
    keys.map((publicKey) => ({
      family,
      publicKey,
      montgomery: isValidPublicKey(publicKey) ? fromInteger(toMontgomery(decode(publicKey))) : null,
    })),
  );
}
