// Unusual encodings of Edwards points.
import { fromInteger } from '../bytes.js';
import { pairs, range } from '../lists.js';
import { decode, SIGN_BIT, TORSION, toAffine } from '../model/edwards.js';
import { P } from '../model/field.js';

const SIGNS = [0n, SIGN_BIT];

/** All 14: eight canonical ones, and those with y + p, or with a sign on x = 0. */
export const SMALL_ORDER = TORSION.flatMap((point, torsion) => {
  const { x, y } = toAffine(point);
  const ys = [y, y + P].filter((value) => value < SIGN_BIT);
  const signs = x === 0n ? SIGNS : [(x & 1n) * SIGN_BIT];
  return pairs(ys, signs).map(([value, sign]) => ({ torsion, bytes: fromInteger(value + sign) }));
});

function withBothSigns(ys) {
  return pairs(ys, SIGNS).map(([y, sign]) => fromInteger(y + sign));
}

/** All 38 with y >= p, on the curve or not. */
export const UNREDUCED = withBothSigns(range(19).map((y) => P + BigInt(y)));

/** The canonical y nearest to 0 and to p, small orders aside; on the curve or not. */
export const EXTREME = withBothSigns(range(17).flatMap((i) => [BigInt(i + 2), P - BigInt(i + 2)]));

export const OFF_CURVE = EXTREME.filter((bytes) => decode(bytes) === null).slice(0, 8);
