/** Operations on the bits of numbers, for every x86-64 back end. */
import { COMB, limbsOf } from '../curve.ts';
import { ENTRY_SIZE } from '../formulas.ts';
import type { Listing } from '../listing.ts';
import type { Bits } from '../machine.ts';
import { inside, type Place, range } from '../places.ts';
import { chain, immediate, LOW, load, store, WIDE, word, words } from './operands.ts';

const ALL = 2n ** 256n - 1n;
const ENTRY_REGISTERS = [...WIDE, 'rax', 'rbx', 'rcx', 'rdx'];

/** Shifts the lowest window out of `scalar`. Leaves its column in RAX, and stores its sign. */
export function takeWindow(listing: Listing, negative: Place, scalar: Place): void {
  listing.comment(`w = the next window of ${scalar.name}; column = w < 16 ? 15 - w : w - 16`);
  load(listing, LOW, scalar);
  listing.emit('mov', 'rax', LOW[0]);
  for (const i of range(3)) listing.emit('shrd', LOW[i], LOW[i + 1], COMB.bits);
  listing.emit('shr', LOW[3], COMB.bits);
  store(listing, scalar, LOW);
  listing.emit('and', 'rax', 2 * COMB.columns - 1);
  listing.emit('sub', 'rax', COMB.columns);
  listing.emit('sbb', LOW[0], LOW[0]);
  listing.emit('xor', 'rax', LOW[0]);
  listing.emit('mov', word(negative), LOW[0]);
}

export function x86Bits(listing: Listing): Bits {
  return {
    constant(out, value) {
      for (const [i, limb] of limbsOf(value).entries()) {
        listing.emit('mov', word(out, i), immediate(listing, limb, 'rax'));
      }
    },

    copy(out, a, keep = ALL, set = 0n) {
      load(listing, LOW, a);
      for (const [i, register] of LOW.entries()) {
        const [kept, added] = [limbsOf(keep)[i], limbsOf(set)[i]];
        if (kept !== limbsOf(ALL)[i])
          listing.emit('and', register, immediate(listing, kept, 'rax'));
        if (added !== 0n) listing.emit('or', register, immediate(listing, added, 'rax'));
      }
      store(listing, out, LOW);
    },

    select(out, ifZero, ifSet, mask) {
      load(listing, LOW, ifZero);
      listing.emit('cmp', word(mask), 0);
      // CMOV reads its operand whatever the condition.
      for (const [i, register] of LOW.entries()) listing.emit('cmovnz', register, word(ifSet, i));
      store(listing, out, LOW);
    },

    orWords(out, numbers) {
      listing.comment(`${out.name} = ${numbers.map(({ name }) => name).join(' | ')}, as one word`);
      const operands = numbers.flatMap((number) => words(number));
      for (const [i, operand] of operands.entries()) listing.emit(i ? 'or' : 'mov', 'rax', operand);
      listing.emit('mov', word(out), 'rax');
    },

    orSignBit(out, a) {
      listing.emit('mov', 'rax', word(a));
      listing.emit('shl', 'rax', 63);
      listing.emit('or', 'rax', word(out, 3));
      listing.emit('mov', word(out, 3), 'rax');
    },

    shiftOutChange(out, scalar) {
      listing.comment(`${out.name} = whether the next bit of ${scalar.name} differs from the last`);
      load(listing, LOW, scalar);
      listing.emit('mov', 'rax', LOW[3]);
      chain(listing, 'add', LOW, LOW);
      store(listing, scalar, LOW);
      listing.emit('xor', 'rax', LOW[3]);
      listing.emit('sar', 'rax', 63);
      listing.emit('mov', word(out), 'rax');
    },

    scanRow(entry, negative, row, scalar) {
      takeWindow(listing, negative, scalar);
      listing.comment(`${entry.name} = row[column]. The column waits in its first word.`);
      listing.emit('mov', word(entry), 'rax');
      load(listing, ENTRY_REGISTERS, row);
      for (const column of range(COMB.columns).slice(1)) {
        listing.emit('cmp', word(entry), column);
        for (const [i, register] of ENTRY_REGISTERS.entries()) {
          listing.emit('cmovz', register, word(inside(row, column * ENTRY_SIZE), i));
        }
      }
      store(listing, entry, ENTRY_REGISTERS);
    },
  };
}
