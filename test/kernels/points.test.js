import { describe, expect, test } from 'vitest';
import { concat, fromInteger, toInteger } from '../support/bytes.js';
import { pairs, range, slices } from '../support/lists.js';
import * as edwards from '../support/model/edwards.js';
import { invert, L, mod, P } from '../support/model/field.js';
import { seededRandom } from '../support/random.js';
import { biasedNumber } from './field-layouts.js';
import { affineBytes, entryBytes } from './point-layouts.js';
import { expectOutputs } from './probe/expect-outputs.js';
import { PROBES } from './probe/probes.js';

const [SUBTRACT, SKIP_T] = [1, 2];
const AXES = ['x', 'y', 'z', 't'];
const random = seededRandom('points');

/** The same point, scaled so that one coordinate is the target, unless either is zero. */
function scaled(point, axis, target) {
  const factor = mod(target * invert(mod(point[axis]))) || 1n;
  return Object.fromEntries(AXES.map((each) => [each, mod(point[each] * factor)]));
}

/** Coordinates below 19 go in unreduced, if asked. */
function pack(point, unreduced) {
  const values = AXES.map((axis) => point[axis]).map((n) => (unreduced && n < 19n ? n + P : n));
  return concat(...values.map((value) => fromInteger(value)));
}

const large = edwards.multiplyBase(random.integerBelow(L));
const POINTS = [...edwards.TORSION, edwards.BASE, large, edwards.negate(large)]
  .concat(edwards.add(large, edwards.TORSION[1]))
  .flatMap((point) =>
    [P - 1n, 18n, biasedNumber(random)].map((target) => scaled(point, random.pick(AXES), target)),
  )
  .map((point) => ({ point, bytes: pack(point, random.below(2)), entry: entryBytes(point) }));

function isPoint(output, expected, checksT) {
  const [x, y, z, t] = slices(output, 32).map(toInteger);
  const hasT = !checksT || (x * y - t * z) % P === 0n;
  return z !== 0n && edwards.equal({ x, y, z }, expected) && hasT;
}

describe.for(PROBES)('$name', (probe) => {
  describe.for([
    ['point_add', 'bytes'],
    ['point_add_entry', 'entry'],
  ])('%s', ([routine, form]) => {
    test.for([0, SUBTRACT, SKIP_T, SUBTRACT | SKIP_T])('with flags %i', (flags) => {
      const operands = pairs(POINTS);
      const answers = probe.run(
        operands.map(([p, q]) => [routine, p.bytes.slice(), q[form], flags]),
      );
      const wrong = operands.filter(([p, q], i) => {
        const sum = edwards.add(p.point, flags & SUBTRACT ? edwards.negate(q.point) : q.point);
        return !isPoint(answers[i].output, sum, !(flags & SKIP_T));
      });
      expect(wrong.slice(0, 1)).toEqual([]);
    });
  });

  test.for([1, 2, 3, 16, 128])('point_double, %i times, without reading T', (times) => {
    const calls = POINTS.map(({ bytes }) => ['point_double', bytes.slice().fill(0x55, 96), times]);
    const answers = probe.run(calls);
    const wrong = POINTS.filter(({ point }, i) => {
      const multiple = range(times).reduce((p) => edwards.add(p, p), point);
      return !isPoint(answers[i].output, multiple, true);
    });
    expect(wrong.slice(0, 1)).toEqual([]);
  });

  const distinct = POINTS.filter((_, i) => i % 3 === 0).map(({ point }) => point);

  test.for([1, 2, 32])('odd_multiples, in two rows of %i', (columns) => {
    const points = columns > 2 ? distinct.slice(-2) : distinct;
    const tableOf = (point) =>
      pairs([0n, 16n], range(columns)).map(([shift, column]) =>
        entryBytes(edwards.multiply(BigInt(2 * column + 1) << shift, point)),
      );
    const inputs = points.map((point) => [affineBytes(point), columns]);
    const expected = points.map((point) => concat(...tableOf(point)));
    expectOutputs(probe, 'odd_multiples', inputs, expected);
  });

  test('montgomery_u', () => {
    const inputs = distinct.map((point) => [affineBytes(point)]);
    const expected = distinct.map((point) => fromInteger(edwards.toMontgomery(point)));
    expectOutputs(probe, 'montgomery_u', inputs, expected);
  });
});
