// A full stack can end a call at any point, in the middle of WASM code too.
import { ed25519 } from 'fast25519';
import { expect, test } from 'vitest';
import { signatureSamples } from '../support/expectations.js';
import { range } from '../support/lists.js';

const [{ secretKey, publicKey, message, signature }] = signatureSamples.ed25519;

/** Fills the stack, and tries `action` at each depth on the way back until it has room. */
function withLeastRoom(action) {
  let failures = 0;
  function descend() {
    try {
      return descend();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      failures++;
      return action();
    }
  }
  return { result: descend(), failures };
}

test.for([
  ['sign', () => ed25519.sign(message, secretKey), signature],
  ['verify', () => ed25519.verify(signature, message, publicKey), true],
])('%s is right after calls that ran out of stack', ([, action, expected]) => {
  expect(action()).toEqual(expected);
  const rounds = range(20).map(() => withLeastRoom(action));
  expect(rounds.map(({ result }) => result)).toEqual(Array(20).fill(expected));
  // The first failure of each round is the descent's own.
  expect(rounds.some(({ failures }) => failures > 1)).toBe(true);
});
