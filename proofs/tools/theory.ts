/** The theories that several jobs share, loaded once, and jobs run in forks of them. */
import { availableParallelism } from 'node:os';
import * as checkpoints from './checkpoint.ts';
import { isChatter } from './command.ts';
import { type Library, libraryFor, unitsOf } from './library.ts';
import { lint } from './lint.ts';
import { type Source, withNeeds } from './sources.ts';

export interface Theory {
  library: Library;
  checkpoint: checkpoints.Checkpoint;
}

export interface Outcome {
  passed: boolean;
  output: string[];
}

const oursAmong = (files: Source[]): Source[] => withNeeds(files).filter((file) => file.isOurs);

/** What `lint` finds in these files and in all of ours that they need. */
export const cheatsIn = (files: Source[]): string[] => oursAmong(files).flatMap(lint);

/** The files that more than one of the jobs needs. */
export function sharedBy(jobs: Source[]): Source[] {
  const needed = jobs.flatMap((job) => oursAmong([job]));
  return oursAmong(jobs).filter((file) => needed.indexOf(file) !== needed.lastIndexOf(file));
}

/** All that the jobs need, which is worth loading once if they are to run many times. */
export const neededBy = (jobs: Source[]): Source[] =>
  oursAmong(jobs).filter((file) => !jobs.includes(file));

/** Loads `shared`, on a library that serves `jobs` too. It lasts until this process ends. */
export async function loadTheory(shared: Source[], jobs: Source[]): Promise<Theory> {
  const library = libraryFor(oursAmong([...shared, ...jobs]));
  const name = `theory-${process.pid}`;
  process.on('exit', () => checkpoints.stop(name));
  const units = [...library.units, ...unitsOf(shared, library)];
  const onLine = (line: string): void => {
    if (!isChatter(line)) console.log(line);
  };
  return { library, checkpoint: await checkpoints.start(name, units, { onLine }) };
}

/**
 * Runs a job, and what it needs beyond the theory, in a fork. Throws if it does not compile, or
 * once `signal` aborts.
 */
export async function runJob(
  { library, checkpoint }: Theory,
  job: Source,
  env: Record<string, string> = {},
  signal?: AbortSignal,
): Promise<Outcome> {
  const output: string[] = [];
  const onLine = (line: string): void => {
    if (!isChatter(line)) output.push(line);
  };
  const units = unitsOf([job], library);
  const passed = await checkpoints.runInFork(checkpoint, units, { env, onLine, signal });
  return { passed, output };
}

/** Starts the items in order, one for each core. */
export async function onEachCore<T>(items: T[], run: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  async function work(): Promise<void> {
    for (const item of queue) await run(item);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
