import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BENCH = join(ROOT, 'bench');

/** An ignored folder for build output, made if it is missing. */
export function cacheFolder(name: string): string {
  const folder = join(ROOT, '.cache', 'bench', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}
