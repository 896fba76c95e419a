/**
 * Products of half-words, for cores such as Neoverse N1. There MUL and UMULH together hold the one
 * multiplier for seven cycles, and the four UMULL that replace them hold it for four.
 *
 * The product of halves i and j starts at bit 32 (i + j). Those with i + j even fall on words, and
 * are summed in place. The others are summed apart, as `odd`, which then joins them 32 bits up.
 * Karatsuba's method on top of this saves 16 products, but its additions cost as much again.
 */
import type { Listing } from '../listing.ts';
import { inside, range, WORD } from '../places.ts';
import type { Multiplier } from './arithmetic.ts';
import { BoundedSum, type Term, WORD_MAX } from './bounded-sum.ts';
import { chain, HIGH, LOW, load, loadConstant, lowHalf, SCRATCH, WIDE } from './operands.ts';

const HALF_MAX = 2n ** 32n - 1n;
const [TEMPORARY, ...FREE] = SCRATCH.slice(WIDE.length);
const HALVES = FREE.slice(0, 8).map(lowHalf);
const OTHERS = FREE.slice(8, 15);

export function narrowMultiplier(listing: Listing): Multiplier {
  const times = (a: string, b: string): Term => ({
    max: HALF_MAX ** 2n,
    compute: (out) => listing.emit('umull', out, a, b),
  });

  const shiftedUp = (word: string): Term => ({
    max: WORD_MAX - HALF_MAX,
    compute: (out) => listing.emit('lsl', out, word, 32),
  });

  const shiftedDown = (word: string): Term => ({
    max: HALF_MAX,
    compute: (out) => listing.emit('lsr', out, word, 32),
  });

  /** A product leaves room for the high half of a word, which so needs no carry chain. */
  const timesPlusHigh = (a: string, b: string, word: string): Term => ({
    max: HALF_MAX ** 2n + HALF_MAX,
    compute(out) {
      shiftedDown(word).compute(out);
      listing.emit('umaddl', out, a, b, out);
    },
  });

  return {
    product(a, b) {
      const [lows, highs] = [0, 1].map((half) => HALVES.filter((_, i) => i % 2 === half));
      const [low, high] = OTHERS.slice(0, 2).map(lowHalf);
      // Each row finishes one word of `odd` and passes it on, so five registers hold all eight.
      const oddWords = range(8).map((i) => OTHERS[2 + (i % 5)]);
      const sum = new BoundedSum(listing, WIDE, TEMPORARY);
      const odd = new BoundedSum(listing, oddWords, TEMPORARY);
      const row = (halves: string[], factor: string): Term[] =>
        halves.map((half) => times(half, factor));

      load(listing, HALVES, a);
      for (const k of range(4)) {
        load(listing, [low, high], inside(b, WORD * k));
        odd.add(k, row(highs, low));
        sum.add(k, row(lows, low));
        odd.add(k, row(lows, high));
        if (k < 3) {
          const joining = [shiftedUp(oddWords[k]), timesPlusHigh(highs[0], high, oddWords[k])];
          sum.add(k, [...joining, ...row(highs.slice(1), high)]);
        }
      }
      // The last word of `odd` is a carry, and has no high half.
      const rest = oddWords.slice(3);
      const lastRow = highs.map((half, i) => timesPlusHigh(half, high, rest[i]));
      sum.add(4, lastRow);
      sum.add(3, rest.map(shiftedUp));
    },

    square(a) {
      const sum = new BoundedSum(listing, WIDE, TEMPORARY);
      const odd = new BoundedSum(listing, OTHERS, TEMPORARY);
      const pairs = (gap: number): Term[] =>
        HALVES.slice(gap).map((half, i) => times(HALVES[i], half));

      // The products of different halves. Short runs go first, so that carries do not go far.
      load(listing, HALVES, a);
      for (const gap of [5, 7, 3, 1]) odd.add((gap - 1) / 2, pairs(gap));
      for (const gap of [4, 6]) sum.add(gap / 2, pairs(gap));
      const twoApart = range(6).map((i) => timesPlusHigh(HALVES[i], HALVES[i + 2], OTHERS[i]));
      sum.add(1, twoApart);
      sum.add(0, [...OTHERS.map(shiftedUp), shiftedDown(OTHERS[6])]);
      sum.double();
      sum.add(0, pairs(0));
    },

    addScaled(factor) {
      const [multiple, nineteen] = FREE.map(lowHalf);
      const odd = FREE.slice(2, 6);
      loadConstant(listing, FREE[0], BigInt(factor));
      loadConstant(listing, FREE[1], 19n);
      for (const i of range(4)) shiftedDown(HIGH[i]).compute(odd[i]);
      for (const word of odd.slice(0, 3)) times(lowHalf(word), multiple).compute(word);

      // odd[3] takes in all from bit 224 up, so that bit 255 and above can be folded in first.
      shiftedDown(LOW[3]).compute(TEMPORARY);
      listing.emit('umaddl', odd[3], lowHalf(odd[3]), multiple, TEMPORARY);
      listing.emit('and', LOW[3], LOW[3], HALF_MAX);
      listing.emit('lsr', TEMPORARY, odd[3], 31);
      listing.emit('and', odd[3], odd[3], HALF_MAX >> 1n);
      times(lowHalf(TEMPORARY), nineteen).compute(TEMPORARY);

      // These are below 2^53 each, so neither chain carries out.
      for (const [i, even] of HIGH.entries()) {
        if (i > 0) shiftedDown(odd[i - 1]).compute(TEMPORARY);
        listing.emit('umaddl', even, lowHalf(even), multiple, TEMPORARY);
      }
      for (const word of odd) shiftedUp(word).compute(word);
      chain(listing, 'add', LOW, odd);
      chain(listing, 'add', LOW, HIGH);
    },
  };
}
