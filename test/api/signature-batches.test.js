import { ed25519 } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { craft, knownPoint, shifted } from '../support/cases/signatures.js';
import { signatureEdgeCases, signatureSamples } from '../support/expectations.js';
import { range, slices } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { RULES } from '../support/rules.js';

const honest = signatureSamples.ed25519.map((item) => ({ ...item, strict: true, zip215: true }));
const shuffled = seededRandom('batch order').shuffled(signatureEdgeCases);
const SMALL_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

function misjudged(items, verdicts, rule) {
  expect(verdicts).toHaveLength(items.length);
  return items.flatMap((item, i) => (verdicts[i] === item[rule] ? [] : `${i}: ${item.name}`));
}

describe.for(RULES)('under the $rule rule', ({ rule, options }) => {
  const accepted = shuffled.filter((item) => item[rule]);
  const refused = shuffled.filter((item) => !item[rule]);

  test('no items are all valid', async () => {
    expect(ed25519.verifyBatch([], options)).toBe(true);
    expect(ed25519.verifyEach([], options)).toEqual([]);
    expect(await ed25519.verifyBatchAsync([], options)).toBe(true);
    expect(await ed25519.verifyEachAsync([], options)).toEqual([]);
  });

  describe.for([...SMALL_SIZES, 63, 64, 65, 129, 1000])('in batches of %i', (size) => {
    test('verifyEach judges every edge case as verify does', () => {
      const verdicts = slices(shuffled, size).flatMap((items) =>
        ed25519.verifyEach(items, options),
      );
      expect(misjudged(shuffled, verdicts, rule)).toEqual([]);
    });

    test('verifyBatch accepts every valid edge case', () => {
      const failed = slices(accepted, size).filter((items) => !ed25519.verifyBatch(items, options));
      expect(failed).toEqual([]);
    });
  });

  test.for([5, 65, 1000])('async batches of %i judge every edge case alike', async (size) => {
    const all = (items, method) => Promise.all(slices(items, size).map((s) => method(s, options)));
    const verdicts = (await all(shuffled, ed25519.verifyEachAsync)).flat();
    expect(misjudged(shuffled, verdicts, rule)).toEqual([]);
    expect(await all(accepted, ed25519.verifyBatchAsync)).not.toContain(false);
  });

  test('verifyBatch finds each invalid edge case alone among valid ones', () => {
    const missed = refused.filter((item, i) => {
      const size = 2 + (i % 8);
      return ed25519.verifyBatch(honest.slice(0, size).with((i >> 3) % size, item), options);
    });
    expect(missed.map(({ name }) => name)).toEqual([]);
  });

  // A wrong S passes every check but the equation, so it reaches the code that is batched.
  test.for([...SMALL_SIZES, 63, 64, 65, 129])('one forgery is found anywhere among %i', (size) => {
    const everywhere = size < 10 || size === 65;
    const positions = everywhere ? range(size) : [0, 31, 32, 62, size - 2, size - 1];
    for (const position of positions) {
      const items = honest.slice(0, size).with(position, shifted(honest[position], 1n));
      const expected = range(size).map((i) => i !== position);
      expect(ed25519.verifyBatch(items, options), `at ${position}`).toBe(false);
      expect(ed25519.verifyEach(items, options)).toEqual(expected);
    }
  });

  test('one case of each family gets its verdict at every position among 9', () => {
    const kinds = new Map(shuffled.map((item) => [`${item.family} ${item[rule]}`, item]));
    for (const item of kinds.values()) {
      for (const position of range(9)) {
        const items = honest.slice(0, 9).with(position, item);
        expect(misjudged(items, ed25519.verifyEach(items, options), rule)).toEqual([]);
        expect(ed25519.verifyBatch(items, options), item.name).toBe(item[rule]);
      }
    }
  });

  test.for([0, 255, 256, 519])('async batches find a forgery at %i of 520', async (position) => {
    const valid = range(520).map((i) => honest[i % honest.length]);
    const items = valid.with(position, shifted(valid[position], 1n));
    expect(await ed25519.verifyBatchAsync(items, options)).toBe(false);
    expect(await ed25519.verifyEachAsync(items, options)).toEqual(
      items.map((_, i) => i !== position),
    );
  });

  test('prepared keys and bytes mix in a batch', async () => {
    const items = [...accepted.slice(0, 40), ...refused.slice(0, 40)].map((item, i) =>
      i % 3 === 0 ? { ...item, publicKey: ed25519.preparePublicKey(item.publicKey) } : item,
    );
    expect(misjudged(items, ed25519.verifyEach(items, options), rule)).toEqual([]);
    expect(misjudged(items, await ed25519.verifyEachAsync(items, options), rule)).toEqual([]);
    expect(await ed25519.verifyBatchAsync(items.slice(0, 40), options)).toBe(true);
    expect(await ed25519.verifyBatchAsync(items.slice(0, 41), options)).toBe(false);
  });

  test('a batch may hold many prepared keys, with or without repeats', async () => {
    const prepared = honest
      .slice(0, 50)
      .map((item) => ({ ...item, publicKey: ed25519.preparePublicKey(item.publicKey) }));
    const items = range(400).map((i) => (i % 7 ? prepared[i % 50] : shifted(prepared[i % 50], 1n)));
    const expected = range(400).map((i) => i % 7 !== 0);
    expect(ed25519.verifyEach(items, options)).toEqual(expected);
    expect(await ed25519.verifyEachAsync(items, options)).toEqual(expected);
  });

  test('one signature many times over is valid, and its forgery many times over is not', () => {
    expect(ed25519.verifyBatch(Array(70).fill(honest[0]), options)).toBe(true);
    const forgeries = Array(70).fill(shifted(honest[0], 1n));
    expect(ed25519.verifyEach(forgeries, options)).toEqual(Array(70).fill(false));
  });

  // Each pair of errors vanishes from a sum with equal, or with small and regular, weights.
  test.for([
    [1n, -1n],
    [1n, 1n],
    [2n, -1n],
    [2n ** 128n, -(2n ** 128n)],
  ])('errors of %s and %s in S do not cancel', async ([first, second]) => {
    for (const [size, i, j] of [
      [2, 0, 1],
      [8, 0, 4],
      [9, 2, 3],
      [64, 0, 63],
      [65, 0, 64],
    ]) {
      const items = honest.slice(0, size);
      [items[i], items[j]] = [shifted(items[i], first), shifted(items[j], second)];
      expect(ed25519.verifyBatch(items, options)).toBe(false);
      expect(await ed25519.verifyBatchAsync(items, options)).toBe(false);
      expect(ed25519.verifyEach(items, options)).toEqual(
        range(size).map((k) => k !== i && k !== j),
      );
    }
  });

  // Random weights would miss these one time in eight or more, hence the repeats.
  test.for([1, 2, 4])('opposite torsion of index %i in two Rs does not cancel', (torsion) => {
    const key = knownPoint(1234n);
    const pair = [torsion, 8 - torsion].map((t, i) => craft(key, knownPoint(BigInt(99 + i), t)));
    const items = [...pair, ...honest.slice(0, 6)];
    const verdicts = range(48).map(() => ed25519.verifyBatch(items, options));
    expect(verdicts).toEqual(Array(48).fill(rule === 'zip215'));
  });
});
