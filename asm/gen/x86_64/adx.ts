/** Products by MULX, with their low halves on ADCX's carry chain and their high halves on ADOX's. */
import type { Listing } from '../listing.ts';
import { range } from '../places.ts';
import type { Multiplier } from './arithmetic.ts';
import { clear, HIGH, LOW, loadConstant, WIDE, word, words } from './operands.ts';

const [LOW_HALF, HIGH_HALF, ZERO] = ['rax', 'rbx', 'rcx'];

export function adxMultiplier(listing: Listing): Multiplier {
  /** sum = RDX * factors, in one word more than there are factors. */
  function firstRow(sum: readonly string[], factors: readonly string[]): void {
    listing.emit('mulx', sum[1], sum[0], factors[0]);
    for (const i of range(factors.length).slice(1)) {
      listing.emit('mulx', sum[i + 1], LOW_HALF, factors[i]);
      listing.emit(i === 1 ? 'add' : 'adc', sum[i], LOW_HALF);
    }
    listing.emit('adc', sum[factors.length], 0);
  }

  /** sum += RDX * factors. The last word of `sum` is new, and may be the first factor. */
  function addRow(sum: readonly string[], factors: readonly string[]): void {
    const last = factors.length - 1;
    clear(listing, ZERO);
    for (const [i, factor] of factors.entries()) {
      listing.emit('mulx', i === last ? sum[i + 1] : HIGH_HALF, LOW_HALF, factor);
      listing.emit('adcx', sum[i], LOW_HALF);
      listing.emit('adox', sum[i + 1], i === last ? ZERO : HIGH_HALF);
    }
    listing.emit('adc', sum[last + 1], 0);
  }

  return {
    product(a, b) {
      for (const row of range(4)) {
        listing.emit('mov', 'rdx', word(a, row));
        (row === 0 ? firstRow : addRow)(WIDE.slice(row), words(b));
      }
    },

    square(a) {
      // The six products of different words, into words 1 to 6.
      listing.emit('mov', 'rdx', word(a, 0));
      listing.emit('mulx', WIDE[2], WIDE[1], word(a, 1));
      listing.emit('mulx', WIDE[4], WIDE[3], word(a, 3));
      listing.emit('mulx', HIGH_HALF, LOW_HALF, word(a, 2));
      clear(listing, ZERO);
      listing.emit('adcx', WIDE[2], LOW_HALF);
      listing.emit('adcx', WIDE[3], HIGH_HALF);
      listing.emit('mov', 'rdx', word(a, 2));
      listing.emit('mulx', WIDE[6], WIDE[5], word(a, 3));
      listing.emit('mulx', HIGH_HALF, LOW_HALF, word(a, 1));
      listing.emit('adox', WIDE[3], LOW_HALF);
      listing.emit('adcx', WIDE[4], HIGH_HALF);
      listing.emit('mov', 'rdx', word(a, 1));
      listing.emit('mulx', HIGH_HALF, LOW_HALF, word(a, 3));
      listing.emit('adox', WIDE[4], LOW_HALF);
      listing.emit('adcx', WIDE[5], HIGH_HALF);
      listing.emit('adox', WIDE[5], ZERO);
      listing.emit('adcx', WIDE[6], ZERO);
      listing.emit('adox', WIDE[6], ZERO);

      // One chain doubles them, and the other adds the squares.
      clear(listing, WIDE[7]);
      for (const i of range(4)) {
        listing.emit('mov', 'rdx', word(a, i));
        listing.emit('mulx', HIGH_HALF, i === 0 ? WIDE[0] : LOW_HALF, 'rdx');
        for (const [k, half] of [LOW_HALF, HIGH_HALF].entries()) {
          if (2 * i + k === 0) continue;
          listing.emit('adcx', WIDE[2 * i + k], WIDE[2 * i + k]);
          listing.emit('adox', WIDE[2 * i + k], half);
        }
      }
    },

    addScaled(factor) {
      loadConstant(listing, 'rdx', BigInt(factor));
      addRow([...LOW, HIGH[0]], HIGH);
    },
  };
}
