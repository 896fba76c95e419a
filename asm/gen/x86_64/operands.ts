/** Registers and addresses in Intel syntax, and the runs of instructions that all files need. */
import type { Listing } from '../listing.ts';
import { type Place, WORD } from '../places.ts';

export const LOW = ['r8', 'r9', 'r10', 'r11'] as const;
export const HIGH = ['r12', 'r13', 'r14', 'r15'] as const;
/** Where a product of eight words is built. */
export const WIDE = [...LOW, ...HIGH] as const;

export function address({ base, offset }: Place, bytes = 0): string {
  const total = offset + bytes;
  return total === 0 ? `[${base}]` : `[${base} ${total < 0 ? '-' : '+'} ${Math.abs(total)}]`;
}

export function word(place: Place, index = 0): string {
  return `qword ptr ${address(place, WORD * index)}`;
}

export function words(place: Place, count = 4): string[] {
  return Array.from({ length: count }, (_, i) => word(place, i));
}

const lowHalf = (register: string): string =>
  /\d/.test(register) ? `${register}d` : register.replace('r', 'e');

/** Also clears CF and OF. */
export function clear(listing: Listing, register: string): void {
  listing.emit('xor', lowHalf(register), lowHalf(register));
}

/** Leaves the flags alone. */
export function loadConstant(listing: Listing, register: string, value: bigint): void {
  const signed = BigInt.asIntN(64, value);
  if (signed >= 0n && signed < 2n ** 32n) listing.emit('mov', lowHalf(register), signed);
  else if (fitsImmediate(signed)) listing.emit('mov', register, signed);
  else listing.emit('movabs', register, BigInt.asUintN(64, value));
}

function fitsImmediate(value: bigint): boolean {
  return BigInt.asIntN(32, value) === BigInt.asIntN(64, value);
}

/** A word as an operand: itself if it fits an instruction, else `register`, loaded with it. */
export function immediate(listing: Listing, value: bigint, register: string): string | bigint {
  if (fitsImmediate(value)) return BigInt.asIntN(64, value);
  loadConstant(listing, register, value);
  return register;
}

export function load(listing: Listing, registers: readonly string[], place: Place): void {
  for (const [i, register] of registers.entries()) listing.emit('mov', register, word(place, i));
}

export function store(listing: Listing, place: Place, registers: readonly string[]): void {
  for (const [i, register] of registers.entries()) listing.emit('mov', word(place, i), register);
}

/** registers += operands or -= operands, along one carry chain. Missing operands are zero. */
export function chain(
  listing: Listing,
  operation: 'add' | 'sub',
  registers: readonly string[],
  operands: readonly (string | number)[],
): void {
  const withCarry = operation === 'add' ? 'adc' : 'sbb';
  for (const [i, register] of registers.entries()) {
    listing.emit(i === 0 ? operation : withCarry, register, operands[i] ?? 0);
  }
}
