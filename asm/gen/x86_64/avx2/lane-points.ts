/** What native/backend/lane_sums_vartime.h declares: the group law on four public points at once. */
import { keepingReduced } from '../../field.ts';
import {
  beginAddition,
  COORDINATES,
  doublePoint,
  ENTRY_PARTS,
  type Entry,
  type Point,
  TEMPORARIES,
  type Temporaries,
} from '../../formulas.ts';
import { LIMBS } from '../../limbs.ts';
import { type Frame, inside, members, type Place, WORD } from '../../places.ts';
import type { X86Machine } from '../machine.ts';
import { LOW, load } from '../operands.ts';
import { LaneField, laneProductRoutines } from './lane-field.ts';
import { ELEMENTS, LANES, reserveElements, vector, vectorEmitter, ymm } from './vectors.ts';

const SKIP_T_BIT = 1;

/** A doubling's E and F are sums of too many products to be multiplied as they are. */
class CarryingField extends LaneField {
  override mul(out: Place, a: Place, b: Place): void {
    this.makeFactor(a);
    this.makeFactor(b);
    super.mul(out, a, b);
  }
}

export function lanePointRoutines(machine: X86Machine): void {
  const { control, listing } = machine;
  const emit = vectorEmitter(listing);
  laneProductRoutines(machine);

  /** The point is the third argument, whose register the products' calls leave alone. */
  function routine<Parameter extends string>(
    name: string,
    others: [Parameter, Parameter],
    contract: string,
    body: (frame: Frame, field: LaneField, p: Point, others: Record<Parameter, Place>) => void,
  ): void {
    const parameters = [...others, 'p' as const];
    control.routine({ name, parameters, contract, exported: true }, (frame, places) => {
      const field = new CarryingField(machine, frame);
      const p = members(places.p, ELEMENTS, COORDINATES);
      field.assumeReduced(...Object.values(p));
      body(frame, field, p, places);
      field.requireReduced(...Object.values(p));
      emit('vzeroupper');
    });
  }

  /** Loads row `index` of an array of pointers, one for each lane, and gives where they point. */
  function sourcesOf(pointers: Place, index: number): Place[] {
    load(listing, LOW, inside(pointers, index * LANES.length * WORD));
    return LOW.map((base, lane) => ({ name: `source${lane}`, base, offset: 0 }));
  }

  /** Each lane of `out` comes from the same lane of its source. */
  function gather(out: Place, sources: Place[]): void {
    listing.comment(`${out.name} = a lane of each source`);
    for (const k of LIMBS) {
      emit('vmovdqu', ymm(0), vector(sources[0], k));
      for (const lane of LANES.slice(1)) {
        emit('vpblendd', ymm(0), ymm(0), vector(sources[lane], k), 3 << (2 * lane));
      }
      emit('vmovdqu', vector(out, k), ymm(0));
    }
  }

  function add(
    field: LaneField,
    p: Point,
    q: Entry,
    zz: Place,
    scratch: Temporaries,
    flags?: Place,
  ): void {
    const operands = { sum: () => q.sum, difference: () => q.difference, product: q.product, zz };
    const { e, f, g, h } = beginAddition(field, p, operands, scratch);
    field.mul(p.x, e, f);
    field.mul(p.y, g, h);
    field.mul(p.z, f, g);
    if (flags) control.unlessBitVartime(flags, SKIP_T_BIT, () => field.mul(p.t, e, h));
    else field.mul(p.t, e, h);
  }

  routine(
    'add_addends_vartime',
    ['parts', 'flags'],
    'p += the addends whose four parts are in the lanes of these groups.',
    (frame, field, p, { parts, flags }) => {
      const q = reserveElements(frame, [...ENTRY_PARTS, 'z2', 'zz']);
      const savedFlags = frame.word('flags');
      control.save(savedFlags, flags.base);
      for (const [i, part] of [q.sum, q.difference, q.product, q.z2].entries()) {
        gather(part, sourcesOf(parts, i));
        field.assumeFactor(part);
      }
      field.mul(q.zz, p.z, q.z2);
      add(field, p, q, q.zz, reserveElements(frame, TEMPORARIES), savedFlags);
    },
  );

  routine(
    'add_entries_vartime',
    ['parts', 'negative'],
    'p += the entries whose three parts are these numbers, with the product negated by a mask.',
    (frame, field, p, { parts, negative }) => {
      const [q, scratch] = [
        reserveElements(frame, ENTRY_PARTS),
        reserveElements(frame, TEMPORARIES),
      ];
      for (const [i, part] of ENTRY_PARTS.entries()) field.load(q[part], sourcesOf(parts, i));
      field.negate(scratch.t0, q.product);
      field.select(q.product, q.product, scratch.t0, negative);
      add(field, p, q, p.z, scratch);
    },
  );

  routine(
    'make_addends_vartime',
    ['out', 'twiceD'],
    "out = p's sum, difference, product, z2 and negated product.",
    (frame, field, p, { out, twiceD }) => {
      const q = members(out, ELEMENTS, [...ENTRY_PARTS, 'z2', 'negated']);
      const address = frame.word('out');
      control.save(address, out.base);
      control.pointAt('r8', twiceD);
      const factor = { ...twiceD, base: 'r8' };
      field.assumeReduced(factor);
      field.mul(q.product, p.t, factor);
      control.restore(out.base, address);
      field.add(q.sum, p.y, p.x);
      field.sub(q.difference, p.y, p.x);
      field.add(q.z2, p.z, p.z);
      field.negate(q.negated, q.product);
      field.requireFactor(...Object.values(q));
    },
  );

  routine(
    'double_vartime',
    ['times', 'flags'],
    'Doubles p at least once, without reading its T.',
    (frame, field, p, parameters) => {
      const scratch = reserveElements(frame, TEMPORARIES);
      const [times, flags] = [frame.word('times'), frame.word('flags')];
      control.save(times, parameters.times.base);
      control.save(flags, parameters.flags.base);
      let finish = (): void => {};
      control.countDown(
        times,
        keepingReduced(field, [p.x, p.y, p.z], () => {
          const { e, h } = doublePoint(field, p, scratch);
          finish = () => field.mul(p.t, e, h);
        }),
      );
      control.unlessBitVartime(flags, SKIP_T_BIT, finish);
    },
  );
}
