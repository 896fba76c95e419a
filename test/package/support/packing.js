// Packing from a copy of the working tree, which leaves the checkout as it is.
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../scripts/native-sources.js';
import { runIn } from './commands.js';

/** Makes `folder` a repository whose one commit is the working tree. */
export async function copyCheckout(folder) {
  const list = ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const path of (await runIn(packageRoot, list)).split('\0')) {
    const source = join(packageRoot, path);
    if (path && existsSync(source)) cpSync(source, join(folder, path));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  await runIn(folder, ['git', 'init']);
  await runIn(folder, ['git', 'add', '--all']);
  await runIn(folder, ['git', ...author, 'commit', '--no-gpg-sign', '--no-verify', '-qm', 'Copy']);
  symlinkSync(join(packageRoot, 'node_modules'), join(folder, 'node_modules'));
}

/** Gives the tarball's path. */
export async function pack(folder, env) {
  await runIn(folder, ['npm', 'pack'], env);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}
