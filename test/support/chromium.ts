import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Keeps the browser from reaching for the network on its own. */
export const CHROMIUM_ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** The browser named by FAST25519_CHROMIUM, or else the first on the PATH. */
export function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found =
    process.env.FAST25519_CHROMIUM ||
    ['chromium', 'chromium-browser', 'google-chrome']
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!found) throw new Error('No Chromium on the PATH. Install it, or set FAST25519_CHROMIUM.');
  return found;
}
