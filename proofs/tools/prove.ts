/** `npm run prove [-- <back end>...]`: checks the jobs in proofs/backends, from the axioms up. */
import { basename } from 'node:path';
import { runCommand, secondsSince } from './command.ts';
import { checkPlantedFaults, PLANTED_JOBS } from './planted-faults.ts';
import { type Source, sourcesUnder } from './sources.ts';
import { cheatsIn, loadTheory, onEachCore, runJob, sharedBy } from './theory.ts';

/** A back end's jobs are `<name>.ml` and `<name>.<part>.ml`. */
const backEndOf = (job: Source): string => basename(job.name).split('.')[0];

function jobsFor(wanted: string[]): Source[] {
  const jobs = sourcesUnder('proofs/backends');
  const known = [...new Set(jobs.map(backEndOf))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`${unknown} is not one of: ${known.join(', ')}`);
  if (jobs.length === 0) throw new Error('proofs/backends has no jobs.');
  return jobs.filter((job) => wanted.length === 0 || wanted.includes(backEndOf(job)));
}

await runCommand(async () => {
  const started = performance.now();
  const jobs = jobsFor(process.argv.slice(2));
  const cheats = cheatsIn(jobs);
  if (cheats.length > 0) throw new Error(cheats.join('\n'));

  const theory = await loadTheory(sharedBy(jobs), [...jobs, ...PLANTED_JOBS]);
  console.log(`Loaded the shared theories in ${secondsSince(started)}`);
  console.log(`Caught all ${await checkPlantedFaults(theory)} planted faults`);

  const failed: string[] = [];
  await onEachCore(jobs, async (job) => {
    const jobStarted = performance.now();
    const { passed, output } = await runJob(theory, job).catch((error: Error) => ({
      passed: false,
      output: [error.message],
    }));
    if (!passed) failed.push(job.name);
    for (const line of output) console.log(line);
    console.log(`${passed ? 'Proved' : 'FAILED'} ${job.name} in ${secondsSince(jobStarted)}`);
  });

  const verdict = failed.length === 0 ? 'All proved' : `FAILED: ${failed.join(', ')}`;
  console.log(`${verdict}, in ${secondsSince(started)}`);
  return failed.length === 0;
});
