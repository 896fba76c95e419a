/** Asks the model, by running this folder's HOL Light jobs. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSource } from '../tools/sources.ts';
import { loadTheory, onEachCore, runJob, type Theory } from '../tools/theory.ts';
import type { Architecture } from './architectures.ts';
import type { Instruction, Trial } from './states.ts';

/** The state after a step. */
export interface Prediction {
  pc: bigint;
  /** Latest first. */
  trace: bigint[];
  registers: bigint[];
  /** By address, the bytes in and beside each store. */
  bytes: Map<bigint, number>;
}

const SHARED = 'proofs/fuzz/lines.ml';
const DECODE_JOB = 'proofs/fuzz/decode_job.ml';
const STEP_JOB = 'proofs/fuzz/step_job.ml';

/** The evaluator remembers what it computes, so each fork takes only so many. */
const QUESTIONS_PER_FORK = 500;

export const loadModels = (): Promise<Theory> =>
  loadTheory([readSource(SHARED)], [DECODE_JOB, STEP_JOB].map(readSource));

function pairs(numbers: bigint[]): [bigint, bigint][] {
  return numbers.flatMap((key, i) => (i % 2 === 0 ? [[key, numbers[i + 1]]] : []));
}

function parsePrediction(answer: string, trial: Trial): Prediction {
  const [[pc], trace, written, stored] = answer
    .split(';')
    .map((list) => (list.match(/\S+/g) ?? []).map(BigInt));
  const registers = [...trial.registers];
  for (const [k, value] of pairs(written)) registers[Number(k)] = value;
  const bytes = new Map(pairs(stored).map(([address, byte]) => [address, Number(byte)]));
  return { pc, trace, registers, bytes };
}

export class Model {
  constructor(
    private readonly theory: Theory,
    private readonly architecture: Architecture,
    private readonly folder: string,
  ) {}

  /** The instruction that each string of bytes starts with, or nothing where the model is stuck. */
  async decode(codes: string[]): Promise<(Instruction | undefined)[]> {
    return (await this.ask(DECODE_JOB, codes)).map((answer, i) => {
      if (answer === 'stuck') return undefined;
      const [length, ...addressRegisters] = answer.split(' ').map(Number);
      return { code: codes[i].slice(0, 2 * length), addressRegisters };
    });
  }

  /** The trials' instructions must be ones that `decode` accepts. */
  async step(trials: Trial[]): Promise<Prediction[]> {
    const questions = trials.map(({ code, data, pc, registers }) =>
      [code, data.toString('hex'), pc, ...registers].join(' '),
    );
    return (await this.ask(STEP_JOB, questions)).map((answer, i) => {
      if (answer === 'stuck') throw new Error(`${trials[i].code} decodes, but its step is stuck`);
      return parsePrediction(answer, trials[i]);
    });
  }

  private async ask(job: string, questions: string[]): Promise<string[]> {
    const batches = Array.from(
      { length: Math.ceil(questions.length / QUESTIONS_PER_FORK) },
      (_, i) => questions.slice(i * QUESTIONS_PER_FORK, (i + 1) * QUESTIONS_PER_FORK),
    );
    const answers: string[][] = [];
    await onEachCore([...batches.entries()], async ([i, batch]) => {
      const file = join(this.folder, `questions-${i}`);
      writeFileSync(file, `${batch.join('\n')}\n`);
      const { passed, output } = await runJob(this.theory, readSource(job), {
        FAST25519_SEMANTICS: `${this.architecture.name}_semantics`,
        FAST25519_QUESTIONS: file,
      });
      answers[i] = output.filter((line) => line.startsWith('= ')).map((line) => line.slice(2));
      if (!passed || answers[i].length !== batch.length) {
        throw new Error(`${job} failed: ${output.at(-1)}`);
      }
    });
    return answers.flat();
  }
}
