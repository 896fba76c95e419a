import fc from 'fast-check';
import {
  checkHostKey,
  formatKnownHost,
  hostAuthorities,
  parseAuthorizedKeys,
  parseKnownHosts,
} from 'fast25519/ssh';
import { expect, test } from 'vitest';
import { publicPart, sshLine, testKey } from '../keys/support/files.js';
import { expectThrow } from '../support/errors.js';
import { issue } from './certificates.js';
import { hostKeyCases } from './host-key-cases.js';

const key = publicPart(testKey('host'));
const other = publicPart(testKey('other'));
const line = sshLine(key);

test.each(hostKeyCases(key, 2222))('%s for %j', (verdict, text) => {
  for (const file of [text, parseKnownHosts(text), structuredClone(parseKnownHosts(text))]) {
    expect(checkHostKey(file, 'Host.Example.com', 2222, key)).toBe(verdict);
  }
});

test('port 22 is the bare name', () => {
  expect(checkHostKey(`::1 ${line}`, '::1', 22, key)).toBe('match');
  expect(checkHostKey(`::1 ${line}`, '::1', 22, other)).toBe('mismatch');
  expect(checkHostKey(`[::1]:2222 ${line}`, '::1', 22, key)).toBe('unknown');
});

test('a revocation counts under the bare name, and by way of a certificate', () => {
  for (const revoked of [`host ${line}`, `* ${issue(key)}`]) {
    expect(checkHostKey(`[host]:23 ${line}\n@revoked ${revoked}`, 'host', 23, key)).toBe('revoked');
  }
});

test('lines are written plain or hashed', () => {
  expect(formatKnownHost('HOST', 23, { ...key, comment: 'a\nb' })).toBe(`[host]:23 ${line}`);
  const hashed = formatKnownHost('HOST', 23, key, { hash: true });
  expect(hashed).toMatch(/^\|1\|\S{28}\|\S{28} ssh-ed25519 /);
  expect(checkHostKey(hashed, 'host', 23, key)).toBe('match');
  expect(checkHostKey(hashed, 'host', 23, other)).toBe('mismatch');
  expect(checkHostKey(hashed, 'host', 22, key)).toBe('unknown');
});

test("a host's authorities exclude the revoked ones", () => {
  const text = [
    `@cert-authority *.example.com ${line}`,
    `@cert-authority * ${sshLine(other)}`,
    `@revoked *.com ${sshLine(other)}`,
    `* ${sshLine(testKey('plain'))}`,
  ].join('\n');
  expect(hostAuthorities(text, 'a.example.com', 2222)).toEqual([key]);
  expect(hostAuthorities(text, 'example.org', 22)).toEqual([other]);
});

test('patterns match as regular expressions would', () => {
  const word = (letters) =>
    fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 7 });
  const property = fc.property(word('ab*?'), word('ab'), (pattern, host) => {
    const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
    const verdict = checkHostKey(`${pattern} ${line}`, host, 22, key);
    expect(verdict).toBe(expression.test(host) ? 'match' : 'unknown');
  });
  fc.assert(property, { seed: 25519, numRuns: 3000 });
});

test('100,000 patterns that would make a backtracking matcher hang', () => {
  const file = `${`${'*a'.repeat(12)}b ${line}\n`.repeat(99_999)}*a ${sshLine(other)}`;
  expect(checkHostKey(file, 'a'.repeat(255), 22, key)).toBe('mismatch');
});

test('a host, port or file that cannot be meant is an error, not unknown', () => {
  const addresses = ['[::1]', 'host:2222', '10.0.0.1:22', 'git@host'];
  for (const host of ['', 'a b', 'a\nb', 'a,b', '*', '!a', '@revoked', '|1|', '#a', ...addresses]) {
    expectThrow(() => checkHostKey('', host, 22, key), 'ERR_INVALID_ARG_VALUE');
    expectThrow(() => formatKnownHost(host, 22, key), 'ERR_INVALID_ARG_VALUE');
  }
  for (const port of [0, 65536, 22.5, Number.NaN]) {
    expectThrow(() => checkHostKey('', 'host', port, key), 'ERR_INVALID_ARG_VALUE');
  }
  expectThrow(() => checkHostKey('', 'host', '22', key), 'ERR_INVALID_ARG_TYPE');
  expectThrow(() => checkHostKey('', 'a'.repeat(1025), 22, key), 'ERR_LIMIT_EXCEEDED');
  expectThrow(() => checkHostKey('', 'host', 22, key.publicKey), 'ERR_INVALID_ARG_TYPE');
  expectThrow(
    () => checkHostKey(parseAuthorizedKeys(line), 'host', 22, key),
    'ERR_INVALID_ARG_TYPE',
  );
});
