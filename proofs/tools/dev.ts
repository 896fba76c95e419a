/** `npm run prove:dev`: runs proof files in a fork of a process that stays warm between runs. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import * as checkpoints from './checkpoint.ts';
import { isChatter, runCommand, secondsSince } from './command.ts';
import { hashOf, type Unit } from './compiler.ts';
import { covers, type Library, libraryFor, unitsOf } from './library.ts';
import { parseSource, readSource, type Source, sourcesUnder, withNeeds } from './sources.ts';

const USAGE = `Usage: npm run prove:dev -- [--base a.ml,b.ml] [--verbose] [file.ml ...]
       npm run prove:dev -- --list
       npm run prove:dev -- --stop [--base a.ml,b.ml]

HOL Light's library stays loaded in the background, and so do the files of --base until they change.
The fork sees this command's FAST25519_* variables. --stop ends the process of that base, or
without one the library's, which everyone in this checkout shares. Each ends after 3 idle hours.`;

interface Warm extends checkpoints.Checkpoint {
  /** The value of --base. Empty for a library alone. */
  base: string;
  library: Library;
}

const { values: flags, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    base: { type: 'string', default: '' },
    list: { type: 'boolean' },
    stop: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
});

/** For the last fork only: a warm process would hand them on to other commands. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith('FAST25519_')),
) as Record<string, string>;

function onLine(line: string): void {
  if (flags.verbose || !isChatter(line)) console.log(line);
}

const pathOf = (file: string): string => join(checkpoints.SOCKETS, file);

async function running(): Promise<Warm[]> {
  const found: Warm[] = [];
  for (const file of readdirSync(checkpoints.SOCKETS).filter((name) => name.endsWith('.json'))) {
    if (await checkpoints.isRunning(file.replace(/\.json$/, ''))) {
      found.push(JSON.parse(readFileSync(pathOf(file), 'utf8')));
    }
  }
  return found.sort((a, b) => b.modules.length - a.modules.length);
}

function record(warm: Warm): Warm {
  writeFileSync(pathOf(`${warm.name}.json`), JSON.stringify(warm));
  return warm;
}

function retire({ name }: Warm): void {
  checkpoints.stop(name);
  rmSync(pathOf(`${name}.json`), { force: true });
}

function isAlive(pid: number): boolean {
  return existsSync(`/proc/${pid}`);
}

/** Runs `action` once no other command is doing so under the same name. */
async function exclusively<T>(name: string, action: () => Promise<T>): Promise<T> {
  const lock = pathOf(`${name}.lock`);
  for (let waited = false; ; waited = true) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (!waited) console.log(`Waiting for another command to load the ${name}`);
      if (!isAlive(Number(readFileSync(lock, 'utf8')))) rmSync(lock, { force: true });
      await sleep(500);
    }
  }
  return action().finally(() => rmSync(lock, { force: true }));
}

/** A new library is cut for every file of the project, so that everyone can share it. */
async function warmLibrary(ours: Source[]): Promise<Warm> {
  const find = async (): Promise<Warm | undefined> =>
    (await running()).find((warm) => warm.base === '' && covers(warm.library, ours));
  async function load(): Promise<Warm> {
    console.log("Loading HOL Light's library, which takes a few minutes");
    const library = libraryFor([...sourcesUnder('proofs'), ...ours], true);
    const name = hashOf(...library.units.map((unit) => unit.module));
    const checkpoint = await checkpoints.start(name, library.units, { onLine });
    return record({ ...checkpoint, base: '', library });
  }
  return (await find()) ?? exclusively('library', async () => (await find()) ?? load());
}

/** The warm process that has the most of these units, and nothing else. */
async function nearest(library: Warm, units: Unit[]): Promise<Warm> {
  const wanted = new Set([...library.modules, ...units.map((unit) => unit.module)]);
  const fits = (warm: Warm): boolean => warm.modules.every((module) => wanted.has(module));
  return (await running()).find(fits) ?? library;
}

async function warmBase(library: Warm, units: Unit[]): Promise<void> {
  const from = await nearest(library, units);
  if (units.every((unit) => from.modules.includes(unit.module))) return;
  const outdated = (await running()).filter((warm) => warm.base === flags.base);
  const name = hashOf(flags.base, ...units.map((unit) => unit.module));
  const checkpoint = await checkpoints.extend(from, name, units, { onLine });
  record({ ...checkpoint, base: flags.base, library: library.library });
  outdated.forEach(retire);
}

async function run(): Promise<boolean> {
  const started = performance.now();
  const base = flags.base.split(',').filter((name) => name !== '');
  const needs = [...base, ...files].map((name) => `needs "${name}";;`).join('');
  const ours = withNeeds([parseSource('command line', needs)]).filter((file) => file.isOurs);
  const library = await warmLibrary(ours);
  const unitsFor = (names: string[]): Unit[] => unitsOf(names.map(readSource), library.library);
  if (base.length > 0) {
    await exclusively(`base-${hashOf(flags.base)}`, () => warmBase(library, unitsFor(base)));
  }
  const units = unitsFor([...base, ...files]);
  // The named files run again even if they are part of another command's base.
  const reusable = units.filter((unit) => !files.includes(unit.file));
  const from = await nearest(library, reusable);
  const passed = await checkpoints.runInFork(from, units, { env, onLine });
  console.log(`${passed ? 'Passed' : 'FAILED'} in ${secondsSince(started)}`);
  return passed;
}

await runCommand(async () => {
  mkdirSync(checkpoints.SOCKETS, { recursive: true, mode: 0o700 });
  if (flags.list) {
    for (const warm of await running()) console.log(warm.name, warm.base || '(the library)');
  } else if (flags.stop) {
    (await running()).filter((warm) => warm.base === flags.base).forEach(retire);
  } else if (files.length > 0 || flags.base !== '') return run();
  else throw new Error(USAGE);
  return true;
});
