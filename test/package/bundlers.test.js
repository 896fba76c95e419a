// The installed tarball, bundled with no configuration of ours.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, test } from 'vitest';
import { reportsOfPage } from './support/browser.js';
import { runIn } from './support/commands.js';
import { expectWasm } from './support/expectations.js';
import { emptyFolder, projectWithTarball, reportOf } from './support/project.js';
import { TOOLS } from './support/tools.js';

let project;
beforeAll(async () => {
  project = await projectWithTarball();
});

const bundle = (options) => build({ absWorkingDir: project, bundle: true, ...options });

async function expectWasmInPageAndWorker(folder) {
  const [page, worker] = await reportsOfPage(folder);
  expectWasm(page, /build for browsers/);
  expectWasm(worker, /build for browsers/);
}

test.for([
  ['import.mjs', 'esm', 'bundle.mjs'],
  ['import.mjs', 'cjs', 'bundle.cjs'],
  ['require.cjs', 'esm', 'bundle.mjs'],
  ['require.cjs', 'cjs', 'bundle.cjs'],
])('esbuild for Node, %s as %s, with the addon left behind', async ([entry, format, name]) => {
  const folder = emptyFolder();
  await bundle({ entryPoints: [entry], platform: 'node', format, outfile: join(folder, name) });
  expectWasm(await reportOf(folder, ['node', name]), /mark fast25519 as external/);
});

test('esbuild for the browser: a page and a web worker', async () => {
  const outdir = emptyFolder();
  const entryPoints = ['page.mjs', 'worker.mjs'];
  await bundle({ entryPoints, format: 'esm', outdir, outExtension: { '.js': '.mjs' } });
  copyFileSync(join(project, 'index.html'), join(outdir, 'index.html'));
  await expectWasmInPageAndWorker(outdir);
});

test('Vite: a page and a web worker', async () => {
  await runIn(project, [TOOLS.vite, 'build']);
  await expectWasmInPageAndWorker(join(project, 'dist'));
});

test('workerd', async () => {
  await bundle({
    entryPoints: ['workerd.mjs'],
    format: 'esm',
    outdir: 'out',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
  expectWasm(await reportOf(project, [TOOLS.workerd, 'test', 'workerd.capnp']), /cannot load/);
});
