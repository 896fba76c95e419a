// Runs a compiler, unless .cache/ has its output for the same inputs.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { coreFlags, packageRoot } from '../../../scripts/native-sources.js';

export const PROBE_FOLDER = 'test/kernels/probe';
const CACHE = join(packageRoot, '.cache/probes');

const HEADERS = ['native', 'asm', PROBE_FOLDER].flatMap((folder) =>
  fs
    .readdirSync(join(packageRoot, folder), { recursive: true })
    .filter((name) => name.endsWith('.h'))
    .map((name) => `${folder}/${name}`)
    .sort(),
);

/** A back end's own source, and the arguments that compile the probe's routines in its place. */
export function routinesFor(backend) {
  const identifier = backend.replaceAll('-', '_');
  const source = `backend/${identifier}.c`;
  const defines = [`-DPROBE_SOURCE="${source}"`, `-DPROBE_BACKEND=f25519_${identifier}`];
  return { replaced: `native/${source}`, args: [...defines, `${PROBE_FOLDER}/routines.c`] };
}

export async function cachingCompiler([command, ...ownFlags]) {
  const run = async (...args) =>
    (await promisify(execFile)(command, [...ownFlags, ...args], { cwd: packageRoot })).stdout;
  const version = await run('--version');

  /** Gives the output's path. `included` are files besides the headers that the sources read. */
  async function build(extension, args, included = []) {
    const hash = createHash('sha256').update([version, ownFlags, coreFlags, args].join());
    const sources = args.filter((arg) => /^[^-].*\.[cS]$/.test(arg));
    for (const file of [...HEADERS, ...sources, ...included]) {
      hash.update(fs.readFileSync(resolve(packageRoot, file)));
    }
    const stem = join(CACHE, hash.digest('hex').slice(0, 20));
    if (!fs.existsSync(stem + extension)) {
      // Renamed, so that an interrupted or concurrent build leaves no partial file in its place.
      const partial = `${stem}-${process.pid}${extension}`;
      fs.mkdirSync(CACHE, { recursive: true });
      await run(...coreFlags, ...args, '-o', partial);
      fs.renameSync(partial, stem + extension);
    }
    return stem + extension;
  }

  return { run, build };
}
