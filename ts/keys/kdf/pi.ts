// Blowfish starts from the first 4,168 bytes of π's fraction. Computing them takes milliseconds,
// and is shorter and easier to check than a table.

/** Terms `from` to `to` of arctan(1/x)'s series, split in halves so that the factors stay even. */
function sumTerms(xSquared: bigint, from: number, to: number): [bigint, bigint, bigint] {
  if (to - from === 1) {
    // Term k is term k - 1 times this ratio.
    const numerator = BigInt(1 - 2 * from);
    return [numerator, BigInt(2 * from + 1) * xSquared, numerator];
  }
  const middle = (from + to) >> 1;
  const [leftRatio, leftDenominator, leftSum] = sumTerms(xSquared, from, middle);
  const [rightRatio, rightDenominator, rightSum] = sumTerms(xSquared, middle, to);
  return [
    leftRatio * rightRatio,
    leftDenominator * rightDenominator,
    leftSum * rightDenominator + leftRatio * rightSum,
  ];
}

/** arctan(1/x) times 2^bits. */
function arctanOfInverse(x: number, bits: number): bigint {
  const terms = Math.ceil(bits / Math.log2(x * x)) + 1;
  const [, denominator, sum] = sumTerms(BigInt(x * x), 1, terms);
  return ((denominator + sum) << BigInt(bits)) / (denominator * BigInt(x));
}

/** The first `count` words after the binary point, by Machin's formula. */
export function wordsOfPi(count: number): Int32Array {
  const GUARD_WORDS = 2;
  const bits = 32 * (count + GUARD_WORDS);
  const pi = 16n * arctanOfInverse(5, bits) - 4n * arctanOfInverse(239, bits);
  const fraction = pi.toString(16).slice(1);
  return Int32Array.from({ length: count }, (_, i) =>
    Number.parseInt(fraction.slice(8 * i, 8 * i + 8), 16),
  );
}
