// The hash and whole signatures, so that a probe alone vouches for an emulated CPU.
import { describe, test } from 'vitest';
import { concat } from '../support/bytes.js';
import { signatureSamples } from '../support/cases/samples.js';
import { range } from '../support/lists.js';
import { sha512 } from '../support/model/sha512.js';
import { seededRandom } from '../support/random.js';
import { expectOutputs } from './probe/expect-outputs.js';
import { PROBES } from './probe/probes.js';

const random = seededRandom('hashing');
const MESSAGES = [
  ...[...range(260), ...range(20).map((blocks) => 128 * blocks), 15_000].map(random.bytes),
  ...[0x00, 0x80, 0xff].map((byte) => new Uint8Array(1024).fill(byte)),
];
const SAMPLES = signatureSamples('ed25519', 16);

describe.for(PROBES)('$name', (probe) => {
  test('sha512', () => {
    const inputs = MESSAGES.map((message) => [message, message.length]);
    const expected = MESSAGES.map((message) => sha512(message));
    expectOutputs(probe, 'sha512', inputs, expected);
  });

  test('sign', () => {
    const inputs = SAMPLES.map(({ secretKey, message }) => [secretKey, message, message.length]);
    const expected = SAMPLES.map(({ signature, publicKey }) => concat(signature, publicKey));
    expectOutputs(probe, 'sign', inputs, expected);
  });
});
