// X25519 inputs at the edges of the curve, its twist and the encoding.
import { fromInteger } from '../bytes.js';
import { pairs, range } from '../lists.js';
import { add, multiplyBase, TORSION, toMontgomery } from '../model/edwards.js';
import { L, P } from '../model/field.js';
import { clamp, isOnTwist, ladder, sharedSecret } from '../model/x25519.js';
import { seededRandom } from '../random.js';

const TOP_BIT = 2n ** 255n;
// The curve has 8 L points, and together with its twist 2 p + 2.
const TWIST_PRIME = (2n * P + 2n - 8n * L) / 4n;

function everyEncoding(u) {
  const values = [u, u + P].filter((value) => value < TOP_BIT);
  return values.flatMap((value) => [value, value + TOP_BIT]);
}

/** All 14 that give zero: the curve's small orders, and the twist's order 4 at u = -1. */
export const LOW_ORDER_KEYS = [...new Set([...TORSION.map(toMontgomery), P - 1n])]
  .flatMap(everyEncoding)
  .map((u) => fromInteger(u));

/** Secret keys whose clamped bits are as regular as can be, or that lie next to a multiple of L. */
export const EXTREME_SECRET_KEYS = [
  ...[0x00, 0xff, 0x55, 0xaa, 0x88, 0x77, 0x0f, 0xf0].map((byte) => new Uint8Array(32).fill(byte)),
  ...[7n, 8n, TOP_BIT, 2n ** 253n, 5n * L - 1n, 6n * L + 2n].map((value) => fromInteger(value)),
];

function divide(top, bottom, prime) {
  let result = top;
  let square = bottom % prime;
  for (let exponent = prime - 2n; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * square) % prime;
    square = (square * square) % prime;
  }
  return result;
}

/** Public keys whose shared secret is near 0 or p, where the final reduction can go wrong. */
function keysWithExtremeResults(secretKey) {
  const targets = range(40).flatMap((i) => [BigInt(i + 2), P - BigInt(i + 2)]);
  return targets.flatMap((target) => {
    const order = isOnTwist(target) ? TWIST_PRIME : L;
    const u = ladder(divide(1n, clamp(secretKey), order), target);
    return ladder(clamp(secretKey), u) === target ? [u] : [];
  });
}

/** Each pair of keys with its shared secret, or null for the all-zero result. */
export function exchangeEdgeCases() {
  const random = seededRandom('exchange edge cases');
  const secretKey = random.bytes(32);
  const against = (us) => us.map((u) => [secretKey, fromInteger(u)]);
  const limbEdges = [25n, 26n, 51n, 64n, 102n, 128n, 153n, 192n, 204n, 254n];
  const randomCoordinates = range(64).map(() => random.integerBelow(P));
  const families = {
    'low order': pairs([secretKey, ...EXTREME_SECRET_KEYS.slice(0, 2)], LOW_ORDER_KEYS),
    'unreduced or with the top bit': against(
      range(17).flatMap((u) => everyEncoding(BigInt(u + 2))),
    ),
    'mixed order': against(TORSION.map((point) => toMontgomery(add(multiplyBase(77n), point)))),
    twist: against(randomCoordinates.filter(isOnTwist).slice(0, 16)),
    'limb edges': against(limbEdges.flatMap((bit) => [2n ** bit, 2n ** bit - 1n, P - 2n ** bit])),
    'extreme secret keys': pairs(EXTREME_SECRET_KEYS, [fromInteger(9n), random.bytes(32)]),
    'results near 0 or p': against(keysWithExtremeResults(secretKey)),
  };
  return Object.entries(families).flatMap(([family, items]) =>
    items.map(([secretKey, publicKey]) => ({
      family,
      secretKey,
      publicKey,
      shared: sharedSecret(secretKey, publicKey),
    })),
  );
}
