/** Processes that hold loaded theories, and forks of them. ocaml/runner.ml is the other side. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { BUILD, compile, compileRunner, objectOf, RUNNER, type Unit } from './compiler.ts';
import { ROOT } from './sources.ts';

export const SOCKETS = join(BUILD, 'checkpoints');

/** Proofs make mostly short-lived terms, so a large minor heap and a lazy major one pay. */
const GC_SETTINGS = 's=4M,o=400';

export interface Checkpoint {
  name: string;
  /** The modules that it has loaded. */
  modules: string[];
}

export interface ForkOptions {
  env?: Record<string, string>;
  /** Takes each line of output. Those of the runner start with "@@". */
  onLine?: (line: string) => void;
  /** Ends the fork, and makes the request throw the signal's reason. */
  signal?: AbortSignal;
}

/** Relative, because the path of a socket is limited to about 100 bytes. */
const socketFrom = (folder: string, name: string): string =>
  relative(folder, join(SOCKETS, `${name}.socket`));

const open = (name: string): Socket => connect(socketFrom(process.cwd(), name));

export function isRunning(name: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = open(name);
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

/** Forks that are under way carry on. */
export function stop(name: string): void {
  rmSync(socketFrom(process.cwd(), name), { force: true });
}

/** Loads each unit as soon as it is compiled. Throws if one does not compile. */
async function request(
  from: Checkpoint,
  units: Unit[],
  { env = {}, onLine, signal }: ForkOptions,
  last: string[][],
): Promise<boolean> {
  const fresh = units.filter((unit) => !from.modules.includes(unit.module));
  const commands = [
    ...Object.entries(env).map((variable) => ['env', ...variable]),
    ...fresh.map((unit) => ['load', objectOf(unit)]),
    ...last,
  ];
  const socket = open(from.name);
  socket.write(`${commands.map((fields) => `${fields.join('\t')}\n`).join('')}\n`);
  const ended = new AbortController();
  compile(fresh, ended.signal).catch((error: Error) => socket.destroy(error));
  signal?.addEventListener('abort', () => socket.destroy(signal.reason), { signal: ended.signal });
  let lastLine = '';
  try {
    for await (const line of createInterface({ input: socket })) {
      lastLine = line;
      if (line !== '' && !/^@@ (PASSED|FAILED)$/.test(line)) onLine?.(line);
    }
  } finally {
    ended.abort();
  }
  return lastLine === '@@ PASSED';
}

/** Whether the units that `from` lacks load in a fork of it, with no exception and no new axiom. */
export function runInFork(
  from: Checkpoint,
  units: Unit[],
  options: ForkOptions = {},
): Promise<boolean> {
  return request(from, units, options, []);
}

/** Loads the units in a fork, which stays as the checkpoint `name`. Throws if they fail. */
export async function extend(
  from: Checkpoint,
  name: string,
  units: Unit[],
  options: ForkOptions = {},
): Promise<Checkpoint> {
  stop(name);
  const loaded = await request(from, units, options, [['serve', socketFrom(ROOT, name)]]);
  if (!loaded) throw new Error('The theories did not load.');
  return { name, modules: [...new Set([...from.modules, ...units.map((unit) => unit.module)])] };
}

/** As `extend`, from nothing but HOL Light's kernel. */
export async function start(
  name: string,
  units: Unit[],
  options: ForkOptions = {},
): Promise<Checkpoint> {
  await compileRunner();
  mkdirSync(SOCKETS, { recursive: true, mode: 0o700 });
  const kernel: Checkpoint = { name: `kernel-${process.pid}`, modules: [] };
  stop(kernel.name);
  const command = ['-c', 'ulimit -s hard && exec "$@"', '-', RUNNER, socketFrom(ROOT, kernel.name)];
  execFileSync('bash', command, {
    cwd: ROOT,
    env: { OCAMLRUNPARAM: GC_SETTINGS, ...process.env, FAST25519_ROOT: ROOT },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  process.on('exit', () => stop(kernel.name));
  try {
    return await extend(kernel, name, units, options);
  } finally {
    stop(kernel.name);
  }
}
