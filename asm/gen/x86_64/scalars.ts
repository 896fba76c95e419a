/** Arithmetic modulo L = 2^252 + c on x86-64. */
import { L, limbsOf } from '../curve.ts';
import type { Listing } from '../listing.ts';
import type { ScalarArithmetic } from '../machine.ts';
import { inside, WORD } from '../places.ts';
import type { Multiplier } from './arithmetic.ts';
import { chain, clear, load, loadConstant, store, WIDE, word, words } from './operands.ts';

const [C0, C1] = ['r14', 'r15'];

export function x86Scalars(listing: Listing, multiplier: Multiplier): ScalarArithmetic {
  /** Reduces x < 2^64 L, in five words, into its first four. */
  function reduceFiveWords(x: string[]): void {
    const [quotient, rest] = [x[4], x.slice(0, 4)];
    listing.comment('q = min(x / 2^252, 2^64 - 1)');
    listing.emit('mov', 'rax', quotient);
    listing.emit('shld', quotient, x[3], 4);
    listing.emit('shr', 'rax', 60);
    listing.emit('sub', quotient, 'rax');

    listing.comment('x -= q L, which leaves it between -L and L');
    listing.emit('mov', 'rax', quotient);
    listing.emit('shl', 'rax', 60);
    listing.emit('sub', x[3], 'rax');
    listing.emit('mov', 'rax', C0);
    listing.emit('mul', quotient);
    listing.emit('mov', 'rbx', 'rax');
    listing.emit('mov', 'rcx', 'rdx');
    listing.emit('mov', 'rax', C1);
    listing.emit('mul', quotient);
    chain(listing, 'add', ['rax', 'rdx'], ['rcx']);
    chain(listing, 'sub', rest, ['rbx', 'rax', 'rdx']);

    listing.comment('x += x < 0 ? L : 0');
    listing.emit('sbb', 'rax', 'rax');
    listing.emit('mov', 'rbx', 'rax');
    listing.emit('mov', 'rcx', 'rax');
    listing.emit('and', 'rax', C0);
    listing.emit('and', 'rbx', C1);
    listing.emit('and', 'rcx', 1);
    listing.emit('shl', 'rcx', 60);
    chain(listing, 'add', rest, ['rax', 'rbx', 0, 'rcx']);
  }

  return {
    reduce(out, wide) {
      loadConstant(listing, C0, limbsOf(L)[0]);
      loadConstant(listing, C1, limbsOf(L)[1]);
      let [spare, ...rest]: string[] = WIDE.slice(0, 5);
      load(listing, rest.slice(0, 3), inside(wide, 5 * WORD));
      clear(listing, rest[3]);
      for (const index of [4, 3, 2, 1, 0]) {
        listing.comment(`x = 2^64 x + word ${index}`);
        listing.emit('mov', spare, word(wide, index));
        const x = [spare, ...rest];
        reduceFiveWords(x);
        [spare, rest] = [x[4], x.slice(0, 4)];
      }
      store(listing, out, rest);
    },

    multiplyAdd(wide, a, b, c) {
      listing.comment(`${wide.name} = ${a.name} * ${b.name} + ${c.name}`);
      load(listing, WIDE.slice(0, 4), c);
      store(listing, wide, WIDE.slice(0, 4));
      multiplier.product(a, b);
      chain(listing, 'add', WIDE, words(wide));
      store(listing, wide, WIDE);
    },
  };
}
