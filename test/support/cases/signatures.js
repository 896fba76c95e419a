// Signatures at the edges of both verification rules. Where it can, a refused case satisfies the
// equation, so that only the check under test stands between it and acceptance.
import { ascii, concat, flipBit, fromInteger, toHex, toInteger } from '../bytes.js';
import { pairs, range } from '../lists.js';
import { hashToScalar, verdicts } from '../model/ed25519.js';
import { add, encode, multiplyBase, TORSION } from '../model/edwards.js';
import { L, mod } from '../model/field.js';
import { seededRandom } from '../random.js';
import { OFF_CURVE, SMALL_ORDER, UNREDUCED } from './encodings.js';

/** The point [scalar]B + TORSION[torsion], with what is needed to sign with it. */
export function knownPoint(scalar, torsion = 0) {
  return { scalar, torsion, bytes: encode(add(multiplyBase(scalar), TORSION[torsion])) };
}

/** Bytes that sign as if their scalar were zero. */
function withoutScalar(bytes, torsion = 0) {
  return { scalar: 0n, torsion, bytes };
}

/** Signs with S = r + k a, trying messages for a k modulo 8 that `wanted` accepts, if any is. */
export function craft(a, r, wanted = (k) => (r.torsion + k * a.torsion) % 8 === 0) {
  const possible = range(8).some(wanted);
  for (let attempt = 0; ; attempt++) {
    const message = ascii(`attempt ${attempt}`);
    const k = hashToScalar(r.bytes, a.bytes, message);
    if (possible && !wanted(Number(k % 8n))) continue;
    const signature = concat(r.bytes, fromInteger(mod(r.scalar + k * a.scalar, L)));
    return { signature, message, publicKey: a.bytes };
  }
}

function scalarOf({ signature }) {
  return toInteger(signature.subarray(32));
}

function withScalar(item, s) {
  return { ...item, signature: concat(item.signature.subarray(0, 32), fromInteger(s)) };
}

/** The same signature with an error added to S, which then passes every check but the equation. */
export function shifted(item, error) {
  return withScalar(item, mod(scalarOf(item) + error, L));
}

function families() {
  const random = seededRandom('signature edge cases');
  const fresh = (torsion) => knownPoint(random.integerBelow(L), torsion);
  const small = SMALL_ORDER.map(({ bytes, torsion }) => withoutScalar(bytes, torsion));
  const [keys, nonces] = [range(8).map(fresh), range(8).map(fresh)];
  const [key, nonce] = [keys[0], nonces[0]];
  const honest = craft(key, nonce);
  const zeroScalar = craft(small[0], small[0]);
  const asKeyAndNonce = (bytes) => [
    craft(withoutScalar(bytes), nonce),
    craft(key, withoutScalar(bytes)),
  ];
  const negated = (point) => ({ ...point, bytes: flipBit(point.bytes, 255) });
  const extremeScalars = [1n, 2n, 2n ** 127n, 2n ** 128n - 1n, 2n ** 128n, 2n ** 252n - 1n];
  extremeScalars.push(2n ** 252n, L >> 1n, L - 2n, L - 1n);

  return {
    'honest signatures': range(8).map(() => craft(fresh(0), fresh(0))),
    'small-order A and R': pairs(small).map(([a, r]) => craft(a, r)),
    'small-order A': pairs(small, [nonce, nonces[4]]).map(([a, r]) => craft(a, r)),
    'small-order R': pairs([key, keys[1]], small).map(([a, r]) => craft(a, r)),
    'small-order A and R with S = 1': small.map((a) => withScalar(craft(a, a), 1n)),
    'every torsion of A and R with every k modulo 8': pairs(keys, nonces).flatMap(([a, r]) =>
      range(8).map((residue) => craft(a, r, (k) => k === residue)),
    ),
    'A or R is plus or minus B, or they are equal': [
      ...pairs([knownPoint(1n), knownPoint(L - 1n)]).map(([a, r]) => craft(a, r)),
      craft(key, key),
    ],
    'unreduced A or R of large order or off the curve': UNREDUCED.slice(4).flatMap(asKeyAndNonce),
    'A or R off the curve': OFF_CURVE.flatMap(asKeyAndNonce),
    'A or R with the wrong sign': [craft(negated(key), nonce), craft(key, negated(nonce))],
    'extreme S below L': extremeScalars.map((s) => craft(small[0], knownPoint(s))),
    'S plus a multiple of L': [honest, zeroScalar].flatMap((item) =>
      range(16)
        .map((multiple) => scalarOf(item) + BigInt(multiple + 1) * L)
        .filter((s) => s < 2n ** 256n)
        .slice(0, 14)
        .map((s) => withScalar(item, s)),
    ),
    'S with a high bit set': [253n, 254n, 255n].map((bit) =>
      withScalar(honest, scalarOf(honest) + 2n ** bit),
    ),
  };
}

/** How many cases each family has, and how many each rule accepts, by reasoning alone. */
export const EXPECTED_COUNTS = {
  'honest signatures': { cases: 8, strict: 8, zip215: 8 },
  'small-order A and R': { cases: 196, strict: 0, zip215: 196 },
  'small-order A': { cases: 28, strict: 0, zip215: 28 },
  'small-order R': { cases: 28, strict: 0, zip215: 28 },
  'small-order A and R with S = 1': { cases: 14, strict: 0, zip215: 0 },
  // For each torsion of A and each k, exactly one torsion of R cancels that of [k]A.
  'every torsion of A and R with every k modulo 8': { cases: 512, strict: 64, zip215: 512 },
  'A or R is plus or minus B, or they are equal': { cases: 5, strict: 5, zip215: 5 },
  'unreduced A or R of large order or off the curve': { cases: 68, strict: 0, zip215: 0 },
  'A or R off the curve': { cases: 16, strict: 0, zip215: 0 },
  'A or R with the wrong sign': { cases: 2, strict: 0, zip215: 0 },
  'extreme S below L': { cases: 10, strict: 0, zip215: 10 },
  'S plus a multiple of L': { cases: 28, strict: 0, zip215: 0 },
  'S with a high bit set': { cases: 3, strict: 0, zip215: 0 },
};

/** Each case with the model's verdicts, `strict` and `zip215`. */
export function signatureEdgeCases() {
  return Object.entries(families()).flatMap(([family, items]) =>
    items.map((item) => ({
      family,
      name: `${family}: ${[item.signature, item.message, item.publicKey].map(toHex).join(' ')}`,
      ...item,
      ...verdicts(item),
    })),
  );
}
