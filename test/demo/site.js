import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

const configFile = fileURLToPath(new URL('../../examples/demo/vite.config.ts', import.meta.url));
const settings = (outDir) => ({
  configFile,
  logLevel: 'warn',
  build: { outDir, emptyOutDir: true },
});

export const buildSite = (folder) => build(settings(folder));

/** Serves the build on loopback as `npm run demo` does, under another policy if one is given. */
export function serveSite(folder, policy) {
  const headers = policy ? { 'Content-Security-Policy': policy } : {};
  return preview({ ...settings(folder), preview: { port: 0, headers } });
}
