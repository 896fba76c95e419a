/** States to try an instruction in, biased towards the values where carries and signs change. */
import type { Architecture } from './architectures.ts';
import type { Random } from './random.ts';

export const REGISTERS = 128;
export const FIRST_FLAG = 32;
/** The last is one that the model lacks, to show that nothing depends on it. */
const FLAGS = 4;
export const UNMODELLED_FLAG = FIRST_FLAG + FLAGS - 1;
const FIRST_CELL = 64;

/** Data and code lie where neither the harness nor qemu maps anything. */
export const DATA_START = 1n << 40n;
export const DATA_END = 1n << 45n;
const CODE_ADDRESS = DATA_END + (1n << 40n);

export interface Instruction {
  /** In hexadecimal. */
  code: string;
  addressRegisters: number[];
  /** Set for those taken unchanged from our objects. */
  form?: string;
}

export interface Trial extends Instruction {
  pc: bigint;
  registers: bigint[];
  /** What lies at the first address that the instruction touches. */
  data: Buffer;
}

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);

const HALF_EDGES = [0n, 1n, 0x7fff_ffffn, 0x8000_0000n, 0xffff_fffen, 0xffff_ffffn];

function edgeWord(random: Random): bigint {
  const power = 1n << BigInt(random.below(65));
  const nudge = BigInt(random.below(3) - 1);
  const halves = (random.pick(HALF_EDGES) << 32n) | random.pick(HALF_EDGES);
  return wrap(random.pick([0n, -1n, nudge, (1n << 63n) + nudge, power + nudge, -power, halves]));
}

function pointer(alignment: bigint, random: Random): bigint {
  return 2n * DATA_START + alignment * BigInt(random.below(1 << 20));
}

export function trialOf(
  architecture: Architecture,
  instruction: Instruction,
  random: Random,
): Trial {
  // Equal and complementary operands make a sum or difference hinge on the carry.
  const common = random.pick([random.word(), edgeWord(random)]);
  const word = (): bigint =>
    random.pick([
      () => random.word(),
      () => edgeWord(random),
      () => random.pick([common, common, wrap(~common), wrap(-common)]),
    ])();
  const alignmentOf = (k: number): bigint => architecture.registerAlignment[k] ?? 1n;

  const registers = Array.from({ length: REGISTERS }, (_, k) => {
    if (k < architecture.generalRegisters || k >= FIRST_CELL) return word() & -alignmentOf(k);
    return k >= FIRST_FLAG && k < FIRST_FLAG + FLAGS ? BigInt(random.below(2)) : 0n;
  });
  const addressing = instruction.addressRegisters.filter((k) => k < FIRST_FLAG);
  for (const k of addressing) registers[k] = pointer(alignmentOf(k), random);
  // A negative base or index makes the address wrap.
  if (addressing.length > 1)
    registers[random.pick(addressing)] = wrap(BigInt(random.below(99) - 66));

  const data = Buffer.alloc(32);
  for (let offset = 0; offset < data.length; offset += 8) data.writeBigUInt64LE(word(), offset);
  if (instruction.code === architecture.returnThroughMemory) {
    data.writeBigUInt64LE(pointer(1n, random));
  }
  const pc = CODE_ADDRESS + architecture.codeAlignment * BigInt(random.below(1 << 16));
  return { ...instruction, pc, registers, data };
}
