import { expect, test } from 'vitest';
import { runScript } from '../support/run-script.js';

const scenario = (name) => new URL(`scenarios/${name}.js`, import.meta.url);

test('WASM signs 256 MiB in less than 4 MiB of its memory', () => {
  const report = runScript(scenario('long-message'), { backend: 'wasm' });
  expect(report).toMatchObject({ signature: report.expected, verified: true });
  expect(report.memory).toBeGreaterThan(0);
  expect(report.memory).toBeLessThan(4 * 2 ** 20);
});

test('no call leaves a secret in the WASM memory', () => {
  const report = runScript(scenario('leftover-secrets'), { backend: 'wasm' });
  expect(report).toEqual({ leftovers: [], planted: ['prefix'] });
});

test.for([
  ['the addon', undefined],
  ['WASM', 'wasm'],
])('a prepared public key on %s takes at most 64 KB, until it is dropped', ([, backend]) => {
  const { held, dropped } = runScript(scenario('dropped-keys'), {
    backend,
    flags: ['--expose-gc'],
  });
  expect(held).toBeGreaterThan(16_000);
  expect(held).toBeLessThanOrEqual(64_000);
  expect(dropped).toBeLessThan(held / 10);
});
