/** Runs test/kernels on a copy of the tree that has a mutant in it. */
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../tools/sources.ts';
import type { Architecture } from './listing.ts';
import { linesOf, MACHINES, type Mutant, newFolder, writeCopy } from './mutant.ts';

const CONFIG = 'vitest.kernels.config.ts';
const COPIED = ['asm', 'native', 'scripts', 'test/kernels', 'test/support', 'package.json', CONFIG];
/** The probes' cache goes by content, so a mutant's objects cannot be taken for the real ones. */
const LINKED = ['node_modules', '.cache/probes'];

const HOST = { x64: 'x86_64', arm64: 'arm64' }[process.arch as string];
const EMULATED_CPUS: Record<Architecture, string> = { x86_64: 'max', arm64: 'neoverse-n1' };
const LIMIT_MS = 600_000;

interface Report {
  numPassedTests: number;
  numFailedTests: number;
  success: boolean;
}

function toolsFor(architecture: Architecture): Record<string, string> {
  if (architecture === HOST) return {};
  const [machine, cpu] = [MACHINES[architecture], EMULATED_CPUS[architecture]];
  return {
    FAST25519_PROBE_CC: `${machine}-linux-gnu-gcc`,
    FAST25519_PROBE_RUNNER: `qemu-${machine} -L /usr/${machine}-linux-gnu -cpu ${cpu}`,
  };
}

function copyTree(mutant: Mutant): string {
  const tree = newFolder();
  for (const path of COPIED) cpSync(join(ROOT, path), join(tree, path), { recursive: true });
  mkdirSync(join(tree, '.cache'));
  for (const path of LINKED) {
    mkdirSync(join(ROOT, path), { recursive: true });
    symlinkSync(join(ROOT, path), join(tree, path));
  }
  writeCopy(mutant.listing, linesOf(mutant), join(tree, 'asm'));
  return tree;
}

/** Throws if the tests of the mutant's back end did not run. */
export async function passesKernelTests(mutant: Mutant): Promise<boolean> {
  const { architecture, backEnd } = mutant.listing;
  const cwd = copyTree(mutant);
  const path = join(cwd, 'report.json');
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', CONFIG, '-t', backEnd];
  const command = [...vitest, '--reporter=json', `--outputFile=${path}`];
  const options = { cwd, env: { ...process.env, ...toolsFor(architecture) }, timeout: LIMIT_MS };
  const complaints = await new Promise<string>((resolve) => {
    execFile(process.execPath, command, options, (_error, _output, errors) => resolve(errors));
  });
  const report: Report | undefined = existsSync(path)
    ? JSON.parse(readFileSync(path, 'utf8'))
    : undefined;
  if (report && report.numFailedTests > 0) return false;
  if (report?.success && report.numPassedTests > 0) return true;
  throw new Error(`the kernel tests of ${backEnd} did not run. ${complaints}`);
}
