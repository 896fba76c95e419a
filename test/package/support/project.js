// A user's project, outside the checkout.
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { runIn } from './commands.js';

export const emptyFolder = () => mkdtempSync(join(inject('scratch'), 'a folder-'));

export function newProject() {
  const folder = emptyFolder();
  cpSync(new URL('../project', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "name": "user", "private": true }\n');
  return folder;
}

export async function projectWithTarball() {
  const folder = newProject();
  await runIn(folder, ['npm', 'install', inject('tarball')], inject('noCompiler'));
  return folder;
}

export const inPackage = (project, path) => join(project, 'node_modules/fast25519', path);

/** What the main job reports. */
export async function reportOf(project, command = ['node', 'import.mjs'], env = {}) {
  return JSON.parse(await runIn(project, command, env));
}
