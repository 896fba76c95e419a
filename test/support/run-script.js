// For what needs a process of its own: it may crash, or it depends on how the process starts.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

// A hang fails the test, as the test runner cannot interrupt a synchronous wait.
const HANG_LIMIT = 900_000;

/** Expects a clean exit. Gives what was printed. Forces no back end unless `env` does. */
export function runCommand(command, args, { env, cwd } = {}) {
  const { FAST25519_BACKEND: _, ...inherited } = process.env;
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env: { ...inherited, ...env },
    encoding: 'utf8',
    timeout: HANG_LIMIT,
  });
  expect({ status, signal, error }, stderr).toEqual({ status: 0, signal: null, error: undefined });
  return stdout;
}

/** Runs a script, given by path or URL, in Node, and parses the JSON that it prints. */
export function runScript(script, { flags = [], args = [], backend, env, cwd } = {}) {
  const path = script instanceof URL ? fileURLToPath(script) : script;
  const forced = backend === undefined ? {} : { FAST25519_BACKEND: backend };
  const options = { cwd, env: { ...forced, ...env } };
  return JSON.parse(runCommand(process.execPath, [...flags, path, ...args], options));
}
