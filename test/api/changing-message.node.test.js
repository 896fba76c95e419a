// Signing reads the message twice. If the two passes saw different bytes, the signature would be
// that of neither message, and would reveal the key.
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { ed25519 } from 'fast25519';
import { describe, expect, onTestFinished, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { range } from '../support/lists.js';
import * as openssl from '../support/node-crypto.js';

const secretKey = new Uint8Array(32).fill(3);
const key = ed25519.prepareSecretKey(secretKey);
// Bytes 1 and 2 of this file.
const [SLASH, SPACE] = [0x2f, 0x20];

const SIGNERS = {
  sign: (message) => ed25519.sign(message, secretKey),
  'a prepared key': (message) => key.sign(message),
  signAsync: (message) => ed25519.signAsync(message, secretKey),
};

const FLIP_FOREVER = `
  const { parentPort, workerData: message } = require('node:worker_threads');
  parentPort.postMessage('running');
  for (let i = 0; ; i++) Atomics.store(message, 0, i & 64 ? ${SLASH} : ${SPACE});
`;

/** Signs until the message has been seen to change often enough for a race to show. */
async function expectWholeMessages(message, signOnce) {
  const allowed = [SLASH, SPACE].map((byte) =>
    toHex(openssl.sign(message.with(0, byte), secretKey)),
  );
  let previous;
  for (let changes = 0; changes < 12; ) {
    const signature = toHex(await signOnce());
    expect(signature).toBeOneOf(allowed);
    if (signature !== previous) changes++;
    previous = signature;
  }
}

describe.for([100, 30_000, 200_000])('a message of %i bytes', (length) => {
  test('is signed whole while another thread changes it', async () => {
    const message = new Uint8Array(new SharedArrayBuffer(length)).fill(SLASH);
    const worker = new Worker(FLIP_FOREVER, { eval: true, workerData: message });
    onTestFinished(() => worker.terminate());
    await once(worker, 'message');
    for (const sign of Object.values(SIGNERS))
      await expectWholeMessages(message, () => sign(message));
  });

  test('is signed whole while pending reads change its plain Buffer', async () => {
    const message = Buffer.alloc(length, SLASH);
    const file = await open(new URL(import.meta.url));
    onTestFinished(() => file.close());
    let round = 0;
    await expectWholeMessages(message, async () => {
      message[0] = round++ % 2 ? SLASH : SPACE;
      const reads = range(8).map((i) => file.read(message, 0, 1, 1 + ((i + round) % 2)));
      const signature = SIGNERS.sign(message);
      await Promise.all(reads);
      return signature;
    });
  });
});
