/** Products by MUL and one carry chain, column by column, for any x86-64 CPU. */
import type { Listing } from '../listing.ts';
import { type Place, range } from '../places.ts';
import type { Multiplier } from './arithmetic.ts';
import { chain, clear, HIGH, LOW, loadConstant, WIDE, word } from './operands.ts';

const HALVES = ['rax', 'rdx'];

export function baselineMultiplier(listing: Listing): Multiplier {
  function multiply(left: string, right: string): void {
    listing.emit('mov', 'rax', left);
    listing.emit('mul', right);
  }

  function keepHalves(low: string, high: string): void {
    listing.emit('mov', low, 'rax');
    listing.emit('mov', high, 'rdx');
  }

  /** Adds word i of a times word j of b to WIDE. */
  function addProduct(a: Place, b: Place, i: number, j: number, carryInto: string[]): void {
    multiply(word(a, i), word(b, j));
    chain(listing, 'add', [WIDE[i + j], WIDE[i + j + 1], ...carryInto], HALVES);
  }

  return {
    product(a, b) {
      multiply(word(a, 0), word(b, 0));
      keepHalves(WIDE[0], WIDE[1]);
      for (const register of WIDE.slice(2)) clear(listing, register);
      for (const column of range(7).slice(1)) {
        const rows = range(4).filter((i) => column - i >= 0 && column - i < 4);
        for (const i of rows) {
          // The first product of column 1 and the one of column 6 cannot carry.
          const carries = column < 6 && !(column === 1 && i === 0);
          addProduct(a, b, i, column - i, carries ? [WIDE[column + 2]] : []);
        }
      }
    },

    square(a) {
      // The six products of different words, into words 1 to 6.
      for (const [i, j] of [
        [0, 1],
        [0, 3],
        [2, 3],
      ]) {
        multiply(word(a, i), word(a, j));
        keepHalves(WIDE[i + j], WIDE[i + j + 1]);
      }
      multiply(word(a, 0), word(a, 2));
      keepHalves('rbx', 'rcx');
      multiply(word(a, 1), word(a, 3));
      chain(listing, 'add', WIDE.slice(2, 7), ['rbx', 'rcx', ...HALVES]);
      addProduct(a, a, 1, 2, [WIDE[5], WIDE[6]]);
      clear(listing, WIDE[7]);
      chain(listing, 'add', WIDE.slice(1), WIDE.slice(1));

      // MUL loses the carry, so each square's high half, which has room, takes it first.
      multiply(word(a, 0), 'rax');
      keepHalves(WIDE[0], 'rbx');
      for (const i of [1, 2, 3]) {
        multiply(word(a, i), 'rax');
        chain(listing, 'add', [WIDE[2 * i - 1], WIDE[2 * i], 'rdx'], ['rbx', 'rax']);
        if (i < 3) listing.emit('mov', 'rbx', 'rdx');
      }
      listing.emit('add', WIDE[7], 'rdx');
    },

    addScaled(factor) {
      // Each high half takes the carry of its low half, and then waits in place of its factor.
      for (const [i, register] of HIGH.entries()) {
        loadConstant(listing, 'rax', BigInt(factor));
        listing.emit('mul', register);
        chain(listing, 'add', [LOW[i], 'rdx'], ['rax']);
        if (i < 3) listing.emit('mov', register, 'rdx');
      }
      chain(listing, 'add', [...LOW.slice(1), 'rdx'], HIGH.slice(0, 3));
      listing.emit('mov', HIGH[0], 'rdx');
    },
  };
}
