/** What the commands share: how they end, and how they show a proof's output. */

/** The running commentary of HOL Light's decision procedures. */
const CHATTER =
  /^(\d+\.\.|\d+ basis elements|CPU time|Translating cert|Generating HOL|Searching with|Warning: (Benign|inventing)|proving that )/;

export const isChatter = (line: string): boolean => CHATTER.test(line);

export const secondsSince = (start: number): string =>
  `${((performance.now() - start) / 1000).toFixed(1)} s`;

/** Exits with 0 only if `main` returns true. A signal still runs the handlers of 'exit'. */
export async function runCommand(main: () => Promise<boolean>): Promise<never> {
  process.exitCode = 1;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  try {
    if (await main()) process.exitCode = 0;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit();
}
