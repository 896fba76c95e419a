/** What native/backend/lanes.h declares: four public elements at once, for square roots. */
import { LIMBS, limbsUpTo, requireWithin } from '../../limbs.ts';
import type { Body } from '../../machine.ts';
import { inside, NUMBER, type Place } from '../../places.ts';
import type { X86Machine } from '../machine.ts';
import { type Operand, Products } from './products.ts';
import { loadLanes, storeLanes } from './transpose.ts';
import {
  ELEMENTS,
  factorsAt,
  LANES,
  makeFactors,
  reserveElements,
  VECTOR,
  vector,
  vectorEmitter,
  ymm,
} from './vectors.ts';

/** Every element that these routines pass on has the limbs of a number below 2^256. */
const ANY = limbsUpTo(2n ** 256n - 1n);
const anyElements = (place: Place): Operand => ({ place, bounds: ANY });
const numbersAt = (place: Place): Place[] => LANES.map((lane) => inside(place, lane * NUMBER));

export function rootRoutines({ control, listing }: X86Machine): void {
  const emit = vectorEmitter(listing);

  function routine<Parameter extends string>(
    name: string,
    parameters: Parameter[],
    contract: string,
    body: Body<Parameter>,
  ): void {
    control.vectorRoutine({ name, parameters, contract, exported: true }, (frame, places) => {
      body(frame, places);
      emit('vzeroupper');
    });
  }

  function copy(out: Place, a: Place): void {
    for (const k of LIMBS) {
      emit('vmovdqu', ymm(0), vector(a, k));
      emit('vmovdqu', vector(out, k), ymm(0));
    }
  }

  routine('lanes_load', ['out', 'a'], 'Puts four numbers into lanes.', (frame, { out, a }) => {
    loadLanes(emit, factorsAt(makeFactors(listing, frame)), out, numbersAt(a));
  });

  routine('lanes_store', ['out', 'a'], 'Takes four numbers out of lanes.', (_, { out, a }) => {
    storeLanes(emit, numbersAt(out), a);
  });

  routine('lanes_mul', ['out', 'a', 'b'], 'out = a * b in each lane.', (frame, { out, a, b }) => {
    const products = new Products(emit, factorsAt(makeFactors(listing, frame)));
    const { product } = reserveElements(frame, ['product']);
    const bounds = products.multiply(anyElements(a), anyElements(b), products.storeTo(product));
    requireWithin('a product', bounds, ANY);
    copy(out, product);
  });

  routine(
    'lanes_square',
    ['out', 'a', 'times'],
    "Squares each lane of two groups, at least once. One fills the wait for the other's carries.",
    (frame, parameters) => {
      const products = new Products(emit, factorsAt(makeFactors(listing, frame)));
      const [first, second] = ['first', 'second'].map((name) =>
        frame.reserve(name, 2 * ELEMENTS, VECTOR),
      );
      const times = frame.word('times');
      const [from, to] = ['rsi', 'rdx'].map((base) => ({ name: base, base, offset: 0 }));
      const inBoth = (out: Place, a: Place, operation: (out: Place, a: Place) => void): void => {
        for (const offset of [0, ELEMENTS]) operation(inside(out, offset), inside(a, offset));
      };
      control.save(times, parameters.times.base);
      inBoth(first, parameters.a, copy);
      control.pointAt(from.base, first);
      control.pointAt(to.base, second);
      control.countDown(times, () => {
        inBoth(to, from, (out, a) => {
          requireWithin(
            'a square',
            products.square(anyElements(a), out, products.storeTo(out)),
            ANY,
          );
        });
        emit('mov', 'rax', from.base);
        emit('mov', from.base, to.base);
        emit('mov', to.base, 'rax');
      });
      inBoth(parameters.out, from, copy);
    },
  );
}
