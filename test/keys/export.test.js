import { exportKey, exportKeyAsync, importKey, importKeyAsync } from 'fast25519/keys';
import { describe, expect, test } from 'vitest';
import { concat, toHex } from '../support/bytes.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { armour, latin1, unarmour, utf8 } from './support/encodings.js';
import {
  jwk,
  openSsh,
  openSshBytes,
  PASSPHRASE,
  pbes2,
  pbkdf2Algorithm,
  pkcs8,
  ppk,
  publicPart,
  scryptAlgorithm,
  spki,
  sshLine,
  testKey,
} from './support/files.js';

const key = testKey('export');
const SECRET_FORMATS = ['pkcs8-pem', 'pkcs8-der', 'jwk-private', 'openssh'];
const PUBLIC_FORMATS = ['spki-pem', 'spki-der', 'jwk-public', 'openssh-public'];

test.each(['ed25519', 'x25519'])('the standard formats of an %s key', (type) => {
  const pair = testKey('export', type);
  expect(exportKey(pair, 'pkcs8-der')).toEqual(pkcs8(pair));
  expect(exportKey(pair, 'pkcs8-pem')).toBe(armour('PRIVATE KEY', pkcs8(pair)));
  expect(exportKey(pair, 'spki-der')).toEqual(spki(pair));
  expect(exportKey(pair, 'spki-pem')).toBe(armour('PUBLIC KEY', spki(pair)));
  expect(exportKey(pair, 'jwk-private')).toStrictEqual(jwk(pair));
  expect(exportKey(pair, 'jwk-public')).toStrictEqual(jwk(publicPart(pair)));
});

test('the OpenSSH formats, with comments of every length', () => {
  const CHECK_NUMBERS = [98, 106];
  const withoutChecks = (bytes) => bytes.fill(0, ...CHECK_NUMBERS);
  for (let length = 0; length <= 8; length++) {
    const comment = 'c'.repeat(length);
    const file = exportKey({ ...key, comment: 'replaced' }, 'openssh', { comment });
    expect(file).toBe(armour('OPENSSH PRIVATE KEY', unarmour(file), 70));
    expect(withoutChecks(unarmour(file))).toEqual(withoutChecks(openSshBytes(key, { comment })));
    expect(exportKey({ ...key, comment }, 'openssh-public')).toBe(sshLine({ ...key, comment }));
  }
});

describe('encryption', () => {
  const options = { passphrase: PASSPHRASE };

  test('OpenSSH: bcrypt with 24 rounds, AES-256-CTR and a fresh salt', async () => {
    const files = [
      exportKey(key, 'openssh', options),
      await exportKeyAsync(key, 'openssh', options),
    ];
    const [first, second] = files.map(unarmour);
    expect(latin1(first)).toContain('aes256-ctr\0\0\0\x06bcrypt');
    expect(toHex(first.subarray(63, 67))).toBe('00000018');
    expect(first.subarray(47, 63)).not.toEqual(second.subarray(47, 63));
    for (const file of files) expect(importKey(file, options)).toEqual(key);
  });

  test('PKCS#8: PBKDF2-HMAC-SHA-256 with 600,000 iterations, and AES-256-CBC', async () => {
    const file = await exportKeyAsync(key, 'pkcs8-der', options);
    expect(toHex(file)).toMatch(/02030927c0300c06082a864886f70d02090500301d060960864801650304012a/);
    expect(importKey(file, options)).toEqual(key);
  });

  test('never falls back to a plain file', async () => {
    const mistakes = [
      ...['', new Uint8Array(0), undefined, null].map((passphrase) => ({ passphrase })),
      { password: PASSPHRASE },
    ];
    for (const format of SECRET_FORMATS) {
      for (const mistake of mistakes) {
        expectThrow(() => exportKey(key, format, mistake), 'ERR_INVALID_ARG_VALUE');
        await expectRejection(() => exportKeyAsync(key, format, mistake), 'ERR_INVALID_ARG_VALUE');
      }
      for (const mistake of [PASSPHRASE, utf8(PASSPHRASE), new Map()]) {
        expectThrow(() => exportKey(key, format, mistake), 'ERR_INVALID_ARG_TYPE');
      }
    }
    for (const format of ['jwk-private', ...PUBLIC_FORMATS]) {
      expectThrow(() => exportKey(key, format, options), 'ERR_INVALID_ARG_VALUE');
    }
  });

  test('async calls copy their inputs at once, and let other tasks run', async () => {
    const pair = structuredClone(key);
    const passphrase = utf8(PASSPHRASE);
    const input = openSshBytes(key, { cipher: 'aes256-ctr' });
    let hasTaskRun = false;
    setTimeout(() => {
      hasTaskRun = true;
    });
    const exporting = exportKeyAsync(pair, 'openssh', { passphrase });
    const importing = importKeyAsync(input, { passphrase });
    for (const bytes of [pair.secretKey, pair.publicKey, passphrase, input]) bytes.fill(0);
    expect(await importing).toEqual(key);
    const file = await exporting;
    expect(hasTaskRun).toBe(true);
    expect(importKey(file, options)).toEqual(key);
  });

  // Whether the KDFs of @noble/hashes let tasks run, or only promises, depends on its version.
  test.each([
    ['PBKDF2', pbes2(pbkdf2Algorithm(50_000))],
    ['scrypt', pbes2(scryptAlgorithm(2 ** 15, 8, 1))],
    ['Argon2', ppk(key, { isEncrypted: true }).replace('Memory: 16', 'Memory: 16384')],
  ])('other tasks run during %s', async (_, file) => {
    let hasTaskRun = false;
    const task = () => {
      hasTaskRun = true;
    };
    // In Chromium they yield to the scheduler, which runs input first but timers only afterwards.
    if (globalThis.scheduler?.postTask) scheduler.postTask(task, { priority: 'user-blocking' });
    else setTimeout(task);
    await expectRejection(() => importKeyAsync(file, options), 'ERR_WRONG_PASSPHRASE');
    expect(hasTaskRun).toBe(true);
  });
});

