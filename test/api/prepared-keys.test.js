import { ed25519, ed25519ctx, ed25519ph, x25519 } from 'fast25519';
import { describe, expect, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { publicKeyEdgeCases, signatureSamples } from '../support/expectations.js';
import { sha512 } from '../support/model/sha512.js';

const [item, other] = signatureSamples.ed25519;
const { secretKey, publicKey, message, signature } = item;
const WRONG_TYPE = 'ERR_INVALID_ARG_TYPE';

describe('a SigningKey', () => {
  test('signs as its seed did when it was prepared', async () => {
    const seed = secretKey.slice();
    const key = ed25519.prepareSecretKey(seed);
    seed.fill(0);
    expect(key.publicKey).toEqual(publicKey);
    expect(key.sign(message)).toEqual(signature);
    expect(ed25519.sign(message, key)).toEqual(signature);
    expect(await ed25519.signAsync(message, key)).toEqual(signature);
  });

  test('signs alike after its publicKey is overwritten or shadowed', () => {
    const key = ed25519.prepareSecretKey(secretKey);
    key.publicKey.set(other.publicKey);
    Reflect.defineProperty(key, 'publicKey', { value: other.publicKey });
    expect(key.sign(message)).toEqual(signature);
    expect(ed25519.sign(message, key)).toEqual(signature);
  });

  test('has no property but its public key that holds data', () => {
    const key = ed25519.prepareSecretKey(secretKey);
    const names = [key, Object.getPrototypeOf(key)].flatMap(Reflect.ownKeys);
    const holders = names.filter((name) => typeof key[name] === 'object');
    expect(holders).toEqual(['publicKey']);
  });

  test.for(['destroy', Symbol.dispose])('cannot sign after %s, which may repeat', async (end) => {
    const key = ed25519.prepareSecretKey(secretKey);
    const twin = ed25519.prepareSecretKey(secretKey);
    key[end]();
    key[end]();
    expectThrow(() => key.sign(message), 'ERR_KEY_DESTROYED');
    expectThrow(() => ed25519.sign(message, key), 'ERR_KEY_DESTROYED');
    expectThrow(() => ed25519ph.sign(message, key), 'ERR_KEY_DESTROYED');
    await expectRejection(() => ed25519.signAsync(message, key), 'ERR_KEY_DESTROYED');
    expect(twin.sign(message)).toEqual(signature);
  });

  test('may be destroyed while async work with it runs', async () => {
    const key = ed25519.prepareSecretKey(secretKey);
    const messages = [message, new Uint8Array(1_000_000), ...Array(30).fill(other.message)];
    const pending = messages.map((each) => ed25519.signAsync(each, key));
    key.destroy();
    ed25519.prepareSecretKey(other.secretKey);
    expect(await Promise.all(pending)).toEqual(messages.map((m) => ed25519.sign(m, secretKey)));
  });

  test('does not sign with wiped bytes if reading the options destroys it', () => {
    const [sample] = signatureSamples.ed25519ctx;
    const key = ed25519.prepareSecretKey(sample.secretKey);
    const options = {
      get context() {
        key.destroy();
        return sample.context;
      },
    };
    let outcome;
    try {
      outcome = toHex(ed25519ctx.sign(sample.message, key, options));
    } catch (error) {
      outcome = error.code;
    }
    expect(outcome).toBeOneOf([toHex(sample.signature), 'ERR_KEY_DESTROYED']);
  });
});

describe('a VerifyingKey', () => {
  test('verifies as its bytes did when it was prepared', () => {
    const bytes = publicKey.slice();
    const key = ed25519.preparePublicKey(bytes);
    bytes.set(other.publicKey);
    expect(key.publicKey).toEqual(publicKey);
    expect(key.verify(signature, message)).toBe(true);
    expect(ed25519.verify(signature, message, key)).toBe(true);
  });

  test('verifies alike after its publicKey is overwritten or shadowed', () => {
    const key = ed25519.preparePublicKey(publicKey);
    key.publicKey.set(other.publicKey);
    Reflect.defineProperty(key, 'publicKey', { value: other.publicKey });
    const items = [item, other].map((each) => ({ ...each, publicKey: key }));
    expect(items.map((each) => key.verify(each.signature, each.message))).toEqual([true, false]);
    expect(ed25519.verifyEach(items)).toEqual([true, false]);
  });

  test('can be made from any 32 bytes', () => {
    for (const edge of publicKeyEdgeCases) {
      const key = ed25519.preparePublicKey(edge.publicKey);
      expect(key.publicKey).toEqual(edge.publicKey);
      expect(key.verify(signature, message, { zip215: true })).toBe(false);
    }
  });
});

test('many prepared keys can be used in turn', () => {
  const samples = signatureSamples.ed25519;
  const signers = samples.map((sample) => ed25519.prepareSecretKey(sample.secretKey));
  const verifiers = samples.map((sample) => ed25519.preparePublicKey(sample.publicKey));
  samples.forEach((sample, i) => {
    expect(signers[i].sign(sample.message)).toEqual(sample.signature);
    expect(verifiers[i].verify(sample.signature, sample.message)).toBe(true);
    expect(verifiers.at(i - 1).verify(sample.signature, sample.message)).toBe(false);
  });
});

test.for(Object.entries({ ed25519ctx, ed25519ph }))('they serve in %s', ([name, scheme]) => {
  const [{ secretKey, publicKey, message, context, signature }] = signatureSamples[name];
  const signingKey = ed25519.prepareSecretKey(secretKey);
  const verifyingKey = ed25519.preparePublicKey(publicKey);
  expect(scheme.sign(message, signingKey, { context })).toEqual(signature);
  expect(scheme.verify(signature, message, verifyingKey, { context })).toBe(true);
  if (name === 'ed25519ph') {
    expect(scheme.signDigest(sha512(message), signingKey, { context })).toEqual(signature);
    expect(scheme.verifyDigest(signature, sha512(message), verifyingKey, { context })).toBe(true);
  }
});

test('they stand in for bytes nowhere else', () => {
  const signingKey = ed25519.prepareSecretKey(secretKey);
  const verifyingKey = ed25519.preparePublicKey(publicKey);
  const uses = [
    ed25519.keygen,
    ed25519.getPublicKey,
    ed25519.prepareSecretKey,
    ed25519.preparePublicKey,
    ed25519.utils.isValidPublicKey,
    ed25519.utils.toMontgomery,
    ed25519.utils.toMontgomerySecret,
    x25519.getPublicKey,
    (key) => x25519.getSharedSecret(key, publicKey),
    (key) => x25519.getSharedSecret(secretKey, key),
    (key) => x25519.getSharedSecretBatch([{ secretKey, publicKey: key }]),
    (key) => ed25519.sign(key, secretKey),
  ];
  for (const use of uses) {
    expectThrow(() => use(signingKey), WRONG_TYPE, String(use));
    expectThrow(() => use(verifyingKey), WRONG_TYPE, String(use));
  }
  expectThrow(() => ed25519.sign(message, verifyingKey), WRONG_TYPE);
  expectThrow(() => ed25519.verify(signature, message, signingKey), WRONG_TYPE);
});

test('look-alikes are refused', () => {
  const imitate = (key) => Object.create(Object.getPrototypeOf(key));
  const signingKey = imitate(ed25519.prepareSecretKey(secretKey));
  const verifyingKey = imitate(ed25519.preparePublicKey(publicKey));
  expectThrow(() => ed25519.sign(message, signingKey), WRONG_TYPE);
  expectThrow(() => ed25519.verify(signature, message, verifyingKey), WRONG_TYPE);
  expectThrow(() => ed25519.verify(signature, message, { publicKey }), WRONG_TYPE);
});
