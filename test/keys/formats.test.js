import { importKey, importKeyAsync, jwkThumbprint } from 'fast25519/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, toHex } from '../support/bytes.js';
import { armour, base64, der, utf8, utf16 } from './support/encodings.js';
import {
  jwk,
  OPENSSH_CIPHERS,
  openSsh,
  PASSPHRASE,
  pkcs8,
  ppk,
  ppkBytes,
  publicPart,
  rfc4716,
  spki,
  sshLine,
  testKey,
  x509,
} from './support/files.js';
import { MANGLINGS } from './support/manglings.js';
import { samplesOf } from './support/samples.js';

const key = testKey('formats');
const other = testKey('other');
const options = { passphrase: PASSPHRASE };

function keyWhere(condition) {
  for (let i = 0; ; i++) if (condition(testKey(`search ${i}`))) return testKey(`search ${i}`);
}

describe.each(samplesOf(key))('$name', ({ file, expected }) => {
  test('reads, also asynchronously', async () => {
    expect(importKey(file, options)).toStrictEqual(expected);
    expect(await importKeyAsync(file, { passphrase: utf8(PASSPHRASE) })).toStrictEqual(expected);
  });

  test('reads as people keep it', () => {
    const forms =
      typeof file === 'string'
        ? Object.entries(MANGLINGS).map(([name, mangle]) => [name, mangle(file)])
        : Object.entries({ base64: base64(file), hex: `0x${toHex(file).toUpperCase()}` });
    for (const [name, form] of forms) {
      expect(() => expect(importKey(form, options)).toEqual(expected), name).not.toThrow();
    }
  });
});

test.each([
  ['a public key that begins with zero', ({ publicKey }) => publicKey[0] === 0],
  ['a secret key that begins with zero', ({ secretKey }) => secretKey[0] === 0],
  [
    'a secret key that begins like DER',
    ({ secretKey }) => secretKey[0] === 0x30 && secretKey[1] < 9,
  ],
])('every format holds %s', (_, condition) => {
  for (const { name, file, expected } of samplesOf(keyWhere(condition))) {
    expect(importKey(file, options), name).toEqual(expected);
  }
});

test('X25519 keys', () => {
  const pair = testKey('exchange', 'x25519');
  for (const file of [pkcs8(pair), jwk(pair)]) expect(importKey(file)).toEqual(pair);
  for (const file of [spki(pair), x509(pair), jwk(publicPart(pair))]) {
    expect(importKey(file)).toEqual(publicPart(pair));
  }
});

test("RFC 8037's public key and thumbprint", () => {
  const x = '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo';
  const imported = importKey({ kty: 'OKP', crv: 'Ed25519', x, kid: 'ignored' });
  expect(imported.publicKey).toEqual(
    fromHex('d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a'),
  );
  expect(jwkThumbprint(imported)).toBe('kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k');
});

test('PKCS#8 of exactly 64 bytes is not taken for a libsodium key', () => {
  const file = pkcs8(key, 0, der(0xa0, new Uint8Array(14)));
  expect(file).toHaveLength(64);
  expect(importKey(file)).toEqual(key);
  expect(importKey(utf8(base64(pkcs8(key))))).toEqual(key);
});

