import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

/** The page may load its own files and compile WebAssembly. It may connect to nothing. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The tag goes with the page to any static host. Workers obey only the header. */
const policyTag: Plugin = {
  name: 'policy-tag',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } },
  ],
};

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  base: './',
  plugins: [policyTag],
  // Outside examples/, where the type checker would read the bundles.
  build: {
    outDir: '../../.cache/demo',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
  },
  worker: { format: 'es' },
  preview: { host: '127.0.0.1', headers: { 'Content-Security-Policy': POLICY } },
});
