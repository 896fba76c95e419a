/** Arithmetic modulo p on x86-64, over a microarchitecture's multiplier. */
import type { Listing } from '../listing.ts';
import type { Arithmetic } from '../machine.ts';
import type { Place } from '../places.ts';
import { chain, clear, HIGH, LOW, load, store, words } from './operands.ts';

/** What differs between the x86-64 back ends. */
export interface Multiplier {
  /** WIDE = a * b. */
  product(a: Place, b: Place): void;
  /** WIDE = a^2. */
  square(a: Place): void;
  /** LOW, with HIGH[0] above it, = LOW + factor * HIGH. */
  addScaled(factor: number): void;
}

export function x86Arithmetic(listing: Listing, multiplier: Multiplier): Arithmetic {
  const top = HIGH[0];

  /** Folds bit 255 and all above it back in, as 2^255 = 19. */
  function foldTop(): void {
    listing.emit('btr', LOW[3], 63);
    listing.emit('adc', top, top);
    listing.emit('imul', top, top, 19);
    chain(listing, 'add', LOW, [top]);
  }

  function finish(out: Place, factor: number): void {
    multiplier.addScaled(factor);
    foldTop();
    store(listing, out, LOW);
  }

  const linear =
    (operation: 'add' | 'sub'): Arithmetic['add'] =>
    (out, a, b, folds) => {
      // Clearing RAX first spares SBB a wait for its old value.
      clear(listing, 'rax');
      load(listing, LOW, a);
      chain(listing, operation, LOW, words(b));
      // After a second carry the low word is within 38 of wrapping, so it absorbs the fold.
      for (const registers of [LOW, [LOW[0]]].slice(0, folds)) {
        listing.emit('sbb', 'rax', 'rax');
        listing.emit('and', 'rax', 38);
        chain(listing, operation, registers, ['rax']);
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
      clear(listing, top);
      foldTop();
      // Now a < 2 p, and a >= p exactly if a + 19 reaches bit 255.
      for (const [i, register] of HIGH.entries()) listing.emit('mov', register, LOW[i]);
      chain(listing, 'add', HIGH, [19]);
      listing.emit('btr', HIGH[3], 63);
      for (const [i, register] of LOW.entries()) listing.emit('cmovc', register, HIGH[i]);
      store(listing, out, LOW);
    },
  };
}