test('a comment cannot add a line', () => {
  const injections = ['\n', '\r', '\0', '\x1b', '\x85', '\u2028'].map((end) => `a${end}b`);
  for (const comment of injections) {
    const imported = importKey(openSsh(key, { comment }));
    for (const format of ['openssh', 'openssh-public']) {
      expectThrow(() => exportKey(key, format, { comment }), 'ERR_INVALID_ARG_VALUE');
      expectThrow(() => exportKey(imported, format), 'ERR_INVALID_ARG_VALUE');
      expect(importKey(exportKey(imported, format, { comment: 'a\tb' })).comment).toBe('a\tb');
    }
  }
});

test('the key is checked first', () => {
  const mixed = { ...key, publicKey: testKey('other').publicKey };
  for (const format of [...SECRET_FORMATS, ...PUBLIC_FORMATS]) {
    expectThrow(() => exportKey(mixed, format), 'ERR_KEY_MISMATCH');
    expectThrow(() => exportKey({ ...key, type: 'x25519' }, format), 'ERR_KEY_MISMATCH');
  }
  for (const format of SECRET_FORMATS) {
    expectThrow(() => exportKey(publicPart(key), format), 'ERR_WRONG_KEY_TYPE');
  }
  for (const format of ['openssh', 'openssh-public']) {
    expectThrow(() => exportKey(testKey('x', 'x25519'), format), 'ERR_WRONG_KEY_TYPE');
  }
  const wrongKeys = [
    [key.secretKey, 'ERR_INVALID_ARG_TYPE'],
    [{ ...key, type: undefined }, 'ERR_INVALID_ARG_TYPE'],
    [{ ...key, secretKey: [...key.secretKey] }, 'ERR_INVALID_ARG_TYPE'],
    [{ ...key, comment: 7 }, 'ERR_INVALID_ARG_TYPE'],
    [{ ...key, type: 'rsa' }, 'ERR_INVALID_ARG_VALUE'],
    [{ ...key, publicKey: new Uint8Array(31) }, 'ERR_INVALID_LENGTH'],
    [{ ...key, secretKey: new Uint8Array(33) }, 'ERR_INVALID_LENGTH'],
  ];
  for (const [wrong, code] of wrongKeys) expectThrow(() => exportKey(wrong, 'spki-pem'), code);
  expectThrow(() => exportKey(key, 'toString'), 'ERR_INVALID_ARG_VALUE');
  expectThrow(() => exportKey(key), 'ERR_INVALID_ARG_TYPE');
});

test("libsodium's 64 bytes may stand for the secret key", () => {
  const secretKey = concat(key.secretKey, key.publicKey);
  expect(exportKey({ ...key, secretKey }, 'pkcs8-der')).toEqual(pkcs8(key));
});

test('inputs are left as they were, and results own their buffers', () => {
  const file = utf8(JSON.stringify(jwk(key), null, 1).replaceAll('\n', '\\n'));
  const before = file.slice();
  const imported = importKey(file);
  expect(file).toEqual(before);
  for (const bytes of [imported.publicKey, imported.secretKey, exportKey(imported, 'pkcs8-der')]) {
    expect(bytes.buffer.byteLength).toBe(bytes.length);
  }
  expect(imported).toEqual(key);
});

test('an imported key hides its secret from JSON, but not from copying', () => {
  const imported = importKey(pkcs8(key));
  expect(JSON.parse(JSON.stringify(imported)).secretKey).toBe('[hidden]');
  expect({ ...imported }).toStrictEqual(key);
  expect(structuredClone(imported)).toStrictEqual(key);
});
