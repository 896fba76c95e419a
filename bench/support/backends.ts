import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Fast25519 } from '../measure/fast25519.ts';
import { select } from './options.ts';
import { ROOT } from './paths.ts';
import { note } from './tools.ts';

// From the root, the package resolves by its own name, as it does for a user.
const require = createRequire(join(ROOT, 'package.json'));

let firstInstance: Fast25519 | undefined;

function original(): Fast25519 {
  firstInstance ??= require('fast25519') as Fast25519;
  return firstInstance;
}

/** A fresh instance of the package. Each chooses its back end once, so several can run together. */
export function loadBackend(name: string): Fast25519 {
  const forcedBefore = process.env.FAST25519_BACKEND;
  process.env.FAST25519_BACKEND = name;
  try {
    delete require.cache[require.resolve('fast25519')];
    const api: Fast25519 = require('fast25519');
    if (api.backend().name !== name) throw new Error(`${api.backend().name} runs, not ${name}`);
    return api;
  } finally {
    if (forcedBefore === undefined) delete process.env.FAST25519_BACKEND;
    else process.env.FAST25519_BACKEND = forcedBefore;
  }
}

/** The back ends that --backend names, or else a suite's usual ones. The default comes first. */
export function selectBackends(
  requested: string[] | undefined,
  usual: 'all' | 'default' | 'default and wasm',
): string[] {
  const { name: chosen, available, reason } = original().backend();
  if (reason && !available.includes('portable')) note(`The addon is not in use: ${reason}`);
  const names = [...new Set([chosen, ...available])];
  const usualNames = { all: names, default: [chosen], 'default and wasm': [chosen, 'wasm'] }[usual];
  return select('backend', requested ?? usualNames, names, String);
}
