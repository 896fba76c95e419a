/** The kernels of x86_64-avx2 that take secrets. Its other routines are those of x86_64-adx. */
import { baseRoutines } from '../../routines/base.ts';
import { basicFieldRoutines } from '../../routines/field.ts';
import { inversionRoutine } from '../../routines/invert.ts';
import { quotientRoutine } from '../../routines/ladder.ts';
import type { X86Machine } from '../machine.ts';
import { vectorCombRoutines } from './comb.ts';
import { vectorLadderRoutine } from './ladder.ts';
import { fourLadderRoutines } from './ladders.ts';
import { laneProductRoutines } from './lane-field.ts';

export function avx2Backend(machine: X86Machine): void {
  // Private copies, because a call into another file would need a relocation.
  basicFieldRoutines(machine, false);
  inversionRoutine(machine, false);
  quotientRoutine(machine);

  laneProductRoutines(machine);
  vectorLadderRoutine(machine);
  fourLadderRoutines(machine);
  vectorCombRoutines(machine);
  baseRoutines(machine);
}
