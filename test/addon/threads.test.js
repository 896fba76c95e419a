import { expect, test } from 'vitest';
import { runScript } from '../support/run-script.js';

test.for([
  ['the addon', undefined],
  ['WASM', 'wasm'],
])('workers on %s load together, and may end in mid-call', ([, backend]) => {
  const script = new URL('scenarios/ending-workers.js', import.meta.url);
  const { answers, own, ownVerdicts } = runScript(script, { backend });
  expect(own.startsWith('wasm ')).toBe(backend === 'wasm');
  expect(answers).toEqual(Array(18).fill(own));
  expect(ownVerdicts).toEqual([true]);
});

test('async calls run on the pool, and large batches in several jobs', () => {
  const jobs = runScript(new URL('scenarios/pool-jobs.js', import.meta.url));
  expect(jobs).toMatchObject({ signAsync: 1, verifyAsync: 1 });
  for (const name of ['verifyBatchAsync', 'verifyEachAsync', 'getSharedSecretBatchAsync']) {
    expect(jobs[name], name).toBeGreaterThan(1);
  }
});
