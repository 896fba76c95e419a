// A temporary folder, and programs run in it, cut off from the user's own keys and settings.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';

const HANG_LIMIT = 240_000;

/** Call it at the top of a test file. The folder is removed after the file's tests. */
export function createWorkspace() {
  const folder = mkdtempSync(join(tmpdir(), 'fast25519-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const environment = {
    PATH: process.env.PATH,
    HOME: folder,
    LC_ALL: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    TZ: process.env.TZ,
  };

  /** Gives the status and the output. A program that is missing or hangs fails the test. */
  function attempt(command, args, { input = '', env } = {}) {
    const options = { cwd: folder, env: { ...environment, ...env }, input, timeout: HANG_LIMIT };
    const { error, status, stdout, stderr } = spawnSync(command, args, options);
    // A program may end without reading its input.
    if (error && error.code !== 'EPIPE') {
      throw new Error(`${command} did not run (${error.code}); scripts/setup installs it`);
    }
    return { status, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  return {
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name)),
    remove: (name) => rmSync(join(folder, name), { force: true }),
    /** Gives the name. */
    write(name, contents) {
      writeFileSync(join(folder, name), contents, { mode: 0o600 });
      return name;
    },
    attempt,
    /** Expects success, and gives the output. */
    run(command, args, options) {
      const { status, stdout, stderr } = attempt(command, args, options);
      expect(status, `${command} ${args.join(' ')}\n${stderr}`).toBe(0);
      return stdout;
    },
  };
}
