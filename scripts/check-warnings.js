// Compiles the addon's C under gcc and clang, for this CPU and for Arm64, with warnings as errors.
// It compiles in full, because some warnings come only from the optimiser.

import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { addonSources, coreFlags, localNodeFolder, packageRoot } from './native-sources.js';

const COMPILERS = [
  { arch: process.arch, command: 'gcc', flags: [] },
  { arch: process.arch, command: 'clang-19', flags: [] },
  { arch: 'arm64', command: 'aarch64-linux-gnu-gcc', flags: [] },
  { arch: 'arm64', command: 'clang-19', flags: ['--target=aarch64-linux-gnu', '-fuse-ld=lld'] },
];
const STRICT_FLAGS = ['-Werror', '-Wshadow', '-Wundef', '-Wvla', '-Wstrict-prototypes'];

const nodeFolder = localNodeFolder();
if (!nodeFolder) throw new Error("Node's headers are missing; name them in npm_config_nodedir");

for (const { arch, command, flags } of COMPILERS) {
  const addonFlags = ['-DNAPI_VERSION=8', '-isystem', `${nodeFolder}/include/node`];
  const output = ['-fPIC', '-shared', '-o', devNull];
  const { status, error } = spawnSync(
    command,
    [...flags, ...coreFlags, ...STRICT_FLAGS, ...addonFlags, ...addonSources(arch), ...output],
    { cwd: packageRoot, stdio: 'inherit' },
  );
  if (error)
    console.error(`${command} did not start (${error.message}); scripts/setup installs it`);
  console.log(`${command}, ${arch}: ${status === 0 ? 'no warnings' : 'FAILED'}`);
  if (status !== 0) process.exitCode = 1;
}
