import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFile, contentsOf } from '../../support/cache.ts';
import { cacheFolder } from '../../support/paths.ts';
import { note, runTool } from '../../support/tools.ts';
import { locateAwsLc, SHIM_CRATE, SUBSET_SOURCE } from './source.ts';

const SHIM_SOURCE = join(SHIM_CRATE, 'src/lib.rs');
const IS_MAC = process.platform === 'darwin';
// The N-API functions come from the Node that loads the shim.
const LINK_FLAGS = IS_MAC ? ['-Clink-arg=-Wl,-undefined,dynamic_lookup'] : [];

const recipe = (): (string | Uint8Array)[] => [
  process.platform,
  process.arch,
  ...contentsOf([SHIM_SOURCE, join(SHIM_CRATE, 'Cargo.toml')]),
];

/** The addon over AWS-LC as its crate builds it, assembly included. */
export function buildShim(): Promise<string> {
  return cachedFile('aws-lc.node', recipe(), async (path) => {
    note('Building AWS-LC, once: a minute or two');
    const target = cacheFolder('cargo');
    const args = ['rustc', '--release', `--target-dir=${target}`, '--', ...LINK_FLAGS];
    await runTool('cargo', args, { cwd: SHIM_CRATE });
    copyFileSync(join(target, 'release', `libaws_lc_peer.${IS_MAC ? 'dylib' : 'so'}`), path);
  });
}

/** The same addon over AWS-LC's portable C. */
export async function buildPortableShim(): Promise<string> {
  const portable = [...recipe(), ...contentsOf([SUBSET_SOURCE])];
  return cachedFile('aws-lc-c.node', portable, async (path) => {
    const flags = [
      ...(await locateAwsLc()).flags,
      '-fPIC',
      '-fvisibility=hidden',
      '-DOPENSSL_NO_ASM',
    ];
    const object = await cachedFile('aws-lc-c.o', [...portable, ...flags], (draft) =>
      runTool('cc', [...flags, '-c', SUBSET_SOURCE, '-o', draft]),
    );
    const options = ['--edition=2021', '--crate-type=cdylib', '-O', '-Cpanic=abort', ...LINK_FLAGS];
    await runTool('rustc', [...options, `-Clink-arg=${object}`, SHIM_SOURCE, '-o', path]);
  });
}
