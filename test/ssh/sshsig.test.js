import { parseAllowedSigners, sshsig } from 'fast25519/ssh';
import { describe, expect, test } from 'vitest';
import { armour, fromBase64, sshStrings, unarmour, utf8 } from '../keys/support/encodings.js';
import { foreignBlob, publicPart, sshBlob, sshLine, testKey } from '../keys/support/files.js';
import { concat, flipBit } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { CA, issue, NOW } from './certificates.js';

const key = testKey('signer');
const other = testKey('other');
const message = utf8('a message');
const options = { namespace: 'file' };
const signature = sshsig.sign(message, key, options);
const blob = unarmour(signature);
const rearmour = (bytes) => armour('SSH SIGNATURE', bytes, 70);

/** The signer's blob is not among the signed data, so it can be exchanged. */
function namingSigner(signer) {
  const rest = blob.subarray(10 + 4 + sshBlob(key).length);
  return rearmour(concat(blob.subarray(0, 10), sshStrings(signer), rest));
}

async function* chunksOf(bytes) {
  yield new Uint8Array(0);
  for (let i = 0; i < bytes.length; i += 4) yield bytes.subarray(i, i + 4);
}

test.each(['sha256', 'sha512'])('whole and streamed agree, with %s', async (hash) => {
  const whole = sshsig.sign(message, key, { ...options, hash });
  expect(whole === signature).toBe(hash === 'sha512');
  expect(await sshsig.signStream(chunksOf(message), key, { ...options, hash })).toBe(whole);
  expect(sshsig.verify(whole, message, publicPart(key), options)).toBe(true);
  expect(await sshsig.verifyStream(whole, chunksOf(message), key, options)).toBe(true);
  expect(await sshsig.verifyStream(whole, chunksOf(message.subarray(1)), key, options)).toBe(false);
});

test('another message, namespace or key gives false', () => {
  expect(sshsig.verify(signature, flipBit(message, 0), key, options)).toBe(false);
  expect(sshsig.verify(signature, message, key, { namespace: 'git' })).toBe(false);
  expect(sshsig.verify(signature, message, other, options)).toBe(false);
  expect(sshsig.verify(namingSigner(sshBlob(other)), message, other, options)).toBe(false);
  expect(sshsig.verify(namingSigner(foreignBlob('ssh-rsa')), message, key, options)).toBe(false);
});

test('no bit can be changed', () => {
  const outcomes = new Set();
  for (let bit = 0; bit < 8 * blob.length; bit++) {
    try {
      outcomes.add(sshsig.verify(rearmour(flipBit(blob, bit)), message, key, options));
    } catch (error) {
      outcomes.add(error.code);
    }
  }
  expect(outcomes).toEqual(new Set([false, 'ERR_MALFORMED', 'ERR_UNSUPPORTED_FORMAT']));
});

test('a signature may be indented, in CRLF or bytes', () => {
  const forms = [signature.replace(/^/gm, ' '), utf8(signature.replaceAll('\n', '\r\n'))];
  for (const form of forms) expect(sshsig.verify(form, message, key, options)).toBe(true);
});

test('text that is no signature', () => {
  const texts = [
    '',
    sshLine(key),
    signature.slice(0, -9),
    signature + signature,
    rearmour(concat(blob, [0])),
  ];
  for (const text of texts)
    expectThrow(() => sshsig.verify(text, message, key, options), 'ERR_MALFORMED');
});

describe('allowed signers', () => {
  const claim = { ...options, principal: 'alice', now: NOW };
  const line = sshLine(key);

  test.each([
    [true, `alice ${line}`],
    [true, `bob,al?c* ${line}`],
    [true, `alice namespaces="git" ${line}\ndamaged\nalice namespaces="git,f*" ${line}`],
    [true, `alice valid-after="20300101Z" ${line}`],
    [true, `alice valid-before="20300101Z" ${line}`],
    [false, ''],
    [false, `Alice ${line}`],
    [false, `*,!alice ${line}`],
    [false, `alice ${sshLine(other)}\nbob ${line}`],
    [false, `alice namespaces="git" ${line}`],
    [false, `alice namespaces="" ${line}`],
    [false, `alice namespace="git" ${line}`],
    [false, `alice valid-after="20300101000001Z" ${line}`],
    [false, `alice valid-before="20291231235959Z" ${line}`],
    [false, `alice cert-authority ${line}`],
  ])('%s for %j', (verdict, text) => {
    for (const file of [text, utf8(text), parseAllowedSigners(text)]) {
      expect(sshsig.verify(signature, message, file, claim)).toBe(verdict);
    }
  });

  const authority = `* cert-authority ${sshLine(CA)}`;

  test.each([
    [true, authority, {}],
    [false, `* ${sshLine(CA)}\n* ${line}`, {}],
    [false, `bob cert-authority ${sshLine(CA)}`, {}],
    [false, authority, { principals: ['bob'] }],
    [false, authority, { type: 'host' }],
    [false, authority, { validBefore: NOW }],
    [false, authority, { criticalOptions: { 'verify-required': '' } }],
  ])('a certified signer: %s for %j and %o', (verdict, file, terms) => {
    const certified = namingSigner(fromBase64(issue(key, terms).split(' ')[1]));
    expect(sshsig.verify(certified, message, file, claim)).toBe(verdict);
  });

  test('a signer of another algorithm cannot be judged', () => {
    const foreign = namingSigner(foreignBlob('ssh-rsa'));
    expectThrow(() => sshsig.verify(foreign, message, `* ${line}`, claim), 'ERR_WRONG_KEY_TYPE');
  });

  test.each([{ principal: undefined }, { principal: '' }, { now: new Date(Number.NaN) }])(
    '%o is an error',
    (mistake) => {
      const verify = () => sshsig.verify(signature, message, `* ${line}`, { ...claim, ...mistake });
      expectThrow(verify, 'ERR_INVALID_ARG_VALUE');
    },
  );
});

test('signing checks its arguments', async () => {
  const mistakes = [
    ['ERR_INVALID_ARG_TYPE', key, undefined],
    ['ERR_INVALID_ARG_TYPE', key, {}],
    ['ERR_INVALID_ARG_VALUE', key, { namespace: '' }],
    ['ERR_INVALID_ARG_VALUE', key, { namespace: 'a\nb' }],
    ['ERR_INVALID_ARG_VALUE', key, { ...options, hash: 'sha1' }],
    ['ERR_WRONG_KEY_TYPE', publicPart(key), options],
    ['ERR_WRONG_KEY_TYPE', testKey('x', 'x25519'), options],
    ['ERR_KEY_MISMATCH', { ...key, publicKey: other.publicKey }, options],
  ];
  for (const [code, ...rest] of mistakes) {
    expectThrow(() => sshsig.sign(message, ...rest), code);
    await expectRejection(() => sshsig.signStream(chunksOf(message), ...rest), code);
  }
  expectThrow(() => sshsig.sign('text', key, options), 'ERR_INVALID_ARG_TYPE');
  for (const notAStream of [message, 'text', undefined, ['text']]) {
    await expectRejection(
      () => sshsig.signStream(notAStream, key, options),
      'ERR_INVALID_ARG_TYPE',
    );
  }
});

test("the key is copied at once, and a stream's own error is passed on", async () => {
  const copy = structuredClone(key);
  const signing = sshsig.signStream(chunksOf(message), copy, options);
  copy.secretKey.fill(0);
  expect(await signing).toBe(signature);

  async function* failing() {
    yield message;
    throw new Error('the disk is gone');
  }
  await expect(sshsig.verifyStream(signature, failing(), key, options)).rejects.toThrow(/disk/);
});
