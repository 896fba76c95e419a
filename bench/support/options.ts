import { existsSync } from 'node:fs';
import { dirname } from 'node:path';

/** A mistake on the command line: reported without a stack. */
export class UsageError extends Error {}

/**
 * The items that a repeatable, comma-separated option names, in their own order; all of them if
 * the option is absent. `*` matches any text, and `none` nothing.
 */
export function select<T>(
  option: string,
  values: readonly string[] | undefined,
  items: readonly T[],
  nameOf: (item: T) => string,
): T[] {
  if (!values) return [...items];
  const chosen = new Set<T>();
  for (const word of values.flatMap((value) => value.split(','))) {
    if (word === 'none') continue;
    const pattern = new RegExp(`^${word.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);
    const matches = items.filter((item) => pattern.test(nameOf(item)));
    if (matches.length === 0) {
      const choices = [...new Set(items.map(nameOf))].join(', ') || 'none';
      throw new UsageError(`--${option} ${word}: choose from ${choices}`);
    }
    for (const item of matches) chosen.add(item);
  }
  return items.filter((item) => chosen.has(item));
}

export function positiveInteger(option: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const number = Number(value);
  if (!Number.isSafeInteger(number) || number < 1) {
    throw new UsageError(`--${option} ${value}: give a whole number above zero`);
  }
  return number;
}

/** Checked before the work, so that a mistyped folder does not lose a long run. */
export function writablePath(option: string, path: string): string {
  if (!existsSync(dirname(path))) throw new UsageError(`--${option} ${path}: no such folder`);
  return path;
}

/** Runs a command's body, and turns a usage mistake into one line and exit status 2. */
export async function runCommand(body: () => Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    const isUsage =
      error instanceof UsageError ||
      String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS');
    if (!isUsage) throw error;
    console.error(`${(error as Error).message}\nSee --help.`);
    process.exitCode = 2;
  }
}
