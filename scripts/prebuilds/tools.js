// Running the LLVM programs that cross-build the addon.

import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { localNodeFolder, packageRoot } from '../native-sources.js';

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {Promise<string>} What it printed.
 */
export async function run(command, args) {
  const options = { cwd: packageRoot, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(command, args, options)).stdout;
}

/** @returns {string[]} */
export function missingCrossTools() {
  const programs = ['clang-19', 'lld-19', 'llvm-dlltool-19'];
  const missing = programs.filter((program) => spawnSync(program, ['--version']).error);
  return localNodeFolder() ? missing : [...missing, "Node's headers"];
}
