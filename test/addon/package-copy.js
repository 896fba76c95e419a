// Copies of the package that a test may damage.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../scripts/native-sources.js';
import { runScript } from '../support/run-script.js';
import { RFC_8032 } from '../support/vectors/rfc8032.js';

export const ADDON = 'build/Release/fast25519.node';

const [VECTOR] = RFC_8032.ed25519;
export const FIRST_SIGNATURE = VECTOR.signature;

/** What is published, less any built addon and whatever only a checkout needs. */
export function copyPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'fast25519 copy-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  for (const path of manifest.files.filter((each) => each !== 'prebuilds')) {
    const source = join(packageRoot, path);
    if (existsSync(source)) cpSync(source, join(folder, path), { recursive: true });
  }
  const published = {
    ...manifest,
    devDependencies: {},
    scripts: { install: manifest.scripts.install },
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(published));
  cpSync(new URL('scenarios/first-use.cjs', import.meta.url), join(folder, 'first-use.cjs'));
  return folder;
}

/** Loads the package in `folder`, or else the checkout, in a new process, and signs once. */
export function firstUse({ folder, format = 'import', ...options } = {}) {
  const script = folder
    ? join(folder, 'first-use.cjs')
    : new URL('scenarios/first-use.cjs', import.meta.url);
  return runScript(script, { ...options, args: [format, VECTOR.secretKey] });
}
