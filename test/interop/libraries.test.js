import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import { ed25519 } from 'fast25519';
import { exportKey, importKey, jwkThumbprint } from 'fast25519/keys';
import * as jose from 'jose';
import ssh2 from 'ssh2';
import { describe, expect, test } from 'vitest';
import { PASSPHRASE, publicPart, testKey } from '../keys/support/files.js';
import { sodium } from '../support/sodium.js';

const options = { passphrase: PASSPHRASE };
const message = Buffer.from('a message');

describe.each(['ed25519', 'x25519'])('node:crypto, %s', (type) => {
  test('its keys', () => {
    // Through PEM: Node 20 can deadlock when a freshly generated key is exported as a JWK.
    const { privateKey: pem } = generateKeyPairSync(type, {
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    });
    const [secret, known] = [createPrivateKey(pem), createPublicKey(pem)];
    const key = importKey(pem);
    const encryption = { type: 'pkcs8', format: 'der', cipher: 'aes-256-cbc', ...options };
    expect(importKey(secret.export(encryption), options)).toEqual(key);
    expect(importKey(secret.export({ format: 'jwk' }))).toEqual(key);
    expect(importKey(known.export({ format: 'jwk' }))).toEqual(publicPart(key));
    expect(importKey(known.export({ type: 'spki', format: 'der' }))).toEqual(publicPart(key));
  });

  test('our keys', () => {
    const key = testKey('node', type);
    const read = (create, name, settings) =>
      create({ key: exportKey(key, name), ...settings }).export({ format: 'jwk' });
    const [secret, known] = [exportKey(key, 'jwk-private'), exportKey(key, 'jwk-public')];
    expect(read(createPrivateKey, 'pkcs8-pem')).toEqual(secret);
    expect(read(createPrivateKey, 'pkcs8-der', { type: 'pkcs8', format: 'der' })).toEqual(secret);
    expect(read(createPrivateKey, 'jwk-private', { format: 'jwk' })).toEqual(secret);
    expect(read(createPublicKey, 'spki-pem')).toEqual(known);
    expect(read(createPublicKey, 'jwk-public', { format: 'jwk' })).toEqual(known);
  });
});

describe('jose', () => {
  const key = testKey('jose');

  test('signs and verifies with our keys', async () => {
    const pairs = [
      [
        jose.importJWK(exportKey(key, 'jwk-private'), 'EdDSA'),
        jose.importSPKI(exportKey(key, 'spki-pem'), 'EdDSA'),
      ],
      [
        jose.importPKCS8(exportKey(key, 'pkcs8-pem'), 'EdDSA'),
        jose.importJWK(exportKey(key, 'jwk-public'), 'EdDSA'),
      ],
    ];
    for (const [secret, known] of pairs) {
      const token = await new jose.CompactSign(message)
        .setProtectedHeader({ alg: 'EdDSA' })
        .sign(await secret);
      expect(Buffer.from((await jose.compactVerify(token, await known)).payload)).toEqual(message);
    }
  });

  test.each(['ed25519', 'x25519'])(
    'gives back an %s key, and the same thumbprint',
    async (type) => {
      const pair = testKey('jose', type);
      const algorithm = type === 'ed25519' ? 'EdDSA' : 'ECDH-ES';
      const theirs = await jose.importPKCS8(exportKey(pair, 'pkcs8-pem'), algorithm, {
        extractable: true,
      });
      const jwk = await jose.exportJWK(theirs);
      expect(importKey(jwk)).toEqual(pair);
      expect(importKey(await jose.exportPKCS8(theirs))).toEqual(pair);
      expect(jwkThumbprint(pair)).toBe(await jose.calculateJwkThumbprint(jwk));
    },
  );
});

describe('ssh2', () => {
  const { generateKeyPairSync: generate, parseKey } = ssh2.utils;

  /** ssh2 drops a public key's leading zero, and cannot read such a file itself. */
  function soundKeyPair(settings) {
    const pair = generate('ed25519', settings);
    return parseKey(pair.public) instanceof Error ? soundKeyPair(settings) : pair;
  }

  test.each([{}, { ...options, cipher: 'aes256-ctr', rounds: 2 }])(
    'its keys, with %o',
    (settings) => {
      const pair = soundKeyPair({ comment: 'a b', ...settings });
      const key = importKey(pair.private, options);
      expect(exportKey(key, 'openssh-public')).toBe(pair.public);
      const signature = Buffer.from(ed25519.sign(message, key.secretKey));
      expect(parseKey(pair.public).verify(message, signature)).toBe(true);
    },
  );

  test.each([{}, options])('our keys, with %o', (settings) => {
    const key = testKey('ssh2');
    const theirs = parseKey(exportKey(key, 'openssh', settings), PASSPHRASE);
    expect(ed25519.verify(theirs.sign(message), message, key.publicKey)).toBe(true);
    expect(importKey(parseKey(exportKey(key, 'openssh-public')).getPublicSSH())).toEqual(
      publicPart(key),
    );
  });
});

test("libsodium's secret key, in each of its encodings", () => {
  const { privateKey, publicKey } = sodium.crypto_sign_keypair();
  const variants = Object.values(sodium.base64_variants).map((v) =>
    sodium.to_base64(privateKey, v),
  );
  for (const form of [privateKey, sodium.to_hex(privateKey), ...variants]) {
    expect(importKey(form)).toEqual({
      type: 'ed25519',
      publicKey,
      secretKey: privateKey.slice(0, 32),
    });
  }
});
