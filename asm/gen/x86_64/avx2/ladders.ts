/** Four ladders at once, one in each lane. */
import { keepingReduced } from '../../field.ts';
import { A24, LADDER_STATE, ladderStep, TEMPORARIES } from '../../formulas.ts';
import { inside, NUMBER, type Place, range } from '../../places.ts';
import { clamp, LADDER_STEPS } from '../../routines/ladder.ts';
import { calledField } from '../../word-field.ts';
import type { X86Machine } from '../machine.ts';
import { LaneField } from './lane-field.ts';
import { gatherWords, WORDS } from './transpose.ts';
import { LANES, reserveElements, VECTOR, vector, vectorEmitter, ymm } from './vectors.ts';

/** One number for each lane, `stride` apart. */
function inLanes(start: Place, name: string, stride: number = NUMBER): Place[] {
  return LANES.map((lane) => inside(start, lane * stride, `${name}${lane}`));
}

function laddersRoutine(machine: X86Machine): void {
  const { control, listing } = machine;
  const emit = vectorEmitter(listing);

  /** As `Bits.shiftOutChange`, for scalars whose words lie in lanes. */
  function shiftOutChanges(swap: Place, k: Place): void {
    const [shifted, carry] = [ymm(4), ymm(5)];
    listing.comment(`${swap.name} = whether the next bit of ${k.name} differs from the last`);
    for (const i of range(4)) {
      emit('vmovdqu', WORDS[i], vector(k, i));
      emit('vpsllq', shifted, WORDS[i], 1);
      if (i > 0) emit('vpsrlq', carry, WORDS[i - 1], 63);
      if (i > 0) emit('vpaddq', shifted, shifted, carry);
      emit('vmovdqu', vector(k, i), shifted);
    }
    emit('vpxor', shifted, shifted, WORDS[3]);
    emit('vpsrlq', shifted, shifted, 63);
    emit('vpxor', carry, carry, carry);
    emit('vpsubq', shifted, carry, shifted);
    emit('vmovdqu', vector(swap), shifted);
  }

  control.routine(
    {
      name: 'four_ladders',
      parameters: ['x', 'z', 'pairs'],
      contract: "Four times, x / z = RFC 7748's function of a scalar and the u that follows it.",
      exported: false,
    },
    (frame, { x, z, pairs }) => {
      const field = new LaneField(machine, frame, [A24]);
      const state = reserveElements(frame, LADDER_STATE);
      const scratch = reserveElements(frame, TEMPORARIES);
      const k = frame.reserve('k', 4 * VECTOR, VECTOR);
      const swap = frame.reserve('swap', VECTOR, VECTOR);
      const [xAddress, zAddress, steps] = [frame.word('x'), frame.word('z'), frame.word('steps')];
      control.save(xAddress, x.base);
      control.save(zAddress, z.base);

      const scalars = inLanes(pairs, 'scalar', 2 * NUMBER);
      for (const [lane, out] of inLanes(k, 'k').entries()) clamp(machine, out, scalars[lane]);
      gatherWords(emit, inLanes(k, 'k'));
      for (const i of range(4)) emit('vmovdqu', vector(k, i), WORDS[i]);
      const us = inLanes(inside(pairs, NUMBER), 'u', 2 * NUMBER);
      field.load(state.x1, us);
      field.constant(state.x2, 1);
      field.constant(state.z2, 0);
      field.load(state.x3, us);
      field.constant(state.z3, 1);

      control.setWord(steps, LADDER_STEPS);
      control.countDown(
        steps,
        keepingReduced(field, Object.values(state), () => {
          shiftOutChanges(swap, k);
          ladderStep(field, state, swap, scratch);
        }),
      );

      control.restore(x.base, xAddress);
      control.restore(z.base, zAddress);
      field.store(inLanes(x, 'x'), state.x2);
      field.store(inLanes(z, 'z'), state.z2);
      emit('vzeroall');
    },
  );
}

export function fourLadderRoutines(machine: X86Machine): void {
  const { control, bits, listing } = machine;
  laddersRoutine(machine);
  control.routine(
    {
      name: 'x25519_lanes',
      parameters: ['out', 'pairs'],
      contract: "RFC 7748's function of four pairs. Returns the fault word of their one inversion.",
      exported: true,
    },
    (frame, { out, pairs }) => {
      const field = calledField(machine);
      const [xs, zs, before] = ['x', 'z', 'before'].map((name) =>
        inLanes(frame.reserve(name, LANES.length * NUMBER, 16), name),
      );
      const { zero, one, inverse, scale } = frame.numbers('zero', 'one', 'inverse', 'scale');
      const [address, nonzero, fault] = ['out', 'nonzero', 'fault'].map((name) => frame.word(name));
      control.save(address, out.base);
      control.call('four_ladders', xs[0], zs[0], pairs);
      field.assumeReduced(...xs, ...zs);
      field.constant(zero, 0n);
      field.constant(one, 1n);

      listing.comment('x / 0 becomes 0 / 1, so that it leaves the other lanes alone');
      field.copy(inverse, one);
      for (const lane of LANES) {
        field.canonical(zs[lane], zs[lane]);
        bits.orWords(nonzero, [zs[lane]]);
        field.select(xs[lane], zero, xs[lane], nonzero);
        field.select(zs[lane], one, zs[lane], nonzero);
        field.mul(before[lane], inverse, xs[lane]);
        field.mul(inverse, inverse, zs[lane]);
      }
      field.invert(inverse, inverse, fault);
      for (const lane of LANES.toReversed()) {
        field.mul(scale, inverse, before[lane]);
        if (lane > 0) field.mul(inverse, inverse, zs[lane]);
        control.restore(out.base, address);
        field.canonical(inLanes(out, 'out')[lane], scale);
      }
      control.returnWord(fault);
    },
  );
}
