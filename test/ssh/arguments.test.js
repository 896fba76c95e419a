// What holds for every argument of every call of the keys and ssh entry points.
import { exportKey, importKey, jwkThumbprint } from 'fast25519/keys';
import * as ssh from 'fast25519/ssh';
import { expect, test } from 'vitest';
import { sshLine, testKey } from '../keys/support/files.js';
import { revokedProxy } from '../support/byte-forms.js';
import { expectRejection, expectThrow } from '../support/errors.js';
import { CA, issue, POLICY } from './certificates.js';

const key = testKey('arguments');
const line = sshLine(key);
const message = new Uint8Array(1);
const options = { namespace: 'file' };
const signature = ssh.sshsig.sign(message, key, options);
const { key: _, ...terms } = ssh.verifyCertificate(issue(key), POLICY);

const CALLS = {
  importKey: [importKey, line, { passphrase: 'a' }],
  exportKey: [exportKey, key, 'openssh', { comment: 'a' }],
  jwkThumbprint: [jwkThumbprint, key],
  fingerprint: [ssh.fingerprint, key],
  parseAuthorizedKeys: [ssh.parseAuthorizedKeys, line],
  checkHostKey: [ssh.checkHostKey, '', 'host', 22, key],
  formatKnownHost: [ssh.formatKnownHost, 'host', 22, key, { hash: true }],
  sign: [ssh.sshsig.sign, message, key, options],
  signStream: [ssh.sshsig.signStream, [message], key, options],
  verify: [ssh.sshsig.verify, signature, message, key, options],
  signCertificate: [ssh.signCertificate, key, CA, terms],
  verifyCertificate: [ssh.verifyCertificate, issue(key), { ...POLICY, enforces: [] }],
};

test.each(Object.keys(CALLS))('%s refuses a revoked proxy as any argument', async (name) => {
  const [call, ...args] = CALLS[name];
  await call(...args);
  const lists = args.map((_, i) => args.with(i, revokedProxy()));
  const last = args.at(-1);
  for (const option of last.constructor === Object && last !== key ? Object.keys(last) : []) {
    lists.push(args.with(-1, { ...last, [option]: revokedProxy() }));
  }
  for (const list of lists) {
    await expectRejection(async () => call(...list), 'ERR_INVALID_ARG_TYPE');
  }
});

test('a list of keys as the signers is told what to pass', () => {
  const verify = () => ssh.sshsig.verify(signature, message, [key], options);
  expect(expectThrow(verify, 'ERR_INVALID_ARG_TYPE').message).toMatch(/^signers .* one Key/);
});
