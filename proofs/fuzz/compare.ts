/** Compares the model's answer with the CPU's. */
import type { DataWindow, Observation } from './cpu.ts';
import type { Prediction } from './model.ts';
import { DATA_END, DATA_START, FIRST_FLAG, type Trial, UNMODELLED_FLAG } from './states.ts';

export interface Comparison {
  trial: Trial;
  window: DataWindow;
  model: Prediction;
  cpu: Observation;
}

const UNDEFINED = 2n;

const hex = (value: bigint | number): string => `0x${value.toString(16)}`;

/** The harness can map data only in one range, and needs a trap right after the instruction. */
export function canRun({ pc, code }: Trial, model: Prediction): boolean {
  const reenters = model.pc >= pc && model.pc < pc + BigInt(code.length / 2);
  return !reenters && model.trace.slice(1).every((a) => a >= DATA_START && a < DATA_END);
}

function registerDifferences({ trial, model, cpu }: Comparison): string[] {
  return model.registers.flatMap((value, k) => {
    const isFlag = k >= FIRST_FLAG && k < UNMODELLED_FLAG;
    if (value === cpu.registers[k] || k === UNMODELLED_FLAG) return [];
    if (isFlag && value === UNDEFINED) return [];
    const [before, after] = [trial.registers[k], cpu.registers[k]].map(hex);
    return [`register ${k}, from ${before}: model ${hex(value)}, CPU ${after}`];
  });
}

function memoryDifferences({ window, model, cpu }: Comparison): string[] {
  const found = cpu.strays > 0n ? [`the CPU changed ${cpu.strays} bytes far from the trace`] : [];
  for (const [i, before] of window.bytes.entries()) {
    const address = window.address + BigInt(i);
    const [expected, actual] = [model.bytes.get(address) ?? before, cpu.window[i]];
    if (expected !== actual) {
      found.push(`byte ${hex(address)}: model ${hex(expected)}, CPU ${hex(actual)}`);
    }
    if (actual !== before && !model.trace.slice(1).some((a) => a <= address && address < a + 8n)) {
      found.push(`byte ${hex(address)} changed, but the trace misses it`);
    }
  }
  return found;
}

/** An instruction that faults on the CPU shows as one that leaves the program counter alone. */
export function differences(comparison: Comparison): string[] {
  const { trial, model, cpu } = comparison;
  if (cpu.pc === trial.pc) return ['the CPU faults'];
  const found = [...registerDifferences(comparison), ...memoryDifferences(comparison)];
  if (model.pc !== cpu.pc) found.push(`next pc: model ${hex(model.pc)}, CPU ${hex(cpu.pc)}`);
  if (model.trace[0] !== cpu.pc) found.push('the trace misses the next pc');
  return found;
}

const flipRegister =
  (k: number) =>
  ({ registers }: Prediction): Partial<Prediction> => ({
    registers: registers.with(k, registers[k] === 1n ? 0n : 1n),
  });

const PLANTED_FAULTS: Record<string, (model: Prediction) => Partial<Prediction>> = {
  'a general register': flipRegister(0),
  'a flag': flipRegister(FIRST_FLAG),
  'a vector register': flipRegister(127),
  'the next pc': ({ pc }) => ({ pc: pc + 4n }),
  'a lost store': () => ({ bytes: new Map() }),
  'a lost address': ({ trace }) => ({ trace: trace.slice(0, 1) }),
  'a lost branch': ({ trace }) => ({ trace: trace.with(0, 0n) }),
};

/** Spoils a right answer in each way, and throws unless that shows. Returns how many ways. */
export function checkPlantedFaults(comparisons: Comparison[]): number {
  const sample = comparisons.find(
    (each) =>
      !each.cpu.window.equals(each.window.bytes) &&
      each.model.registers[FIRST_FLAG] === each.trial.registers[FIRST_FLAG] &&
      differences(each).length === 0,
  );
  if (!sample) throw new Error('The model and the CPU agree on no store');
  for (const [name, spoil] of Object.entries(PLANTED_FAULTS)) {
    if (
      differences({ ...sample, model: { ...sample.model, ...spoil(sample.model) } }).length === 0
    ) {
      throw new Error(`Missed a planted fault: ${name}`);
    }
  }
  return Object.keys(PLANTED_FAULTS).length;
}