describe('around the armour', () => {
  const pem = armour('PRIVATE KEY', pkcs8(key));

  test.each([1, 19, 76, 1000])('lines of %i characters', (width) => {
    expect(importKey(armour('PRIVATE KEY', pkcs8(key), width))).toEqual(key);
    expect(importKey(ppk(key, { width }))).toEqual(key);
  });

  test.each([
    'Bag Attributes\n    friendlyName: 0 clé\nKey Attributes: <No Attributes>\n',
    '0 is how DER begins\n',
    `${sshLine(other)}\n`,
    'an ssh-ed25519 key: ',
    'KEY=',
  ])('text above: %j', (above) => {
    for (const file of [pem, openSsh(key), ppk(key)]) {
      expect(importKey(utf8(`${above}${file}and below\n`))).toEqual(key);
    }
  });

  test('a private key wins over certificates, and the leaf over its chain', () => {
    const [leaf, issuer] = [key, other].map((subject) => armour('CERTIFICATE', x509(subject)));
    expect(importKey(leaf + issuer + pem)).toEqual(key);
    expect(importKey(pem + leaf)).toEqual(key);
    expect(importKey(leaf + issuer)).toEqual(publicPart(key));
    const trustedLeaf = armour('TRUSTED CERTIFICATE', concat(x509(key), der(0x30)));
    expect(importKey(trustedLeaf + issuer)).toEqual(publicPart(key));
  });

  test('UTF-16 that was read as UTF-8, and twice escaped newlines', () => {
    expect(importKey(new TextDecoder().decode(utf16(`\ufeff${pem}`)))).toEqual(key);
    expect(importKey(pem.replaceAll('\n', '\\\\n'))).toEqual(key);
  });

  test('armour inside a comment or an option is not the key', () => {
    const planted = armour('PUBLIC KEY', spki(other)).replaceAll('\n', ' ').trim();
    const commented = { ...key, comment: planted };
    const files = [
      sshLine(commented),
      `command="${planted}" ${sshLine(key)}`,
      rfc4716(commented),
      ppk(commented),
      JSON.stringify({ ...jwk(key), kid: planted }),
    ];
    for (const file of files) expect(importKey(file).publicKey).toEqual(key.publicKey);
  });
});

describe('comments', () => {
  test('of every length modulo the block, so also with no padding', () => {
    for (let length = 1; length <= 16; length++) {
      const commented = { ...key, comment: 'c'.repeat(length) };
      for (const cipher of ['none', 'aes256-cbc']) {
        expect(importKey(openSsh(commented, { cipher }), options)).toEqual(commented);
      }
    }
  });

  test.each(['two  spaces', 'ünï 名前 🔑', 'CORP\\nick', 'a "b": c', 'AAAA Public-Lines: 2'])(
    '%j',
    (comment) => {
      for (const { name, file, expected } of samplesOf(key, comment)) {
        expect(importKey(file, options), name).toEqual(expected);
      }
    },
  );

  test('that are not UTF-8', () => {
    const comment = Uint8Array.of(0x4a, 0xe9, 0x20, 0xff);
    const line = concat(utf8(`${sshLine(key)} `), comment);
    for (const file of [openSsh(key, { comment }), ppkBytes(key, { comment }), line]) {
      expect(importKey(file)).toMatchObject({ ...publicPart(key), comment: 'J\ufffd \ufffd' });
    }
  });

  test('an empty one in a PPK, whatever became of the space before it', () => {
    const trimmed = ppk(key).replace('Comment: \n', 'Comment:\n');
    for (const file of [ppk(key), trimmed]) {
      expect(importKey(file)).toStrictEqual(key);
      expect(importKey(file.replaceAll('\n', ' '))).toStrictEqual(key);
    }
  });

  test('RFC 4716 headers that are continued, unquoted or absent', () => {
    const headers = 'Subject: me\nx-tag: a\\\nb\nCOMMENT: one \\\nAAAA\n';
    expect(importKey(rfc4716(key, headers)).comment).toBe('one AAAA');
    expect(importKey(rfc4716(key, ''))).toStrictEqual(publicPart(key));
  });
});

test.each(OPENSSH_CIPHERS)('OpenSSH under %s', (cipher) => {
  expect(importKey(openSsh(key, { cipher }), options)).toEqual(key);
});

test.each(['Argon2d', 'Argon2i', 'Argon2id'])('PPK under %s', async (flavour) => {
  const file = ppk(key, { isEncrypted: true, flavour });
  expect(importKey(file, options)).toEqual(key);
  expect(await importKeyAsync(file, options)).toEqual(key);
});

test('a PPK whose seed lost its last zero', () => {
  const pair = keyWhere(({ secretKey }) => secretKey[31] === 0);
  expect(importKey(ppk(pair, { version: 2, seed: pair.secretKey.subarray(0, 31) }))).toEqual(pair);
});

test("ssh-keyscan's output, for a host named like an algorithm", () => {
  const output = `# ssh-host:22 SSH-2.0-OpenSSH\nssh-host ${sshLine(key)}\n`;
  expect(importKey(output)).toEqual(publicPart(key));
});
