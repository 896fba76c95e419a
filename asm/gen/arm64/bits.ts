/** Operations on the bits of numbers, for both Arm64 back ends. */
import { COMB, limbsOf } from '../curve.ts';
import { ENTRY_SIZE } from '../formulas.ts';
import type { Listing } from '../listing.ts';
import type { Bits } from '../machine.ts';
import { inside, type Place, range } from '../places.ts';
import {
  chain,
  HIGH,
  LOW,
  load,
  loadAddress,
  loadConstant,
  SPARE,
  store,
  word,
  ZERO,
} from './operands.ts';

const ALL = 2n ** 256n - 1n;
const [T0, T1] = SPARE;

/** Shifts the lowest window out of `scalar`, and stores its sign. */
function takeWindow(listing: Listing, column: string, negative: Place, scalar: Place): void {
  listing.comment(`w = the next window of ${scalar.name}; column = w < 16 ? 15 - w : w - 16`);
  load(listing, LOW, scalar);
  listing.emit('and', column, LOW[0], 2 * COMB.columns - 1);
  for (const i of range(3)) listing.emit('extr', LOW[i], LOW[i + 1], LOW[i], COMB.bits);
  listing.emit('lsr', LOW[3], LOW[3], COMB.bits);
  store(listing, scalar, LOW);
  listing.emit('sub', column, column, COMB.columns);
  listing.emit('asr', T1, column, 63);
  listing.emit('eor', column, column, T1);
  listing.emit('str', T1, word(negative));
}

/** entry = row[column]. NEON loads and selects twice as much at a time, beside the multiplier. */
function scanColumns(listing: Listing, entry: Place, row: Place, column: string): void {
  const kept = range(ENTRY_SIZE / 16);
  const candidate = kept.map((number) => 16 + number);
  const [distance, one, mask] = ['v24', 'v25', 'v26'];
  const whole = (numbers: number[]): string[] => numbers.map((number) => `q${number}`);
  // A pair of loads reaches only 1 KiB from its base.
  const middle = COMB.columns / 2;
  const secondHalf: Place = { name: row.name, base: T1, offset: 0 };

  listing.comment(`${entry.name} = row[column]`);
  listing.emit('dup', `${distance}.2d`, column);
  loadConstant(listing, T1, 1n);
  listing.emit('dup', `${one}.2d`, T1);
  loadAddress(listing, secondHalf.base, inside(row, middle * ENTRY_SIZE));
  load(listing, whole(kept), row);
  for (const index of range(COMB.columns).slice(1)) {
    listing.emit('sub', `${distance}.2d`, `${distance}.2d`, `${one}.2d`);
    listing.emit('cmeq', `${mask}.2d`, `${distance}.2d`, 0);
    const half = index < middle ? row : secondHalf;
    load(listing, whole(candidate), inside(half, (index % middle) * ENTRY_SIZE));
    for (const i of kept) listing.emit('bit', `v${i}.16b`, `v${candidate[i]}.16b`, `${mask}.16b`);
  }
  store(listing, entry, whole(kept));
}

export function arm64Bits(listing: Listing): Bits {
  return {
    constant(out, value) {
      const limbs = limbsOf(value);
      const registers = limbs.map((limb, i) => (limb === 0n ? ZERO : LOW[i]));
      for (const [i, limb] of limbs.entries()) if (limb !== 0n) loadConstant(listing, LOW[i], limb);
      store(listing, out, registers);
    },

    copy(out, a, keep = ALL, set = 0n) {
      load(listing, LOW, a);
      for (const [i, register] of LOW.entries()) {
        const [kept, added] = [limbsOf(keep)[i], limbsOf(set)[i]];
        if (kept !== limbsOf(ALL)[i]) listing.emit('and', register, register, kept);
        if (added !== 0n) listing.emit('orr', register, register, added);
      }
      store(listing, out, LOW);
    },

    select(out, ifZero, ifSet, mask) {
      listing.emit('ldr', T0, word(mask));
      load(listing, LOW, ifZero);
      load(listing, HIGH, ifSet);
      listing.emit('cmp', T0, 0);
      for (const i of range(4)) listing.emit('csel', LOW[i], HIGH[i], LOW[i], 'ne');
      store(listing, out, LOW);
    },

    orWords(out, numbers) {
      listing.comment(`${out.name} = ${numbers.map(({ name }) => name).join(' | ')}, as one word`);
      loadConstant(listing, T0, 0n);
      for (const number of numbers) {
        load(listing, LOW, number);
        for (const register of LOW) listing.emit('orr', T0, T0, register);
      }
      listing.emit('str', T0, word(out));
    },

    orSignBit(out, a) {
      listing.emit('ldr', T0, word(a));
      listing.emit('ldr', T1, word(out, 3));
      listing.emit('orr', T1, T1, T0, 'lsl 63');
      listing.emit('str', T1, word(out, 3));
    },

    shiftOutChange(out, scalar) {
      listing.comment(`${out.name} = whether the next bit of ${scalar.name} differs from the last`);
      load(listing, LOW, scalar);
      listing.emit('eor', T0, LOW[3], LOW[3], 'lsl 1');
      listing.emit('asr', T0, T0, 63);
      listing.emit('str', T0, word(out));
      chain(listing, 'add', LOW, LOW);
      store(listing, scalar, LOW);
    },

    scanRow(entry, negative, row, scalar) {
      takeWindow(listing, T0, negative, scalar);
      scanColumns(listing, entry, row, T0);
    },
  };
}
