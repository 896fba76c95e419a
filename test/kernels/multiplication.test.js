// Multiples of points by scalars that no hash would give.
import { describe, test } from 'vitest';
import { concat, fromInteger } from '../support/bytes.js';
import { range } from '../support/lists.js';
import * as edwards from '../support/model/edwards.js';
import { L } from '../support/model/field.js';
import { seededRandom } from '../support/random.js';
import { biasedNumber } from './field-layouts.js';
import { affineBytes } from './point-layouts.js';
import { expectOutputs } from './probe/expect-outputs.js';
import { PROBES } from './probe/probes.js';

const LIMIT = 2n ** 255n;
const random = seededRandom('multiplication');

const repeated = (digit, width) =>
  range(Math.ceil(255 / width)).reduce((n) => (n << BigInt(width)) + BigInt(digit), 0n) % LIMIT;

const SCALARS = [
  ...range(8).flatMap((m) => [BigInt(m) * L, BigInt(m) * L + 1n, BigInt(m + 1) * L - 1n]),
  // Between them, these read every entry of a table of 5-bit windows, with both signs.
  ...range(32).map((digit) => repeated(digit, 5)),
  ...[4, 6, 7].flatMap((width) => [-1, 0, 1].map((d) => repeated(2 ** (width - 1) + d, width))),
  ...[63n, 64n, 127n, 128n, 160n, 161n, 252n, 254n].flatMap((b) => [2n ** b - 1n, 2n ** b]),
  ...range(24).map(() => biasedNumber(random)),
].map((scalar) => scalar % LIMIT);

const MULTIPLES = SCALARS.map(edwards.multiplyBase);
const ENCODINGS = MULTIPLES.map(edwards.encode);
const U_COORDINATES = MULTIPLES.map((point) => fromInteger(edwards.toMontgomery(point)));

const SUMS = SCALARS.map((scalar, i) => {
  const point = edwards.add(edwards.multiplyBase(BigInt(i % 3)), edwards.TORSION[i % 8]);
  const subtracted = edwards.negate(edwards.multiply(scalar, point));
  return {
    scalars: concat(fromInteger(SCALARS.at(-i)), fromInteger(scalar)),
    point: affineBytes(point),
    sum: affineBytes(edwards.add(MULTIPLES.at(-i), subtracted)),
  };
});

describe.for(PROBES)('$name', (probe) => {
  const scalars = SCALARS.map((scalar) => fromInteger(scalar));
  const alone = scalars.map((scalar) => [scalar]);
  const withPartner = (items) => items.map((item, i) => concat(item, items.at(-i)));

  test('ed25519_base', () => expectOutputs(probe, 'ed25519_base', alone, ENCODINGS));

  test('x25519_base', () => expectOutputs(probe, 'x25519_base', alone, U_COORDINATES));

  test('ed25519_base_pair', () => {
    const inputs = withPartner(scalars).map((both) => [both]);
    expectOutputs(probe, 'ed25519_base_pair', inputs, withPartner(ENCODINGS));
  });

  test('sum_vartime of a table and a point of any order', () => {
    const inputs = SUMS.map(({ scalars, point }) => [scalars, point]);
    const expected = SUMS.map(({ sum }) => sum);
    expectOutputs(probe, 'sum_with_base', inputs, expected);
  });
});
