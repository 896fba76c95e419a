import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runCommand } from '../support/run-script.js';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const runNode = (...args) => runCommand(process.execPath, args, { cwd });

test('node:tls and openssl s_client accept each other by certificates that we signed', () => {
  const output = runNode('examples/mutual-tls.js');
  expect(output).toContain('Protocol version: TLSv1.3');
  expect(output).toMatch(/Peer certificate: CN ?= ?server/);
  expect(output).toMatch(/Signature type: ed25519/i);
  expect(output).toContain('Temp Key: X25519');
  expect(output).toContain('Verification: OK');
  expect(output).toContain('The server authenticated client.');
});

test('X25519 and ML-KEM-768 give both parties one key', () => {
  expect(runNode('examples/hybrid-key-exchange.js').trim().split('\n')).toEqual([
    `The client sent ${1184 + 32} bytes.`,
    `The server sent ${1088 + 32} bytes.`,
    'The client read: hello from the server',
  ]);
});
