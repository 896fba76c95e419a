/** Registers and addresses, and the runs of instructions that all files need. */
import { limbsOf } from '../curve.ts';
import type { Listing } from '../listing.ts';
import { type Place, range, WORD } from '../places.ts';

export const ZERO = 'xzr';

/**
 * What an operation may change, the callee-saved registers last. Left out are the held x0 to x2,
 * the platform's x18, the frame pointer and the link register.
 */
export const SCRATCH = range(29)
  .filter((number) => number > 2 && number !== 18)
  .map((number) => `x${number}`);

export const LOW = SCRATCH.slice(0, 4);
export const HIGH = SCRATCH.slice(4, 8);
/** Where a product of eight words is built. */
export const WIDE = [...LOW, ...HIGH];
/** The other registers that need no saving. */
export const SPARE = SCRATCH.slice(8, 15);

export const lowHalf = (register: string): string => register.replace('x', 'w');

export function address({ base, offset }: Place, bytes = 0): string {
  return offset + bytes === 0 ? `[${base}]` : `[${base}, ${offset + bytes}]`;
}

export function word(place: Place, index = 0): string {
  return address(place, WORD * index);
}

export function loadAddress(listing: Listing, register: string, { base, offset }: Place): void {
  listing.emit('add', register, base, offset);
}

/** Leaves the flags alone. */
export function loadConstant(listing: Listing, register: string, value: bigint): void {
  const [first, ...others] = limbsOf(value, 4, 16);
  listing.emit('movz', register, first);
  for (const [i, part] of others.entries()) {
    if (part !== 0n) listing.emit('movk', register, part, `lsl ${16 * (i + 1)}`);
  }
}

const SIZES: Record<string, number> = { w: 4, x: 8, d: 8, q: 16 };

/** Moves registers of one size to or from consecutive memory, in pairs where those reach. */
function transfer(
  listing: Listing,
  direction: 'ld' | 'st',
  registers: readonly string[],
  place: Place,
): void {
  for (let i = 0; i < registers.length; ) {
    const size = SIZES[registers[i][0]];
    const isPair = i + 1 < registers.length && place.offset / size + i < 64;
    const moved = registers.slice(i, i + (isPair ? 2 : 1));
    listing.emit(direction + (isPair ? 'p' : 'r'), ...moved, address(place, size * i));
    i += moved.length;
  }
}

export function load(listing: Listing, registers: readonly string[], place: Place): void {
  transfer(listing, 'ld', registers, place);
}

export function store(listing: Listing, place: Place, registers: readonly string[]): void {
  transfer(listing, 'st', registers, place);
}

/**
 * registers += operands or -= operands, along one carry chain. Missing operands are zero. Only an
 * `open` chain leaves its last carry in the flags.
 */
export function chain(
  listing: Listing,
  operation: 'add' | 'sub',
  registers: readonly string[],
  operands: readonly string[],
  end: 'open' | 'closed' = 'closed',
): void {
  const withCarry = operation === 'add' ? 'adc' : 'sbc';
  for (const [i, register] of registers.entries()) {
    const flags = end === 'open' || i < registers.length - 1 ? 's' : '';
    const mnemonic = (i === 0 ? operation : withCarry) + flags;
    listing.emit(mnemonic, register, register, operands[i] ?? ZERO);
  }
}
