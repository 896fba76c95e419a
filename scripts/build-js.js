// Builds dist/ from ts/: each entry point for Node and for browsers, as ESM and as CommonJS, and
// its types. Each build is a single file, because every further file slows an import down.

import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from './native-sources.js';

// A further entry point imports the core as 'fast25519', which stays external, so that all share
// one engine and one kind of prepared key.
const ENTRY_POINTS = {
  index: 'ts/index.ts',
  keys: 'ts/keys/index.ts',
  ssh: 'ts/ssh/index.ts',
  webcrypto: 'ts/webcrypto/index.ts',
};

// These are ESM only, so the CommonJS builds could not load them as dependencies.
const BUNDLED_PACKAGES = ['@noble/ciphers', '@noble/hashes'];

/**
 * Hex keeps the module's repetitions aligned, so it compresses a sixth smaller than base64.
 * @type {import('esbuild').Plugin}
 */
const wasmAsHex = {
  name: 'wasm-as-hex',
  setup(builder) {
    builder.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: readFileSync(path, 'hex'),
      loader: 'text',
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const COMMON_OPTIONS = {
  absWorkingDir: packageRoot,
  bundle: true,
  target: 'es2022',
  // Bundling turns constants into variables, which are slower. This inlines them.
  minifySyntax: true,
  banner: { js: '// Generated from ts/ by scripts/build-js.js. Do not edit.' },
  logLevel: 'warning',
};

/**
 * @param {'node' | 'browser'} platform
 * @param {'esm' | 'cjs'} format
 */
function bundle(platform, format) {
  return build({
    ...COMMON_OPTIONS,
    entryPoints: ENTRY_POINTS,
    outdir: `dist/${platform}`,
    outExtension: { '.js': format === 'esm' ? '.js' : '.cjs' },
    external: ['fast25519'],
    platform,
    format,
    plugins: [wasmAsHex],
    define: format === 'cjs' ? { 'import.meta.dirname': '__dirname' } : {},
  });
}

/** The command loads the library at run time, once for each back end, and so holds no copy. */
function bundleCommand() {
  return build({
    ...COMMON_OPTIONS,
    entryPoints: ['ts/cli/main.ts', 'ts/cli/thread.ts'],
    outdir: 'dist/cli',
    platform: 'node',
    format: 'esm',
  });
}

/** Only the core differs there: it imports the module from a file beside it. */
function bundleForWorkerd() {
  return build({
    ...COMMON_OPTIONS,
    entryPoints: { index: ENTRY_POINTS.index },
    outdir: 'dist/workerd',
    platform: 'browser',
    format: 'esm',
    conditions: ['workerd'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
}

function emitTypes() {
  const types = join(packageRoot, 'dist/types');
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  rmSync(types, { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], {
    cwd: packageRoot,
    stdio: 'inherit',
  });
  // The same declarations describe CommonJS in a folder that is marked as such.
  cpSync(join(types, 'esm'), join(types, 'cjs'), { recursive: true });
  writeFileSync(join(types, 'cjs/package.json'), '{ "type": "commonjs" }\n');
}

function writeNotices() {
  const notices = BUNDLED_PACKAGES.map((name) => {
    const folder = dirname(createRequire(import.meta.url).resolve(`${name}/utils.js`));
    const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const licence = readFileSync(join(folder, 'LICENSE'), 'utf8').trim();
    return `The builds in this folder hold parts of ${name} ${version}.\n\n${licence}\n`;
  });
  writeFileSync(join(packageRoot, 'dist/THIRD-PARTY-NOTICES.txt'), notices.join('\n'));
}

await Promise.all([
  bundle('node', 'esm'),
  bundle('node', 'cjs'),
  bundle('browser', 'esm'),
  bundle('browser', 'cjs'),
  bundleForWorkerd(),
  bundleCommand(),
]);
writeNotices();
emitTypes();
