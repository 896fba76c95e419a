/** Arithmetic modulo p on Arm64, over a microarchitecture's multiplier. */
import type { Listing } from '../listing.ts';
import type { Arithmetic } from '../machine.ts';
import type { Place } from '../places.ts';
import { chain, HIGH, LOW, load, loadConstant, SPARE, store, ZERO } from './operands.ts';

/** What differs between the Arm64 back ends. */
export interface Multiplier {
  /** WIDE = a * b. */
  product(a: Place, b: Place): void;
  /** WIDE = a^2. */
  square(a: Place): void;
  /** LOW = LOW + factor * HIGH modulo p, at most PRODUCT_MAX, for a factor below 2^20. */
  addScaled(factor: number): void;
}

export const BELOW_TOP_BIT = 2n ** 63n - 1n;
const [T0, T1] = SPARE;

export function arm64Arithmetic(listing: Listing, multiplier: Multiplier): Arithmetic {
  function finish(out: Place, factor: number): void {
    multiplier.addScaled(factor);
    store(listing, out, LOW);
  }

  const linear =
    (operation: 'add' | 'sub'): Arithmetic['add'] =>
    (out, a, b, folds) => {
      load(listing, LOW, a);
      load(listing, HIGH, b);
      loadConstant(listing, T0, 38n);
      chain(listing, operation, LOW, HIGH, 'open');
      // After a second carry the low word is within 38 of wrapping, so it absorbs the fold.
      for (const [i, registers] of [LOW, [LOW[0]]].slice(0, folds).entries()) {
        listing.emit('csel', T1, T0, ZERO, operation === 'add' ? 'cs' : 'cc');
        chain(listing, operation, registers, [T1], i + 1 < folds ? 'open' : 'closed');
      }
      store(listing, out, LOW);
    };

  return {
    add: linear('add'),
    sub: linear('sub'),

    mul(out, a, b) {
      multiplier.product(a, b);
      finish(out, 38);
    },

    square(out, a) {
      multiplier.square(a);
      finish(out, 38);
    },

    addMultiple(out, a, factor, b) {
      load(listing, LOW, a);
      load(listing, HIGH, b);
      finish(out, factor);
    },

    canonical(out, a) {
      load(listing, LOW, a);
      loadConstant(listing, T0, 19n);
      listing.emit('tst', LOW[3], BELOW_TOP_BIT + 1n);
      listing.emit('csel', T1, T0, ZERO, 'ne');
      listing.emit('and', LOW[3], LOW[3], BELOW_TOP_BIT);
      chain(listing, 'add', LOW, [T1]);
      // Now a < 2 p, and a >= p exactly if a + 19 reaches bit 255.
      for (const [i, mnemonic] of ['adds', 'adcs', 'adcs', 'adc'].entries()) {
        listing.emit(mnemonic, HIGH[i], LOW[i], i === 0 ? T0 : ZERO);
      }
      listing.emit('tst', HIGH[3], BELOW_TOP_BIT + 1n);
      listing.emit('and', HIGH[3], HIGH[3], BELOW_TOP_BIT);
      for (const [i, low] of LOW.entries()) listing.emit('csel', low, HIGH[i], low, 'ne');
      store(listing, out, LOW);
    },
  };
}
