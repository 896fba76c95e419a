import { ed25519, ed25519ctx, ed25519ph } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { ascii, concat, flipBit, fromInteger } from '../support/bytes.js';
import { SMALL_ORDER } from '../support/cases/encodings.js';
import { EXPECTED_COUNTS } from '../support/cases/signatures.js';
import { signatureEdgeCases, signatureSamples } from '../support/expectations.js';
import { range } from '../support/lists.js';
import { RULES } from '../support/rules.js';

const preparedKeys = new Map();

function prepared(publicKey) {
  const id = publicKey.join();
  if (!preparedKeys.has(id)) preparedKeys.set(id, ed25519.preparePublicKey(publicKey));
  return preparedKeys.get(id);
}

const PATHS = {
  verify: (item, options) => ed25519.verify(item.signature, item.message, item.publicKey, options),
  verifyAsync: (item, options) =>
    ed25519.verifyAsync(item.signature, item.message, item.publicKey, options),
  'a prepared key': (item, options) =>
    prepared(item.publicKey).verify(item.signature, item.message, options),
  'verifyAsync with a prepared key': (item, options) =>
    ed25519.verifyAsync(item.signature, item.message, prepared(item.publicKey), options),
  'verifyBatch alone': (item, options) => ed25519.verifyBatch([item], options),
  'verifyBatch with a prepared key': (item, options) =>
    ed25519.verifyBatch([{ ...item, publicKey: prepared(item.publicKey) }], options),
};

test('the model accepts as many of each family as the mathematics says', () => {
  const counts = {};
  for (const { family, strict, zip215 } of signatureEdgeCases) {
    counts[family] ??= { cases: 0, strict: 0, zip215: 0 };
    counts[family].cases += 1;
    counts[family].strict += strict;
    counts[family].zip215 += zip215;
  }
  expect(counts).toEqual(EXPECTED_COUNTS);
});

describe.for(RULES)('under the $rule rule', ({ rule, options }) => {
  test.for(Object.keys(PATHS))("%s gives the model's verdict on every edge case", async (path) => {
    const verdicts = await Promise.all(
      signatureEdgeCases.map((item) => PATHS[path](item, options)),
    );
    const wrong = signatureEdgeCases.filter((item, i) => verdicts[i] !== item[rule]);
    expect(wrong.map(({ name }) => name)).toEqual([]);
  });

  test.for(['signature', 'publicKey'])('every bit of the %s matters', (field) => {
    const [item] = signatureSamples.ed25519;
    const accepted = range(8 * item[field].length).filter((bit) =>
      PATHS.verify({ ...item, [field]: flipBit(item[field], bit) }, options),
    );
    expect(PATHS.verify(item, options)).toBe(true);
    expect(accepted).toEqual([]);
  });

  test('Ed25519ctx and Ed25519ph follow the rule too', () => {
    const all = { ...options, context: ascii('context') };
    for (const { bytes } of SMALL_ORDER) {
      const signature = concat(bytes, fromInteger(0n));
      const verdicts = [
        ed25519ctx.verify(signature, ascii('any'), bytes, all),
        ed25519ph.verify(signature, ascii('any'), bytes, all),
        ed25519ph.verifyDigest(signature, new Uint8Array(64), bytes, all),
      ];
      expect(verdicts).toEqual(Array(3).fill(rule === 'zip215'));
    }
  });

  test.for(['signature', 'publicKey'])('a %s of any other length is just false', async (field) => {
    const [item] = signatureSamples.ed25519;
    const padded = concat(item[field], new Uint8Array(5000));
    for (const length of [0, 1, 31, 32, 33, 63, 64, 65, 96, 5000]) {
      const changed = { ...item, [field]: padded.subarray(0, length) };
      const valid = length === item[field].length;
      const among = [item, changed, item];
      expect(PATHS.verify(changed, options)).toBe(valid);
      expect(await PATHS.verifyAsync(changed, options)).toBe(valid);
      expect(ed25519.verifyBatch(among, options)).toBe(valid);
      expect(await ed25519.verifyBatchAsync(among, options)).toBe(valid);
      expect(ed25519.verifyEach(among, options)).toEqual([true, valid, true]);
      expect(await ed25519.verifyEachAsync(among, options)).toEqual([true, valid, true]);
      if (field === 'signature') expect(PATHS['a prepared key'](changed, options)).toBe(valid);
    }
  });

  // Zeros are a signature that ZIP 215 accepts, so padding a short one would turn it valid.
  test('missing bytes do not count as zeros', async () => {
    const zeros = { signature: new Uint8Array(64), message: ascii(''), publicKey: fromInteger(0n) };
    const items = [
      zeros,
      { ...zeros, signature: new Uint8Array(0) },
      { ...zeros, publicKey: new Uint8Array(31) },
    ];
    const expected = [rule === 'zip215', false, false];
    expect(items.map((item) => PATHS.verify(item, options))).toEqual(expected);
    expect(items.map((item) => ed25519.verifyBatch([item], options))).toEqual(expected);
    expect(ed25519.verifyEach(items, options)).toEqual(expected);
    expect(await ed25519.verifyEachAsync(items, options)).toEqual(expected);
  });
});

test('the strict rule is the default, however that is spelt', () => {
  const item = signatureEdgeCases.find(({ strict, zip215 }) => zip215 && !strict);
  for (const options of [{}, { zip215: false }, { zip215: undefined }]) {
    expect(PATHS.verify(item, options)).toBe(false);
  }
});
