// Values of k that no hash would give, and that strain the search for half-size scalars.
import { range } from '../support/lists.js';
import { L } from '../support/model/field.js';

/** The number next to 8L times the continued fraction [0; first, quotient, quotient, ...]. */
function withQuotients(first, quotient) {
  let [top, bottom] = [1n, quotient];
  while (bottom < L) [top, bottom] = [bottom, quotient * bottom + top];
  return (8n * L * bottom) / (first * bottom + top);
}

export const HARD_CHALLENGES = [
  ...[0n, 1n, 2n, 8n, L - 1n, L - 2n, L - 8n],
  ...[64n, 127n, 128n, 129n, 192n, 252n].flatMap((bit) => [2n ** bit - 1n, 2n ** bit]),
  // Next to 8L / n: a very short pair exists, but for even n its multiplier is even.
  ...[9n, 10n, 16n, 24n, 2n ** 32n, 2n ** 64n, 2n ** 64n + 1n, 2n ** 100n, 2n ** 127n].flatMap(
    (n) => range(2).map((up) => (8n * L) / n + BigInt(up)),
  ),
  // The longest run of Euclid's steps, and quotients at the limits of a machine word.
  ...[1n, 2n, 2n ** 15n, 2n ** 30n - 1n, 2n ** 31n, 2n ** 62n].map((q) => withQuotients(8n, q)),
];
