import { x25519 } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { EXTREME_SECRET_KEYS, LOW_ORDER_KEYS } from '../support/cases/exchanges.js';
import { expectThrow } from '../support/errors.js';
import { exchangeEdgeCases, exchangeSamples } from '../support/expectations.js';
import { range, slices } from '../support/lists.js';
import * as model from '../support/model/x25519.js';
import { seededRandom } from '../support/random.js';

const COUNTS = {
  'unreduced or with the top bit': 68,
  'mixed order': 8,
  twist: 16,
  'limb edges': 30,
  'extreme secret keys': 28,
  'results near 0 or p': 14,
};
const SMALL_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const inHex = (results) => results.map((shared) => shared && toHex(shared));
const expectedFor = (items) => inHex(items.map(({ shared }) => shared));

test.for(Object.keys(COUNTS))('getSharedSecret agrees with the model: %s', (family) => {
  const items = exchangeEdgeCases.filter((item) => item.family === family);
  const results = items.map((item) => x25519.getSharedSecret(item.secretKey, item.publicKey));
  expect(items).toHaveLength(COUNTS[family]);
  expect(inHex(results)).toEqual(expectedFor(items));
});

test('getSharedSecret refuses every encoding of every point of low order', () => {
  const items = exchangeEdgeCases.filter(({ shared }) => shared === null);
  expect(LOW_ORDER_KEYS).toHaveLength(14);
  expect(items).toHaveLength(3 * 14);
  for (const { secretKey, publicKey } of items) {
    const exchange = () => x25519.getSharedSecret(secretKey, publicKey);
    expectThrow(exchange, 'ERR_LOW_ORDER_POINT', toHex(publicKey));
  }
});

test('getPublicKey agrees with the model on extreme secret keys', () => {
  const results = EXTREME_SECRET_KEYS.map((secretKey) => x25519.getPublicKey(secretKey));
  expect(inHex(results)).toEqual(inHex(EXTREME_SECRET_KEYS.map(model.publicKey)));
});

describe.for(['getSharedSecretBatch', 'getSharedSecretBatchAsync'])('%s', (method) => {
  const shuffled = seededRandom('exchange order').shuffled(exchangeEdgeCases);
  const zeroAt = (i) => ({
    ...exchangeSamples[i],
    publicKey: LOW_ORDER_KEYS[i % 14],
    shared: null,
  });

  async function expectAgreement(items) {
    expect(inHex(await x25519[method](items))).toEqual(expectedFor(items));
  }

  test('gives nothing for nothing', () => expectAgreement([]));

  test.for([...SMALL_SIZES, 63, 64, 65, 129])('agrees in batches of %i', async (size) => {
    for (const items of slices(shuffled, size)) await expectAgreement(items);
  });

  test('keeps a large batch in order', () =>
    expectAgreement([...shuffled, ...shuffled, ...shuffled]));

  test.for([...SMALL_SIZES, 65])('a zero among %i spoils no other result', async (size) => {
    const positions = size < 10 ? range(size) : [0, 1, 2, 3, 31, 32, 60, 61, 62, 63, 64];
    for (const position of positions) {
      await expectAgreement(exchangeSamples.slice(0, size).with(position, zeroAt(position)));
    }
  });

  test('gives zeros only, and one result among zeros', async () => {
    const zeros = range(66).map(zeroAt);
    await expectAgreement(zeros);
    for (const position of [0, 3, 63, 64]) {
      await expectAgreement(zeros.with(position, exchangeSamples[position]));
    }
  });
});
