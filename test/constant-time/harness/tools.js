// Runs programs, one a core at a time. A missing tool is an error, never a reason to skip.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { packageRoot } from '../../../scripts/native-sources.js';

// Only there to end a hang.
const TIMEOUT = 600_000;

let freeCores = availableParallelism();
const waiting = [];

export async function onFreeCore(work) {
  if (freeCores > 0) freeCores--;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    return await work();
  } finally {
    if (waiting.length > 0) waiting.shift()();
    else freeCores++;
  }
}

/** Gives the output, and as `failure` the exit status or signal of a program that failed. */
export function attempt([command, ...args], { input, env, timeout = TIMEOUT } = {}) {
  const options = {
    cwd: packageRoot,
    env: { ...process.env, ...env },
    maxBuffer: 2 ** 28,
    timeout,
  };
  const start = (resolve, reject) => {
    const child = execFile(command, args, options, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') reject(new Error(`${command} is needed: run scripts/setup`));
      else resolve({ stdout, stderr, failure: error ? (error.signal ?? error.code) : undefined });
    });
    // A program that exits early breaks the pipe. Its status says why.
    child.stdin.on('error', () => {}).end(input);
  };
  return onFreeCore(() => new Promise(start));
}

export async function run(words, options) {
  const { stdout, stderr, failure } = await attempt(words, options);
  if (failure) throw new Error(`${words.join(' ')} failed (${failure}):\n${stderr.slice(-4000)}`);
  return stdout;
}

export const linesOf = (text) => text.split('\n').filter(Boolean);

/** The programs report in lines of JSON. */
export const recordsOf = (text) => linesOf(text).map((line) => JSON.parse(line));

/** Calls `work` once for each distinct list of arguments, which must be plain data. */
export function memoised(work) {
  const results = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, work(...args));
    return results.get(key);
  };
}
