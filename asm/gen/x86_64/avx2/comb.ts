/** Multiplication of the base point: each lane sums every fourth row of the comb. */
import { COMB, D, mod } from '../../curve.ts';
import { keepingReduced } from '../../field.ts';
import {
  addToPoint,
  COORDINATES,
  ENTRY_PARTS,
  ENTRY_SIZE,
  entryAt,
  negateEntryIf,
  POINT_SIZE,
  pointAt,
  pointFromEntry,
  TEMPORARIES,
} from '../../formulas.ts';
import { inside, type Place, range, WORD } from '../../places.ts';
import { COMB_OFFSET, MULTIPLY_BASE, ROW_SIZE } from '../../routines/base.ts';
import { WordField } from '../../word-field.ts';
import { takeWindow } from '../bits.ts';
import type { X86Machine } from '../machine.ts';
import { LaneField } from './lane-field.ts';
import { LANES, reserveElements, VECTOR, vector, vectorEmitter, ymm } from './vectors.ts';

/** The offset takes the place of a row in the first round. */
const ROUNDS = (COMB.rows + 1) / LANES.length;

function scanRoutine({ control, listing }: X86Machine): void {
  const emit = vectorEmitter(listing);
  const parts = range(ENTRY_PARTS.length).map(ymm);
  const [column, minusOne, zero, match, masked] = [3, 4, 5, 6, 7].map(ymm);
  control.vectorRoutine(
    {
      name: 'scan_row',
      parameters: ['entry', 'negative', 'row', 'scalar'],
      contract: 'Shifts a window out of the scalar, reads the whole row, and keeps its entry.',
      exported: false,
    },
    (_, { entry, negative, row, scalar }) => {
      takeWindow(listing, negative, scalar);
      emit('vmovq', 'xmm3', 'rax');
      emit('vpbroadcastq', column, 'xmm3');
      emit('vpcmpeqq', minusOne, minusOne, minusOne);
      emit('vpxor', zero, zero, zero);
      for (const j of range(COMB.columns)) {
        if (j > 0) emit('vpaddq', column, column, minusOne);
        emit('vpcmpeqq', match, column, zero);
        for (const [i, part] of parts.entries()) {
          emit('vpand', j > 0 ? masked : part, match, vector(inside(row, j * ENTRY_SIZE), i));
          if (j > 0) emit('vpor', part, part, masked);
        }
      }
      for (const [i, part] of parts.entries()) emit('vmovdqu', vector(entry, i), part);
    },
  );
}

function laneSumsRoutine(machine: X86Machine): void {
  const { control, bits } = machine;
  control.routine(
    {
      name: 'sum_rows',
      parameters: ['sums', 'scalar', 'comb'],
      contract: 'Four points, reduced, whose sum is [scalar mod 2^255]B.',
      exported: false,
    },
    (frame, { sums, scalar, comb }) => {
      const field = new LaneField(machine, frame);
      const p = reserveElements(frame, COORDINATES);
      const q = reserveElements(frame, ENTRY_PARTS);
      const scratch = reserveElements(frame, TEMPORARIES);
      const negative = frame.reserve('negative', VECTOR, VECTOR);
      const [k, address, rounds] = [frame.number('k'), frame.word('sums'), frame.word('rounds')];
      // The scanned entries lie where q will be, and their limbs in the temporaries.
      const scanned = LANES.map((lane) => inside(q.sum, lane * ENTRY_SIZE, `entry${lane}`));
      const positive = { sum: scratch.t0, difference: scratch.t1, product: scratch.t2 };

      function nextEntries(lanes: number[]): void {
        for (const lane of lanes) {
          control.call('scan_row', scanned[lane], inside(negative, lane * WORD), comb, k);
          control.advance(comb.base, ROW_SIZE);
        }
        for (const part of ENTRY_PARTS) {
          field.load(
            positive[part],
            scanned.map((entry) => entryAt(entry)[part]),
          );
        }
        negateEntryIf(field, q, positive, negative);
      }

      control.save(address, sums.base);
      bits.copy(k, scalar);
      const offset = entryAt(inside(comb, COMB_OFFSET));
      for (const part of ENTRY_PARTS) bits.copy(entryAt(scanned[0])[part], offset[part]);
      control.setWord(negative, 0);
      nextEntries(LANES.slice(1));
      field.constant(p.z, 1);
      pointFromEntry(field, p, q, scratch);

      control.setWord(rounds, ROUNDS - 1);
      control.countDown(
        rounds,
        keepingReduced(field, Object.values(p), () => {
          nextEntries(LANES);
          addToPoint(field, p, q, p.z, scratch);
        }),
      );

      control.restore(sums.base, address);
      const points = LANES.map((lane) => pointAt(inside(sums, lane * POINT_SIZE, `sum${lane}`)));
      for (const coordinate of COORDINATES) {
        field.store(
          points.map((point) => point[coordinate]),
          p[coordinate],
        );
      }
      machine.listing.emit('vzeroall');
    },
  );
}

export function vectorCombRoutines(machine: X86Machine): void {
  const { control } = machine;
  scanRoutine(machine);
  laneSumsRoutine(machine);
  control.routine(MULTIPLY_BASE, (frame, { p: out, scalar, comb }) => {
    const field = new WordField(machine);
    const sums = frame.reserve('sums', LANES.length * POINT_SIZE, 16);
    const scratch = frame.numbers(...TEMPORARIES);
    const q = frame.numbers(...ENTRY_PARTS);
    const { zz, twiceD } = frame.numbers('zz', 'twiceD');
    const [address, remaining] = [frame.word('p'), frame.word('remaining')];
    control.save(address, out.base);
    control.call('sum_rows', sums, scalar, comb);
    control.restore(out.base, address);

    const next: Place = { name: 'next', base: control.held[1], offset: 0 };
    const [p, first, other] = [out, sums, next].map(pointAt);
    field.assumeReduced(...Object.values(first), ...Object.values(other));
    for (const coordinate of COORDINATES) field.copy(p[coordinate], first[coordinate]);
    field.constant(twiceD, mod(2n * D));
    control.pointAt(next.base, sums);
    control.setWord(remaining, LANES.length - 1);
    control.countDown(
      remaining,
      keepingReduced(field, Object.values(p), () => {
        control.advance(next.base, POINT_SIZE);
        field.mul(zz, p.z, other.z);
        field.mul(q.product, other.t, twiceD);
        field.add(q.sum, other.y, other.x);
        field.sub(q.difference, other.y, other.x);
        field.add(zz, zz, zz);
        addToPoint(field, p, q, zz, scratch);
      }),
    );
  });
}
