import { importKey } from 'fast25519/keys';
import {
  checkHostKey,
  fingerprint,
  parseKnownHosts,
  sshsig,
  verifyCertificate,
} from 'fast25519/ssh';
import { describe, expect, inject, test } from 'vitest';
import { fromBase64, utf8 } from '../keys/support/encodings.js';
import { expectThrow } from '../support/errors.js';

const files = inject('openSshVectors');

/** Its blob lies just before the signature's, which has 87 bytes. */
const authorityOf = (line) => importKey(fromBase64(line.split(' ')[1]).slice(-87 - 51, -87));

describe.skipIf(!files)("OpenSSH's files in the folder named by FAST25519_VECTORS", () => {
  test('public keys and fingerprints', () => {
    for (const name of ['ed25519_1', 'ed25519_1-cert']) {
      const key = importKey(files[`${name}.pub`]);
      expect(key.comment).toBe('ED25519 test key #1');
      expect(fingerprint(key)).toBe(files[`${name}.fp`].trim());
    }
    expectThrow(() => importKey(files['ed25519_sk1.pub']), 'ERR_WRONG_KEY_TYPE');
  });

  test('a host certificate', () => {
    const ca = importKey(files['ed25519_1.pub']);
    const options = { ca, type: 'host', principal: 'host2', now: new Date('2005-01-01') };
    expect(verifyCertificate(files['ed25519_1-cert.pub'], options)).toEqual({
      key: ca,
      type: 'host',
      keyId: 'julius',
      principals: ['host1', 'host2'],
      validAfter: new Date('1998-12-31T23:00Z'),
      validBefore: new Date('2010-12-31T23:00Z'),
      serial: 8n,
      criticalOptions: {},
      extensions: {},
    });
  });

  test.each([
    ['force_command.cert', 'user', { 'force-command': 'foo' }],
    ['sourceaddr.cert', 'user', { 'source-address': '127.0.0.1/32,::1/128' }],
    ['host.cert', 'host', {}],
  ])('%s', (name, type, criticalOptions) => {
    const certificate = verifyCertificate(files[name], {
      ca: authorityOf(files[name]),
      type,
      principal: 'user',
      now: new Date('1999-06-01'),
      enforces: Object.keys(criticalOptions),
    });
    expect(certificate.criticalOptions).toEqual(criticalOptions);
  });

  test('known_hosts', () => {
    const file = parseKnownHosts(files.known_hosts);
    const keyNumber = (n) => file.entries.find(({ key }) => key.comment === `ED25519 #${n}`).key;
    const verdicts = [
      ['sisyphus.example.com', 1, 'match'],
      ['sisyphus.example.com', 2, 'mismatch'],
      ['sisyphus.example.com', 4, 'revoked'],
      ['2001:db8::1', 2, 'match'],
      ['192.0.2.77', 3, 'match'],
      ['sisyphus.example.com', 5, 'match'],
      ['192.0.2.1', 6, 'match'],
      ['example.org', 3, 'unknown'],
    ];
    for (const [host, number, verdict] of verdicts) {
      expect(checkHostKey(file, host, 22, keyNumber(number)), host).toBe(verdict);
    }
    expect([file.entries.length, file.otherKeys.length]).toEqual([8, 15]);
    expect(file.problems.filter(({ code }) => code === 'ERR_MALFORMED')).toHaveLength(6);
  });

  test('a signature', () => {
    const [signature, message, key, namespace] = [
      'ed25519.sig',
      'signed-data',
      'ed25519.pub',
      'namespace',
    ].map((name) => files[`sshsig/${name}`]);
    expect(sshsig.verify(signature, utf8(message), importKey(key), { namespace })).toBe(true);
  });
});
