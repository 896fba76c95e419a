// Declares the tests for one copy of the RFCs' examples.
import { ed25519, ed25519ctx, ed25519ph, x25519 } from 'fast25519';
import { expect, test } from 'vitest';
import {
  answerExchange,
  answerIteration,
  answerMultiplication,
  answerSignatureVector,
} from './vectors/check.js';

const SCHEMES = { ed25519, ed25519ctx, ed25519ph };

export function testRfc7748({ single, iterated, exchange }) {
  test('RFC 7748: scalar multiplications', () => {
    expect(single).toHaveLength(2);
    expect(single.map((vector) => answerMultiplication(x25519, vector))).toEqual(single);
  });

  test.for([1, 1000])('RFC 7748: iteration to step %i', (steps) => {
    expect(answerIteration(x25519, iterated, steps)).toBe(iterated.after[steps]);
  });

  test('RFC 7748: key exchange', () => {
    expect(answerExchange(x25519, exchange)).toEqual(exchange);
  });
}

export function testSignatures(title, scheme, vectors, count) {
  test(title, () => {
    expect(vectors).toHaveLength(count);
    for (const vector of vectors) {
      const answer = answerSignatureVector(SCHEMES[scheme], vector);
      expect(answer).toEqual({ ...vector, verified: [true, true] });
    }
  });
}

export function testRfc8032(vectors) {
  for (const [scheme, count] of Object.entries({ ed25519: 5, ed25519ctx: 4, ed25519ph: 1 })) {
    testSignatures(`RFC 8032: ${scheme}`, scheme, vectors[scheme], count);
  }
}
