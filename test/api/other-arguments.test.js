// Options, lists and their items.
import { ed25519, ed25519ctx, ed25519ph, x25519 } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { BYTE_FORMS, detach, revokedProxy } from '../support/byte-forms.js';
import { ascii } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { exchangeSamples, signatureSamples } from '../support/expectations.js';

const WRONG_TYPE = 'ERR_INVALID_ARG_TYPE';
const claims = signatureSamples.ed25519;
const [{ signature, message, publicKey }] = claims;
const context = ascii('context');
const failureOf = (name) => (name.endsWith('Async') ? expectRejection : expectThrow);

const VERIFIERS = {
  verify: (options) => ed25519.verify(signature, message, publicKey, options),
  verifyAsync: (options) => ed25519.verifyAsync(signature, message, publicKey, options),
  verifyBatch: (options) => ed25519.verifyBatch([], options),
  verifyEach: (options) => ed25519.verifyEach([], options),
  verifyBatchAsync: (options) => ed25519.verifyBatchAsync([], options),
  verifyEachAsync: (options) => ed25519.verifyEachAsync([], options),
  'a prepared key': (options) =>
    ed25519.preparePublicKey(publicKey).verify(signature, message, options),
  'ed25519ph.verify': (options) => ed25519ph.verify(signature, message, publicKey, options),
};

describe.for(Object.keys(VERIFIERS))('%s', (name) => {
  test.for([true, 1, 'zip215'])('refuses %o as its options', async (options) => {
    const error = await failureOf(name)(() => VERIFIERS[name](options), WRONG_TYPE);
    expect(error.message).toContain('options');
  });

  test('refuses a revoked proxy as its options', async () => {
    await failureOf(name)(() => VERIFIERS[name](revokedProxy()), WRONG_TYPE);
  });

  test.for([0, 1, 'false', null, {}])('refuses %o as zip215', async (zip215) => {
    const error = await failureOf(name)(() => VERIFIERS[name]({ zip215 }), WRONG_TYPE);
    expect(error.message).toContain('zip215');
  });
});

test('a context in place of the options is not silently dropped', () => {
  const { secretKey } = claims[0];
  for (const scheme of [ed25519, ed25519ctx, ed25519ph]) {
    for (const form of Object.values(BYTE_FORMS)) {
      for (const bytes of [form(context), form(context).buffer]) {
        expectThrow(() => scheme.sign(message, secretKey, bytes), WRONG_TYPE);
      }
    }
  }
});

describe.for([
  ...['verifyBatch', 'verifyEach', 'verifyBatchAsync', 'verifyEachAsync'].map((name) => ({
    name,
    run: (items) => ed25519[name](items),
    good: claims,
  })),
  ...['getSharedSecretBatch', 'getSharedSecretBatchAsync'].map((name) => ({
    name,
    run: (items) => x25519[name](items),
    good: exchangeSamples,
  })),
])('$name', ({ name, run, good }) => {
  const expectFailure = failureOf(name);

  test('takes only an array', async () => {
    for (const items of [undefined, null, 1, '', good[0], { length: 0 }, new Uint8Array(0)]) {
      await expectFailure(() => run(items), WRONG_TYPE);
    }
  });

  test.for([0, 7, 129])('names the index of a bad item at %i', async (index) => {
    for (const bad of [undefined, null, 5, 'item', {}, { ...good[0], publicKey: 'text' }]) {
      const error = await expectFailure(() => run(good.with(index, bad)), WRONG_TYPE);
      expect(error.message).toMatch(new RegExp(`\\b${index}\\b`));
    }
  });

  test('refuses a bad item even after an invalid one', async () => {
    const invalid = { ...good[0], publicKey: new Uint8Array(32) };
    await expectFailure(() => run([invalid, ...good, null]), WRONG_TYPE);
  });

  test('refuses a revoked proxy, as the list or as an item', async () => {
    for (const items of [revokedProxy([]), [good[0], revokedProxy()]]) {
      expect((await expectFailure(() => run(items), WRONG_TYPE)).message).toMatch(/revoked proxy/);
    }
  });

  test('refuses a hole', async () => {
    await expectFailure(() => run(Object.assign(Array(2), [good[0]])), WRONG_TYPE);
  });

  test("ignores an item's other properties, and changes neither items nor list", async () => {
    const extra = { zip215: 'yes', context: 5, length: -1 };
    const items = good.slice(0, 3).map((item) => Object.freeze({ ...item, ...extra }));
    expect(await run(Object.freeze(items))).toEqual(await run(good.slice(0, 3)));
  });

  test("never reads an item's buffer after a later getter has detached it", async () => {
    const first = structuredClone(good[0]);
    const second = {
      ...good[1],
      get publicKey() {
        if (first.publicKey.length > 0) detach(first.publicKey);
        return good[1].publicKey;
      },
    };
    const outcome = await (async () => run([first, second]))().catch(({ code }) => code);
    expect(outcome).toBeOneOf([WRONG_TYPE, await run(good.slice(0, 2))]);
  });

  test('is not confused by a getter that calls the library', async () => {
    const reentrant = good.slice(0, 5).map((item) => ({
      ...item,
      get publicKey() {
        ed25519.verifyEach(claims.slice(10, 13).with(1, { ...claims[0], message: context }));
        x25519.getSharedSecretBatch(exchangeSamples.slice(10, 13));
        return item.publicKey;
      },
    }));
    expect(await run(reentrant)).toEqual(await run(good.slice(0, 5)));
  });
});
