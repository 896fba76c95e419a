// Signing reads the message twice. If the two passes saw different bytes, the signature would be
// that of neither message, and would reveal the key.
import { pbkdf2 } from 'node:crypto';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { ed25519 } from 'fast25519';
import { expect, onTestFinished, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { range } from '../support/lists.js';
import * as openssl from '../support/node-crypto.js';

const secretKey = new Uint8Array(32).fill(3);
const key = ed25519.prepareSecretKey(secretKey);

// A message's first byte is one of these two. This file begins with the former.
const [SLASH, SPACE] = [0x2f, 0x20];

const signaturesOf = (message) =>
  [SLASH, SPACE].map((byte) => toHex(openssl.sign(message.with(0, byte), secretKey)));

const SIGNERS = [
  (message) => ed25519.sign(message, secretKey),
  (message) => key.sign(message),
  (message) => ed25519.signAsync(message, secretKey),
];

const FLIP_FOREVER = `
  const { parentPort, workerData: message } = require('node:worker_threads');
  parentPort.postMessage('running');
  for (let i = 0; ; i++) Atomics.store(message, 0, i & 64 ? ${SLASH} : ${SPACE});
`;

test.for([100, 30_000, 200_000])(
  '%i bytes that a thread changes are signed whole',
  async (size) => {
    const message = new Uint8Array(new SharedArrayBuffer(size)).fill(SLASH);
    const allowed = signaturesOf(message);
    const worker = new Worker(FLIP_FOREVER, { eval: true, workerData: message });
    onTestFinished(() => worker.terminate());
    await once(worker, 'message');
    for (const sign of SIGNERS) {
      // Goes on until the message was seen to change often enough for a race to show.
      for (let changes = 0, previous; changes < 12; ) {
        const signature = toHex(await sign(message));
        expect(signature).toBeOneOf(allowed);
        if (signature !== previous) changes++;
        previous = signature;
      }
    }
  },
);

test('a plain Buffer that a pending read changes is signed whole', async () => {
  const message = Buffer.alloc(1_000_000);
  const allowed = signaturesOf(message);
  const file = await open(new URL(import.meta.url));
  onTestFinished(() => file.close());
  for (let round = 0, changedInCall = 0; changedInCall < 8; round++) {
    // Work of varied length on the pool's threads delays the read into the call.
    for (const _ of range(4)) pbkdf2('', '', 200 << (round % 5), 32, 'sha256', () => {});
    message[0] = SPACE;
    const read = file.read(message, 0, 1, 0);
    const before = Atomics.load(message, 0);
    const signature = ed25519.sign(message, secretKey);
    if (Atomics.load(message, 0) !== before) changedInCall++;
    expect(toHex(signature)).toBeOneOf(allowed);
    await read;
  }
});
