/** Schoolbook products of whole words, for cores that start a MUL or a UMULH every cycle. */
import type { Listing } from '../listing.ts';
import { inside, range, WORD } from '../places.ts';
import { BELOW_TOP_BIT, type Multiplier } from './arithmetic.ts';
import { chain, HIGH, LOW, load, loadConstant, SPARE, WIDE, ZERO } from './operands.ts';

const FACTORS = SPARE.slice(0, 4);
const [T0, T1, T2] = SPARE.slice(4);

export function wideMultiplier(listing: Listing): Multiplier {
  /** sum += one half of each product of `factor` with `others`. The carry stays in the flags. */
  function addHalves(half: 'mul' | 'umulh', sum: string[], factor: string, others: string[]): void {
    for (const [i, other] of others.entries()) {
      listing.emit(half, T0, factor, other);
      listing.emit(i === 0 ? 'adds' : 'adcs', sum[i], sum[i], T0);
    }
  }

  function multiply([low, high]: string[], a: string, b: string): void {
    listing.emit('mul', low, a, b);
    listing.emit('umulh', high, a, b);
  }

  return {
    product(a, b) {
      load(listing, FACTORS, b);
      for (const row of range(4)) {
        const [sum, factor] = [WIDE.slice(row), [T1, T2][row % 2]];
        const top = sum[4];
        if (row % 2 === 0) load(listing, [T1, T2], inside(a, WORD * row));
        if (row === 0) {
          for (const i of range(4)) listing.emit('mul', sum[i], factor, FACTORS[i]);
        } else {
          addHalves('mul', sum, factor, FACTORS);
        }
        listing.emit('umulh', top, factor, FACTORS[3]);
        if (row > 0) listing.emit('adc', top, top, ZERO);
        addHalves('umulh', sum.slice(1), factor, FACTORS.slice(0, 3));
        listing.emit('adc', top, top, ZERO);
      }
    },

    square(a) {
      const [a0, a1, a2, a3] = FACTORS;
      load(listing, FACTORS, a);
      // The six products of different words, into words 1 to 6.
      multiply(WIDE.slice(2), a0, a2);
      multiply(WIDE.slice(4), a1, a3);
      multiply([T0, T1], a1, a2);
      chain(listing, 'add', WIDE.slice(3, 6), [T0, T1]);
      const outer = [WIDE[0], T0, T1, T2];
      multiply([WIDE[1], outer[0]], a0, a1);
      multiply(outer.slice(1), a0, a3);
      multiply([outer[3], WIDE[6]], a2, a3);
      chain(listing, 'add', WIDE.slice(2, 7), outer);

      // Twice those, plus the squares.
      chain(listing, 'add', WIDE.slice(1, 7), WIDE.slice(1, 7), 'open');
      listing.emit('adc', WIDE[7], ZERO, ZERO);
      listing.emit('mul', WIDE[0], a0, a0);
      for (const i of range(8).slice(1)) {
        listing.emit(i % 2 === 0 ? 'mul' : 'umulh', T0, FACTORS[i >> 1], FACTORS[i >> 1]);
        listing.emit(i === 1 ? 'adds' : i < 7 ? 'adcs' : 'adc', WIDE[i], WIDE[i], T0);
      }
    },

    addScaled(factor) {
      const [top, multiple] = [HIGH[3], T1];
      loadConstant(listing, multiple, BigInt(factor));
      addHalves('mul', LOW, multiple, HIGH);
      for (const high of HIGH) listing.emit('umulh', high, high, multiple);
      listing.emit('adc', top, top, ZERO);
      // Bit 255 and all above it are folded in before the high halves, which are below 2^20 each
      // and cannot carry out. That saves a third chain.
      listing.emit('cmn', LOW[3], LOW[3]);
      listing.emit('adc', top, top, top);
      listing.emit('and', LOW[3], LOW[3], BELOW_TOP_BIT);
      loadConstant(listing, multiple, 19n);
      listing.emit('mul', top, top, multiple);
      chain(listing, 'add', LOW, [top, ...HIGH.slice(0, 3)]);
    },
  };
}
