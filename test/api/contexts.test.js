import { ed25519, ed25519ctx, ed25519ph } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { ascii, flipBit } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { signatureSamples } from '../support/expectations.js';
import * as model from '../support/model/ed25519.js';
import { sha512 } from '../support/model/sha512.js';

const [item] = signatureSamples.ed25519;
const { secretKey, publicKey, message, signature } = item;
const context = ascii('context');
const empty = new Uint8Array(0);

describe.for(Object.entries({ ed25519ctx, ed25519ph }))('%s', ([name, scheme]) => {
  // With 34 bytes of domain before it, 94 ends a block, and 30 or 62 do with the prefix or R and A.
  test.for([1, 30, 62, 93, 94, 95, 128, 222, 254, 255])('takes a context of %i bytes', (length) => {
    const context = new Uint8Array(length).fill(length);
    const signed = scheme.sign(message, secretKey, { context });
    const changed = flipBit(context, 8 * length - 1);
    expect(signed).toEqual(model.sign(message, secretKey, name, context));
    expect(scheme.verify(signed, message, publicKey, { context })).toBe(true);
    expect(scheme.verify(signed, message, publicKey, { context: changed })).toBe(false);
  });

  test.for([5, 40_000])('signs and verifies %i bytes alike on every path', async (length) => {
    const [options, message] = [{ context }, new Uint8Array(length).fill(1)];
    const signature = model.sign(message, secretKey, name, context);
    const verifyingKey = scheme.preparePublicKey(publicKey);
    expect(scheme.prepareSecretKey(secretKey).sign(message, options)).toEqual(signature);
    expect(await scheme.signAsync(message, secretKey, options)).toEqual(signature);
    expect(verifyingKey.verify(signature, message, options)).toBe(true);
    expect(await scheme.verifyAsync(signature, message, publicKey, options)).toBe(true);

    const valid = { signature, message, publicKey };
    const items = [valid, { ...valid, publicKey: verifyingKey }, valid, item];
    expect(scheme.verifyEach(items, options)).toEqual([true, true, true, false]);
    expect(await scheme.verifyEachAsync(items, options)).toEqual([true, true, true, false]);
    expect(scheme.verifyBatch(items.slice(0, 3), options)).toBe(true);
    expect(await scheme.verifyBatchAsync(items.slice(0, 3), options)).toBe(true);
  });

  test.for([256, 257, 65_537])('refuses a context of %i bytes', (length) => {
    const options = { context: new Uint8Array(length) };
    expectThrow(() => scheme.sign(message, secretKey, options), 'ERR_INVALID_LENGTH');
    expectThrow(() => scheme.verify(signature, message, publicKey, options), 'ERR_INVALID_LENGTH');
  });
});

test('Ed25519ctx needs a context of at least one byte', () => {
  for (const use of [
    (options) => ed25519ctx.sign(message, secretKey, options),
    (options) => ed25519ctx.verify(signature, message, publicKey, options),
  ]) {
    expectThrow(() => use({ context: empty }), 'ERR_INVALID_LENGTH');
    expect(() => use(undefined)).toThrow(/context/);
    expect(() => use({})).toThrow(/context/);
  }
});

test('Ed25519ph takes no context as an empty one', () => {
  const expected = model.sign(message, secretKey, 'ed25519ph');
  for (const options of [undefined, {}, { context: empty }]) {
    expect(ed25519ph.sign(message, secretKey, options)).toEqual(expected);
    expect(ed25519ph.verify(expected, message, publicKey, options)).toBe(true);
  }
});

test.for([context, empty])('plain Ed25519 refuses a context, in every call', async (context) => {
  const code = 'ERR_INVALID_ARG_VALUE';
  const options = { context };
  const verifyingKey = ed25519.preparePublicKey(publicKey);
  expectThrow(() => ed25519.sign(message, secretKey, options), code);
  expectThrow(() => ed25519.prepareSecretKey(secretKey).sign(message, options), code);
  expectThrow(() => ed25519.verify(signature, message, publicKey, options), code);
  expectThrow(() => verifyingKey.verify(signature, message, options), code);
  expectThrow(() => ed25519.verifyBatch([item], options), code);
  expectThrow(() => ed25519.verifyEach([item], options), code);
  await expectRejection(() => ed25519.signAsync(message, secretKey, options), code);
  await expectRejection(() => ed25519.verifyAsync(signature, message, publicKey, options), code);
  await expectRejection(() => ed25519.verifyBatchAsync([item], options), code);
  await expectRejection(() => ed25519.verifyEachAsync([item], options), code);
});

test('a signature of one scheme is valid in no other', () => {
  const digest = sha512(message);
  const signatures = [
    ed25519.sign(digest, secretKey),
    ed25519ctx.sign(digest, secretKey, { context }),
    ed25519ph.signDigest(digest, secretKey, { context }),
    ed25519ph.signDigest(digest, secretKey),
  ];
  signatures.forEach((signed, signer) => {
    const verdicts = [
      ed25519.verify(signed, digest, publicKey),
      ed25519ctx.verify(signed, digest, publicKey, { context }),
      ed25519ph.verifyDigest(signed, digest, publicKey, { context }),
      ed25519ph.verifyDigest(signed, digest, publicKey),
    ];
    expect(verdicts).toEqual(verdicts.map((_, verifier) => verifier === signer));
  });
});
