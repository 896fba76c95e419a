import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compilerFlags, coreSources, includeFolder } from '../../scripts/native-sources.js';
import { locateAwsLc, SUBSET_SOURCE } from '../peers/aws-lc/source.ts';
import { cachedFile, contentsOf } from '../support/cache.ts';
import { BENCH, ROOT } from '../support/paths.ts';
import { runTool } from '../support/tools.ts';
import type { Architecture } from './cores.ts';
import { disassemble, type Instruction } from './disassemble.ts';

/** harness.c, linked with one library. Static, so that its addresses are those of its listing. */
export interface Program {
  path: string;
  instructions: Map<number, Instruction>;
}

const here = (name: string): string => join(BENCH, 'model', name);

function filesUnder(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** Compiles only what changed: each object is cached by its flags, its source and the headers. */
async function build(
  architecture: Architecture,
  sources: string[],
  headers: string[],
  flags: string[],
): Promise<Program> {
  const compiler = `${architecture}-linux-gnu-gcc`;
  const recipe = [compiler, ...flags, ...contentsOf([here('subject.h'), ...headers])];
  const objects: string[] = [];
  for (const source of [here('harness.c'), ...sources]) {
    objects.push(
      await cachedFile(`${basename(source)}.o`, [...recipe, ...contentsOf([source])], (path) =>
        runTool(compiler, [...flags, '-c', source, '-o', path]),
      ),
    );
  }
  const path = await cachedFile('harness', objects, (draft) =>
    runTool(compiler, ['-static', '-no-pie', '-Wl,--gc-sections', ...objects, '-o', draft]),
  );
  return { path, instructions: await disassemble(path, architecture) };
}

export function buildFast25519(architecture: Architecture): Promise<Program> {
  const sources = coreSources(architecture === 'aarch64' ? 'arm64' : 'x64').map((path) =>
    join(ROOT, path),
  );
  const headers = ['native', 'asm'].flatMap((name) => filesUnder(join(ROOT, name), /\.(h|inc)$/));
  const flags = [...compilerFlags, '-fPIC', `-I${join(ROOT, includeFolder)}`];
  return build(architecture, [here('subject-fast25519.c'), ...sources], headers, flags);
}

const AWS_LC_KERNELS =
  /^(curve25519_x25519|edwards25519_(scalarmul|decode|encode)|bignum_(mod_n|madd_n|neg_p)25519).*\.S$/;

export async function buildAwsLc(architecture: Architecture): Promise<Program> {
  const { folder, flags } = await locateAwsLc();
  const [kernels, sha512] =
    architecture === 'aarch64' ? ['arm', 'sha512-armv8.S'] : ['x86_att', 'sha512-x86_64.S'];
  const sources = [
    here('subject-aws-lc.c'),
    SUBSET_SOURCE,
    join(folder, `generated-src/linux-${architecture}/crypto/fipsmodule`, sha512),
    ...filesUnder(
      join(folder, 'third_party/s2n-bignum/s2n-bignum-imported', kernels, 'curve25519'),
      AWS_LC_KERNELS,
    ),
  ];
  return build(architecture, sources, [], flags);
}

export function buildPlugin(): Promise<string> {
  const source = here('trace-plugin.c');
  return cachedFile('trace-plugin.so', contentsOf([source]), (path) =>
    runTool('cc', ['-O2', '-Wall', '-Wextra', '-Werror', '-shared', '-fPIC', source, '-o', path]),
  );
}
