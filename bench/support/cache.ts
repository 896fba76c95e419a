import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './paths.ts';

/**
 * The path of a file that `make` writes once for each distinct `recipe`. The file appears whole
 * or not at all, so runs can share the cache.
 */
export async function cachedFile(
  name: string,
  recipe: readonly (string | Uint8Array)[],
  make: (path: string) => Promise<unknown>,
): Promise<string> {
  const hash = createHash('sha256');
  for (const part of recipe) hash.update(`${part.length}:`).update(part);
  const path = join(cacheFolder('files'), `${hash.digest('hex').slice(0, 20)}-${name}`);
  if (!existsSync(path)) {
    const draft = scratchPath(name);
    try {
      await make(draft);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  }
  return path;
}

export function contentsOf(paths: readonly string[]): Uint8Array[] {
  return paths.map((path) => readFileSync(path));
}

let scratchFiles = 0;

/** A path that nothing else uses. The caller removes the file. */
export function scratchPath(name: string): string {
  return join(cacheFolder('scratch'), `${process.pid}-${scratchFiles++}-${name}`);
}
