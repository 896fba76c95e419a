/** A sum in registers, whose carry chains stop where the words' bounds show that they can. */
import type { Listing } from '../listing.ts';
import { ZERO } from './operands.ts';

export const WORD_MAX = 2n ** 64n - 1n;

/** A word to be added. */
export interface Term {
  max: bigint;
  /** Computes it into the register, and leaves the flags alone. */
  compute(register: string): void;
}

export class BoundedSum {
  readonly #listing: Listing;
  readonly #registers: readonly string[];
  readonly #temporary: string;
  /** Unset for a word that is zero so far, and whose register has not been written. */
  readonly #bounds: (bigint | undefined)[] = [];

  /** Starts at zero. The caller knows that the whole sum fits the registers. */
  constructor(listing: Listing, registers: readonly string[], temporary: string) {
    this.#listing = listing;
    this.#registers = registers;
    this.#temporary = temporary;
  }

  /** Adds terms to consecutive words, the first to word `start`. */
  add(start: number, terms: Term[]): void {
    let carry = false;
    for (let index = start; carry || index < start + terms.length; index++) {
      carry = this.#addToWord(index, terms[index - start], carry);
    }
  }

  double(): void {
    let carry = false;
    for (const [index, register] of this.#registers.entries()) {
      carry = this.#combine(index, register, register, 2n * (this.#bounds[index] ?? 0n), carry);
    }
  }

  #addToWord(index: number, term: Term | undefined, carry: boolean): boolean {
    const [register, before] = [this.#registers[index], this.#bounds[index]];
    const isNew = before === undefined;
    const operand = term === undefined ? ZERO : isNew ? register : this.#temporary;
    const max = (before ?? 0n) + (term?.max ?? 0n);
    term?.compute(operand);
    if (isNew && !carry) {
      this.#bounds[index] = max;
      return false;
    }
    return this.#combine(index, isNew ? ZERO : register, operand, max, carry);
  }

  /** word = a + b + carry, where a + b <= max. Returns whether that may carry. */
  #combine(index: number, a: string, b: string, max: bigint, carry: boolean): boolean {
    const total = max + (carry ? 1n : 0n);
    const carries = total > WORD_MAX && index < this.#registers.length - 1;
    const mnemonic = (carry ? 'adc' : 'add') + (carries ? 's' : '');
    this.#listing.emit(mnemonic, this.#registers[index], a, b);
    this.#bounds[index] = total > WORD_MAX ? WORD_MAX : total;
    return carries;
  }
}
