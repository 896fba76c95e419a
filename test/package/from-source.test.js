// Installing where there are no prebuilds.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { runIn } from './support/commands.js';
import { expectAddon, expectWasm } from './support/expectations.js';
import { copyCheckout, pack } from './support/packing.js';
import { emptyFolder, inPackage, newProject, reportOf } from './support/project.js';

const gitUrl = `git+${pathToFileURL(inject('repository'))}`;

async function install(source, env) {
  const project = newProject();
  await runIn(project, ['npm', 'install', source], env);
  expect(existsSync(inPackage(project, 'prebuilds'))).toBe(false);
  return project;
}

test('a git URL builds the addon', async () => {
  expectAddon(await reportOf(await install(gitUrl)));
});

test('a git URL with no compiler runs on WASM', async () => {
  expectWasm(await reportOf(await install(gitUrl, inject('noCompiler'))), /failed to build/);
});

test('a tarball that was packed without the cross tools builds the addon', async () => {
  const copy = emptyFolder();
  await copyCheckout(copy);
  expectAddon(await reportOf(await install(await pack(copy, inject('noCompiler')))));
});
