import { execFile, spawnSync } from 'node:child_process';

const MAX_DIAGNOSTICS = 4000;

export function isInstalled(tool: string): boolean {
  return spawnSync(tool, ['--version'], { stdio: 'ignore' }).status === 0;
}

interface ToolOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: Uint8Array;
}

/** Runs a program to its end and gives its standard output. A failure carries its diagnostics. */
export function runTool(
  tool: string,
  args: readonly string[],
  { input, ...options }: ToolOptions = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(tool, args, { ...options, maxBuffer: 2 ** 28 }, (error, out, err) => {
      if (!error) resolve(out);
      else if (error.code === 'ENOENT') reject(new Error(`${tool} is needed: run scripts/setup`));
      else
        reject(
          new Error(
            `${tool} failed (${error.signal ?? error.code}):\n${err.slice(0, MAX_DIAGNOSTICS)}`,
          ),
        );
    });
    // A program that exits early breaks the pipe. Its exit status says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** Progress goes to standard error, so that standard output holds results alone. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** A terminal gets a counter that overwrites itself, and a log gets nothing. */
export function showRound(finished: number, rounds: number): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(finished < rounds ? `Round ${finished} of ${rounds}\r` : '\x1b[K');
}
